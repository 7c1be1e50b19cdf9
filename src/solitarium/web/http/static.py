"""Static files, served from the package itself: compressed, and cached until any of them changes.

``{% static %}`` gives ``/static/VERSION/name``, where the version is a digest of every file. With
the version in the folder, modules import each other by relative path and nothing needs rewriting,
so there is no step to collect or build them.
"""

import gzip
import hashlib
import mimetypes
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from time import monotonic

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseNotFound
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response

from solitarium.web.http.handler import Handler

_ADDRESS = re.compile(r"(?:([0-9a-f]{12})/)?(.*)", re.DOTALL)

# A table of our own leaves out the system's, which on Windows may call a script plain text.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".js")
_TYPES.add_type("font/woff2", ".woff2")
_TYPES.add_type("image/webp", ".webp")


@dataclass(frozen=True)
class _File:
    content: bytes

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:16]

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


def static_version() -> str:
    """A digest of all the static files. It is the same on every server of one release."""
    return _survey(int(monotonic()))[0]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{static_version()}/{name}")


def serve_static(get_response: Handler) -> Handler:
    """Middleware that answers for ``STATIC_URL``."""
    prefix = settings.STATIC_URL

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(prefix):
            return get_response(request)
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        return _reply(request, request.path_info.removeprefix(prefix))

    return middleware


def _reply(request: HttpRequest, address: str) -> HttpResponseBase:
    version, files = _survey(int(monotonic()))
    parts = _ADDRESS.fullmatch(address)
    if parts is None or parts[2] not in files:
        return HttpResponseNotFound()
    asked, name = parts.groups()
    file, kind = files[name], _TYPES.guess_type(name)[0] or "application/octet-stream"
    reply = HttpResponse(file.content, f"{kind}; charset=utf-8" if "text/" in kind else kind)
    if "gzip" in request.headers.get("Accept-Encoding", "") and len(file.compressed) < len(
        file.content
    ):
        reply.content, reply["Content-Encoding"] = file.compressed, "gzip"
    reply["Content-Length"] = len(reply.content)
    reply["Vary"] = "Accept-Encoding"
    reply["ETag"] = f'W/"{file.digest}"'
    # A page from before an upgrade gets today's file, which must not be kept under the old name.
    reply["Cache-Control"] = "max-age=31536000, immutable" if asked == version else "no-cache"
    return get_conditional_response(request, etag=reply["ETag"], response=reply) or reply


@lru_cache(maxsize=1)
def _survey(second: int) -> tuple[str, dict[str, _File]]:
    """The version, and the files by name. They are looked at anew in each second of use."""
    files: dict[str, _File] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            path = Path(storage.path(name))
            try:
                state = path.stat()
                file = _read(path, state.st_mtime_ns, state.st_size)
            except FileNotFoundError:  # an editor is replacing it
                continue
            files.setdefault(Path(name).as_posix(), file)
    listing = "".join(f"{name} {files[name].digest}\n" for name in sorted(files))
    return hashlib.sha256(listing.encode()).hexdigest()[:12], files


@lru_cache(maxsize=1024)
def _read(path: Path, changed: int, size: int) -> _File:
    return _File(path.read_bytes())
