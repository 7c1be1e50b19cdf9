"""Static files, served from the package itself, and cached until any of them changes.

``{% static %}`` gives ``/static/VERSION/name``, where the version is a digest of every file. With
the version in the folder, modules import each other by relative path and nothing needs rewriting,
so there is no step to collect or build them.
"""

import hashlib
import re
from functools import cache
from http import HTTPStatus
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.http.response import HttpResponseBase
from whitenoise import WhiteNoise

from solitarium.web.http.handler import Handler

_LINE_START = re.compile(rb"^ *(?://[^\n]*|/\*.*?\*/)?", re.MULTILINE | re.DOTALL)
_whitenoise = WhiteNoise(None, allow_all_origins=False)


@cache
def static_files() -> dict[str, Path]:
    """Every static file by its name, as found when first asked."""
    return {
        Path(name).as_posix(): Path(storage.path(name))
        for finder in reversed(list(finders.get_finders()))  # the first finder's file wins
        for name, storage in finder.list([".*", "*~"])
    }


@cache
def static_version() -> str:
    """A digest of all the static files. It is the same on every server of one release."""
    digest = hashlib.sha256()
    for name, path in sorted(static_files().items()):
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


def served_content(name: str) -> bytes:
    """A file as it is sent. Comments and indents are a quarter of the site's own code, gzipped.

    Every line keeps its number, so a browser's error still points at the source.
    """
    path = static_files()[name]
    if path.suffix in (".js", ".css") and path.is_relative_to(settings.STATICFILES_DIRS[0]):
        return _LINE_START.sub(lambda found: b"\n" * found[0].count(b"\n"), path.read_bytes())
    return path.read_bytes()


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{static_version()}/{name}")


def serve_static(get_response: Handler) -> Handler:
    """Middleware. WhiteNoise's own would need a build step to version and compress the files."""
    address = re.compile(f"{settings.STATIC_URL}(?:([0-9a-f]{{12}})/)?(.*)")

    def middleware(request: HttpRequest) -> HttpResponseBase:
        parts = address.match(request.path_info)
        return _reply(request, *parts.groups()) if parts else get_response(request)

    return middleware


def _reply(request: HttpRequest, version: str | None, name: str) -> HttpResponseBase:
    if name not in static_files():
        return HttpResponseNotFound()
    known = request.headers.get("If-None-Match", "").removeprefix("W/")  # gzip weakens a tag
    file = _whitenoise.get_static_file(str(static_files()[name]), name)
    found = file.get_response(request.method, {"HTTP_IF_NONE_MATCH": known})
    reply = HttpResponse(found.file or b"", status=found.status, headers=dict(found.headers))
    if reply.status_code == HTTPStatus.OK:
        content = served_content(name)
        reply.content, reply["Content-Length"] = content if found.file else b"", len(content)
    del reply["Last-Modified"]  # only the tag is compared
    reply["Vary"] = "Accept-Encoding"
    # A page from before an upgrade gets today's file, which must not be kept under the old name.
    is_current = version == static_version()
    reply["Cache-Control"] = "max-age=31536000, immutable" if is_current else "no-cache"
    return reply
