"""The pages of the boards, the daily deal and the proof of a shuffle."""

from contextlib import suppress
from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.dates import WEEKDAYS, WEEKDAYS_ABBR
from django.views.decorators.http import require_safe
from django.views.generic import TemplateView

from solitarium.core.words import phrase
from solitarium.web.accounts.auth import visitor
from solitarium.web.competition.api import dailies_of
from solitarium.web.competition.boards import BoardQuery, Measure, board_for
from solitarium.web.competition.calendars import CalendarQuery, Day, Mark, calendar_for
from solitarium.web.competition.daily import today
from solitarium.web.competition.periods import Period
from solitarium.web.competition.standings import MIN_GAMES
from solitarium.web.stats.choices import Choices, latest_game

_MEASURES = {
    Measure.POINTS: phrase("Points"),
    Measure.TIME: phrase("Time"),
    Measure.MOVES: phrase("Moves"),
    Measure.CLEAN_WIN_RATE: phrase("Clean win rate"),
}
_PERIODS = {
    Period.DAY: phrase("Today"),
    Period.WEEK: phrase("This week"),
    Period.MONTH: phrase("This month"),
    Period.ALL: phrase("All time"),
}
_MARKS = {
    "won": phrase("Victory"),
    "lost": phrase("Defeat"),
    "missed": phrase("Missed"),
    "later": phrase("Won later"),
    "open": phrase("Today"),
}
_DAY = timedelta(days=1)
_EARLIEST = date(1, 2, 1)  # so that there is a month before it


@require_safe
def boards_page(request: HttpRequest) -> HttpResponse:
    player, choices = visitor(request), Choices(request)
    choices.choose_level(latest_game(player))
    choices.choose("by", phrase("Ranked by"), _MEASURES, Measure.POINTS)
    choices.choose("period", phrase("Period"), _PERIODS, Period.WEEK)
    board = board_for(BoardQuery(**choices.chosen), player)
    context = {"player": player, "choices": choices, "board": board, "min_games": MIN_GAMES}
    return render(request, "competition/boards.html", context)


@require_safe
def daily_page(request: HttpRequest) -> HttpResponse:
    player, choices, day = visitor(request), Choices(request), today()
    rules, level = choices.choose_level(latest_game(player))
    with suppress(ValueError):
        day = max(min(date.fromisoformat(request.GET.get("day", "")), day), _EARLIEST)
    calendar = calendar_for(CalendarQuery(**choices.chosen, day=day), player)
    first, last = calendar.days[0].day, calendar.days[-1].day
    cells = [None] * first.weekday() + [*map(_cell, calendar.days)] + [None] * (6 - last.weekday())
    context = {
        "player": player,
        "choices": choices,
        "daily": next(
            each
            for each in dailies_of(player, day)
            if (each.game, each.level) == (rules.name, level)
        ),
        "board": board_for(BoardQuery(**choices.chosen, by=Measure.DAILY, day=day), player),
        "is_past": day < today(),
        "calendar": calendar,
        "shown": calendar.days[day.day - 1],
        "marks": _MARKS,
        "weekdays": zip(WEEKDAYS.values(), WEEKDAYS_ABBR.values(), strict=True),
        "weeks": [cells[at : at + 7] for at in range(0, len(cells), 7)],
        "earlier": first - _DAY,
        "later": min(last + _DAY, today()) if last < today() else None,
    }
    return render(request, "competition/daily.html", context)


def _cell(day: Day) -> dict[str, object]:
    """A day that was lost stays so, even if its deal was won later."""
    mark = "later" if day.won_later and day.status is Mark.MISSED else day.status.value
    return {"day": day.day, "mark": mark, "title": _MARKS.get(mark)}


urlpatterns = [
    path("boards", boards_page, name="boards"),
    path("daily", daily_page, name="daily"),
    path("verify", TemplateView.as_view(template_name="competition/verify.html"), name="verify"),
]
