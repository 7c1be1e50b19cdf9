"""The pages of a player's own statistics and history. They show what the API's routes give."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_safe

from solitarium.core.words import Phrase, phrase
from solitarium.web.accounts.auth import visitor
from solitarium.web.play.models import Kind
from solitarium.web.play.rules import games
from solitarium.web.play.titles import KINDS
from solitarium.web.stats.chart import Chart
from solitarium.web.stats.choices import Choices, game_titles, latest_game
from solitarium.web.stats.figures import statistics_of, trend_of
from solitarium.web.stats.history import HistoryQuery, history_of
from solitarium.web.stats.progress import achievements_of


@require_safe
def statistics_page(request: HttpRequest) -> HttpResponse:
    player, choices = visitor(request), Choices(request)
    latest = latest_game(player)
    rows = statistics_of(player) if player else []
    rules, level = choices.choose_level(latest, [(row.game, row.level) for row in rows])
    kind = choices.choose(
        "kind", phrase("Deals"), KINDS, Kind(latest.kind) if latest else Kind.SHUFFLED
    )
    shown = next((r for r in rows if (r.game, r.level, r.kind) == (rules.name, level, kind)), None)
    tally = player.tallies.filter(**choices.chosen).first() if player else None
    points = trend_of(tally) if tally else []
    context = {
        "player": player,
        "choices": choices,
        "rows": rows,
        "shown": shown,
        "chart": Chart(points) if len(points) > 1 else None,
    }
    return render(request, "stats/statistics.html", context)


@require_safe
def history_page(request: HttpRequest) -> HttpResponse:
    player, choices = visitor(request), Choices(request)
    if game := choices.choose("game", phrase("Game"), _or_all(game_titles()), ""):
        choices.choose("level", phrase("Level"), _or_all(games()[game].levels), "")
    choices.choose("kind", phrase("Deals"), _or_all(KINDS), "")
    filters = {name: value for name, value in choices.chosen.items() if value != ""}
    asked = HistoryQuery(**filters, before=request.GET.get("before"))
    history = history_of(player, asked) if player else None
    context = {"choices": choices, "history": history, "today": timezone.now().date()}
    return render(request, "stats/history.html", context)


@require_safe
def achievements_page(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    achievements = achievements_of(player)
    titles = [*game_titles().items(), (None, phrase("Daily deal"))]
    context = {
        "player": player,
        "earned": sum(bool(each.earned) for each in achievements),
        "total": len(achievements),
        "groups": [
            (title, found)
            for game, title in titles
            if (found := [each for each in achievements if each.game == game])
        ],
    }
    return render(request, "stats/achievements.html", context)


def _or_all(options: Mapping[Any, Phrase]) -> dict[Any, Phrase]:
    return {"": phrase("All"), **options}


urlpatterns = [
    path("stats", statistics_page, name="stats"),
    path("history", history_page, name="history"),
    path("achievements", achievements_page, name="achievements"),
]
