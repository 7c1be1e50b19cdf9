"""What stands between granian and Django.

granian hands over a request once its headers are in, and waits for the body with no time limit.
So its many threads only read, and Django runs in a few of our own: a phone that loses its signal
in the middle of a request then holds up nobody. Those few also live on, and so do their
connections to the database, whereas granian ends a thread that is idle.

Moves have threads to themselves, so that they never queue behind a password, an export or advice.
"""

import io
import os
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

_MOST_TO_DISCARD = 64 * 1024 * 1024
_BLOCK = 64 * 1024

# One runs while the other waits for the database. More would only contend for the interpreter.
_MOVE_THREADS = 2


class Gateway:
    def __init__(self, django: WSGIApplication, threads: int) -> None:
        self._django = django
        self._route: WSGIApplication = (
            wrap_wsgi_with_proxy_headers(self._read, settings.PROXIES)
            if settings.PROXIES
            else self._read
        )
        self._moves = ThreadPoolExecutor(_MOVE_THREADS, "moves")
        self._others = ThreadPoolExecutor(threads, "requests")
        self._inherited = os.environ.copy()
        self._limit: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # granian adds the process's variables, secrets and all, and HTTP_PROXY as if a header.
        environ = {
            name: value for name, value in environ.items() if self._inherited.get(name) != value
        }
        # granian believes X-Forwarded-Proto only beside this header, which a proxy may not send.
        environ.setdefault("HTTP_X_FORWARDED_FOR", environ["REMOTE_ADDR"])
        return self._route(environ, start_response)

    def _read(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        stream, body = environ["wsgi.input"], b""
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if length <= self._limit:
            # Django would take a chunked body, which has no length, for an empty one.
            body = stream.read(length or self._limit + 1)
            length = len(body)
        environ["wsgi.input"], environ["CONTENT_LENGTH"] = io.BytesIO(body), str(length)
        threads = self._moves if environ["PATH_INFO"].endswith("/actions") else self._others
        reply = threads.submit(self._answer, environ, start_response).result()
        return reply if length <= self._limit else _then_discard(reply, stream)

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        reply = self._django(environ, start_response)
        with closing(reply):  # type: ignore[type-var]
            return _spooled(reply) if getattr(reply, "streaming", False) else list(reply)


def _spooled(parts: Iterable[bytes]) -> Iterator[bytes]:
    """Put a long reply on disk, so that it fills no memory and a slow reader holds no thread."""
    spool = tempfile.TemporaryFile(dir=settings.DATA_FOLDER)  # noqa: SIM115 (``blocks`` closes it)
    spool.writelines(parts)
    spool.seek(0)

    def blocks() -> Iterator[bytes]:
        with spool:
            while block := spool.read(_BLOCK):
                yield block

    return blocks()


def _then_discard(reply: Iterable[bytes], stream: InputStream) -> Iterator[bytes]:
    """Refuse at once, but let the client finish sending, or it would never read the refusal."""
    try:
        yield from reply
    finally:
        for _ in range(_MOST_TO_DISCARD // _BLOCK):
            if not stream.read(_BLOCK):
                break
