"""A game's table and rules, and the translations that their scripts use."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe
from django.views.i18n import JSONCatalog

from solitarium.core.words import LANGUAGES
from solitarium.solvers.advice import advisor_for
from solitarium.web.http.api import say
from solitarium.web.play.rules import games
from solitarium.web.site.preloading import first_files


@require_safe
def play(request: HttpRequest, game: str | None = None) -> HttpResponse:
    """The table. It holds no cards: its script asks the API, as any program would."""
    rules = games()[game or settings.FRONT_GAME]
    setup = {
        "game": rules.name,
        "levels": [{"level": level, "title": say(name)} for level, name in rules.levels.items()],
        "defaultLevel": rules.default_level,
        "goals": rules.goals,
    }
    context = {"game_name": rules.name, "game_title": say(rules.title), "setup": setup}
    context["first_files"] = first_files(rules.name, hasattr(request, "is_for_copy"))
    return render(request, "pages/play.html", context)


@require_safe
def rules_page(request: HttpRequest, game: str) -> HttpResponse:
    rules = games()[game]
    context = {"game_name": rules.name, "game_title": say(rules.title)}
    return render(request, f"games/{rules.name}/rules.html", context)


@require_safe
def privacy_page(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/privacy.html")


@require_safe
def offline_notice(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/offline.html")


@require_safe
def deals(request: HttpRequest, game: str) -> JsonResponse:
    """What a device needs to deal: each level's unshuffled cards, and its winnable deals."""
    rules, advisor = games()[game], advisor_for(game)
    levels = {
        level: {
            "unshuffled": rules.write(rules.shuffle(level, lambda n: n - 1)),
            "winnable": advisor.winnable_marks(level, rules),
        }
        for level in rules.levels
    }
    return JsonResponse(levels, headers={"Cache-Control": "no-cache"})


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
    """The same as a script, which a page runs before its modules."""

    def render_to_response(self, context: dict[str, Any], **_: Any) -> JsonResponse:
        reply = super().render_to_response(context)
        reply.content = b"self.WORDS = " + reply.content
        reply["Content-Type"] = "text/javascript; charset=utf-8"
        return reply
