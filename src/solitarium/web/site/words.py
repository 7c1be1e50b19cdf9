"""The translations that the scripts use."""

from functools import cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import translation
from django.views.i18n import JSONCatalog

from solitarium.core.words import LANGUAGES
from solitarium.web.http.static import static_files
from solitarium.web.play.rules import games
from solitarium.web.site.offline_copy import files_of


class Words(JSONCatalog):
    """The scripts' messages in one language, by their English form."""

    packages = ["solitarium.web.site"]  # noqa: RUF012 (it leaves out the admin's messages)

    def get(self, request: HttpRequest, language: str) -> HttpResponse:
        if language not in LANGUAGES:
            raise Http404
        with translation.override(language):
            return super().get(request)

    def render_to_response(self, context: dict[str, Any], **_: Any) -> JsonResponse:
        compact = {"ensure_ascii": False, "separators": (",", ":")}
        reply = JsonResponse(context["catalog"], json_dumps_params=compact)
        reply["Cache-Control"] = "no-cache"
        return reply


class WordsScript(Words):
    """The same as a script, which a page runs before its modules.

    With ``?table=GAME`` it leaves out what only other pages say, to keep a first visit light.
    """

    def get_catalog(self) -> dict[str, Any]:
        catalog: dict[str, Any] = super().get_catalog()
        if (game := self.request.GET.get("table", "")) not in games():
            return catalog
        return {english: words for english, words in catalog.items() if _may_say(game, english)}

    def render_to_response(self, context: dict[str, Any], **_: Any) -> JsonResponse:
        reply = super().render_to_response(context)
        reply.content = b"self.WORDS = " + reply.content
        reply["Content-Type"] = "text/javascript; charset=utf-8"
        return reply


@cache
def _may_say(game: str, message: str) -> bool:
    """A message that the source escapes or splits is found in no script, and so is kept."""
    own, others = _scripts(game)
    return message in own or message not in others


@cache
def _scripts(game: str) -> tuple[str, str]:
    """The text of a table's scripts, and of all the others."""
    texts = {n: path.read_text("utf-8") for n, path in static_files().items() if n.endswith(".js")}
    own = "".join(texts.pop(name, "") for name in files_of(game))
    return own, "".join(texts.values())
