"""A game's table and rules."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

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
