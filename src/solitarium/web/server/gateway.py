"""What stands between granian and Django.

Bodies are read and replies are sent on the event loop, where a client that stalls costs only its
socket. Django sees a request once it is whole, in one of a few threads: see ``lanes``.
"""

import asyncio
import io
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from contextvars import copy_context
from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple
from weakref import WeakValueDictionary
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django import db
from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.http import parse_cookie
from django.utils import translation

from solitarium.core.errors import SolitariumError
from solitarium.core.words import phrase
from solitarium.web import connections, priority
from solitarium.web.http import api, logs
from solitarium.web.http.refusals import BusyError, TimedOutError
from solitarium.web.server import ports
from solitarium.web.server.flushing import SharedFlush
from solitarium.web.server.lanes import Lane, start_lanes
from solitarium.web.server.wsgi_request import environ_of

QUEUE_SECONDS = 30  #: for a request to get its turn
MOST_DOWNLOADS = 16

_PAUSED_DOWNLOAD_SECONDS = 600  # on Linux the kernel ends it sooner: see ``ports``
_BLOCK = 64 * 1024

_Message = dict[str, Any]
_Receive = Callable[[], Awaitable[_Message]]
_Send = Callable[[_Message], Awaitable[None]]


class _Reply(NamedTuple):
    start: _Message
    body: bytes
    download: Any = None  #: Django's response, if it streams


class Gateway:
    """An ASGI application."""

    def __init__(self, django: WSGIApplication) -> None:
        self._django = django
        is_sqlite = db.connection.vendor == "sqlite"
        self._lanes = start_lanes(is_sqlite=is_sqlite)
        self._limit: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        self._writers: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._downloads = 0
        self._flush = SharedFlush() if is_sqlite else None

    async def __call__(self, scope: _Message, receive: _Receive, send: _Send) -> None:
        environ = environ_of(scope)
        has_body = await self._read_body(environ, receive)
        arrived = time.perf_counter()
        line = f"{environ['REQUEST_METHOD']} {environ['PATH_INFO']}"
        lane = next(lane for lane in self._lanes if lane.requests.match(line))
        if has_body:
            async with self._turn(environ, lane):
                reply = _overdue(environ, arrived) or await self._run(environ, lane, arrived)
        else:
            reason = phrase("The request's body did not arrive in time.")
            reply = _refusal(environ, TimedOutError("timed_out", reason), arrived)
        if reply.download is None:
            await _send_whole(reply, send)
        else:
            await self._send_download(environ, reply, lane, receive, send)
        if int(environ["CONTENT_LENGTH"] or 0) > self._limit and has_body:
            await _discard_body(receive)  # or the client may never get to read the refusal

    async def _read_body(self, environ: WSGIEnvironment, receive: _Receive) -> bool:
        """Read no more than it takes to see that a body is too long. False if it breaks off."""
        body = environ["wsgi.input"] = io.BytesIO()
        is_chunked = "HTTP_TRANSFER_ENCODING" in environ
        wanted = self._limit + 1 if is_chunked else int(environ["CONTENT_LENGTH"] or 0)
        if not is_chunked and not 0 < wanted <= self._limit:
            return True
        try:
            async with asyncio.timeout(ports.BODY_SECONDS):
                while body.tell() < wanted:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return False
                    body.write(message["body"])
                    if not message["more_body"]:
                        break
        except TimeoutError:
            return False
        environ["CONTENT_LENGTH"] = str(body.tell())
        body.seek(0)
        return True

    def _turn(self, environ: WSGIEnvironment, lane: Lane) -> AbstractAsyncContextManager[None]:
        """A player's writes go one by one, so that retries on a held row take only one thread."""
        if not lane.one_write_a_player or environ["REQUEST_METHOD"] == "GET":
            return nullcontext()
        token = environ.get("HTTP_AUTHORIZATION", "").rpartition(" ")[2] or parse_cookie(
            environ.get("HTTP_COOKIE", "")
        ).get(settings.TOKEN_COOKIE_NAME)
        return self._writers.setdefault(token, asyncio.Lock()) if token else nullcontext()

    async def _run(self, environ: WSGIEnvironment, lane: Lane, arrived: float) -> _Reply:
        """Django's reply, once whatever it stored is on disk."""
        is_move = lane is self._lanes[0]

        def job() -> _Reply:
            priority.begin_request(is_move=is_move, can_wait=lane.rest > 0)
            return _overdue(environ, arrived) or self._answer(environ)

        if is_move:
            priority.moves.add(job)
        try:
            return await self._once_on_disk(environ, await lane.run(job), arrived)
        finally:
            priority.moves.discard(job)

    async def _once_on_disk(
        self, environ: WSGIEnvironment, reply: _Reply, arrived: float
    ) -> _Reply:
        try:
            if self._flush and environ["PATH_INFO"].startswith(("/api/", "/admin/")):
                await self._flush.wait(more_to_come=self._lanes[0].has_queue)
        except OSError as error:
            return _refusal(environ, api.database_unavailable(error), arrived)
        return reply

    def _answer(self, environ: WSGIEnvironment) -> _Reply:
        start: _Message = {}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start.update(_start(int(status[:3]), headers))

        response: Any = self._django(environ, start_response)  # type: ignore[arg-type]
        if response.streaming:
            connections.release_connection()
            return _Reply(start, b"", (response, copy_context()))
        response.close()
        return _Reply(start, response.content)

    async def _send_download(
        self, environ: WSGIEnvironment, reply: _Reply, lane: Lane, receive: _Receive, send: _Send
    ) -> None:
        """Make each block only when the client has room for it."""
        response, context = reply.download  # the context holds the request's language
        next_block = partial(context.run, _next_block, iter(response))
        gone = asyncio.create_task(_until_disconnected(receive))
        self._downloads += 1
        try:
            if self._downloads > MOST_DOWNLOADS:
                return await _send_whole(_refusal(environ, _busy(), time.perf_counter()), send)
            await send(reply.start)
            with suppress(TimeoutError):
                while not gone.done() and (block := await lane.run(next_block)):
                    async with asyncio.timeout(_PAUSED_DOWNLOAD_SECONDS):
                        await send({"type": "http.response.body", "body": block, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            self._downloads -= 1
            gone.cancel()
            await lane.run(response.close)


def _overdue(environ: WSGIEnvironment, arrived: float) -> _Reply | None:
    """Refuse a request that has queued too long, or behind others that the database failed."""
    waited = time.perf_counter() - arrived
    if waited > 1 and connections.has_failed_since(arrived):
        return _refusal(environ, api.database_not_answering(), arrived)
    return _refusal(environ, _busy(), arrived) if waited > QUEUE_SECONDS else None


def _busy() -> BusyError:
    return BusyError("busy", phrase("The server is busy. Try again in a moment."))


def _refusal(environ: WSGIEnvironment, error: SolitariumError, arrived: float) -> _Reply:
    request = WSGIRequest(environ)
    with translation.override(translation.get_language_from_request(request)):
        response = api.refusal(request, error)
    if response.status_code == HTTPStatus.REQUEST_TIMEOUT:
        response["Connection"] = "close"
    logs.log_request(request, response.status_code, arrived)
    return _Reply(_start(response.status_code, response.items()), response.content)


def _start(status: int, headers: Iterable[tuple[str, str]]) -> _Message:
    encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": status, "headers": encoded}


async def _send_whole(reply: _Reply, send: _Send) -> None:
    await send(reply.start)
    await send({"type": "http.response.body", "body": reply.body})


def _next_block(parts: Iterator[bytes]) -> bytes:
    block = bytearray()
    for part in parts:
        block += part
        if len(block) >= _BLOCK:
            break
    return bytes(block)


async def _until_disconnected(receive: _Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _discard_body(receive: _Receive) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(ports.BODY_SECONDS):
            while (await receive()).get("more_body"):
                pass
