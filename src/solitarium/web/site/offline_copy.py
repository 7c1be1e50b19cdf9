"""All that a browser keeps in order to play with no connection, as one download.

One reply cannot mix two releases. Its pages are made for nobody, so it holds nothing private.
"""

import hashlib
import json
import mimetypes
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import resolve, reverse
from django.utils import translation

from solitarium.core.words import LANGUAGES
from solitarium.web.http.static import served_content, static_files, static_version
from solitarium.web.play.rules import games

#: The folders of static files that any game's table and rules use.
_SHARED_FOLDERS = ("site/", "table/", "fair/")
_LESSON_DATA = ("/roma/guide.json",)
# The system's table of types may call a script plain text.
_TYPES = mimetypes.MimeTypes().types_map[True] | {".js": "text/javascript"}


class Copy(NamedTuple):
    version: str  #: the static files' version, a hyphen, and a digest of all else
    content: bytes  #: JSON


class CopyRequest(HttpRequest):
    """A request with no cookie, whose reply anyone may be given."""

    is_for_copy = True

    def __init__(self, path: str) -> None:
        super().__init__()
        self.method, self.path, self.path_info = "GET", path, path


def files_of(game: str) -> list[str]:
    """The static files that a game's pages may load, by name."""
    folders = (*_SHARED_FOLDERS, f"games/{game}/")
    # The browser itself keeps the worker, and an installed app's icons.
    left_out = (".png", "site/worker.js")
    return sorted(
        name for name in static_files() if name.startswith(folders) and not name.endswith(left_out)
    )


@cache
def offline_copy() -> Copy:
    """The copy: for each address, its ``type`` and its ``text``."""
    entries = dict(_translated())
    decks = [
        rules.write(rules.shuffle(level, lambda n: n - 1))
        for rules in games()
        for level in rules.levels
    ]
    # Which deals of a host's deck are solved in time may differ between two processes.
    digest = hashlib.sha256(json.dumps([entries, decks]).encode()).hexdigest()[:12]
    for rules in games():
        address = reverse("deals", args=[rules.name])
        entries[address] = _reply(address)
        entries.update(map(_file, files_of(rules.name)))
    entries.update(_file(name) for name in static_files() if name.startswith("puzzles/"))
    version = f"{static_version()}-{digest}"
    content = json.dumps({"version": version, "entries": entries}, ensure_ascii=False)
    return Copy(version, content.encode())


def _translated() -> Iterator[tuple[str, dict[str, Any]]]:
    """What differs by language. A page's address ends in ``?language=`` and its code."""
    pages = [reverse("home"), reverse("offline"), reverse("roma:crosswords"), *_LESSON_DATA]
    pages.append(reverse("puzzles"))
    pages += [reverse(page, args=[rules.name]) for rules in games() for page in ("play", "rules")]
    for language in LANGUAGES:
        with translation.override(language):
            replies = {f"{page}?language={language}": _reply(page) for page in pages}
        yield from replies.items()
        words = reverse("words-script", args=[language])
        yield words, _reply(words)


def _file(name: str) -> tuple[str, dict[str, Any]]:
    return static(name), _entry(_TYPES[static_files()[name].suffix], served_content(name))


def _reply(path: str) -> dict[str, Any]:
    request = CopyRequest(path)
    request.resolver_match = match = resolve(path)
    reply: HttpResponse = match.func(request, *match.args, **match.kwargs)
    return _entry(reply["Content-Type"], reply.content)


def _entry(kind: str, content: bytes) -> dict[str, Any]:
    return {"type": kind, "text": content.decode()}
