"""Routes for a player's own statistics and history."""

from django.http import HttpRequest
from ninja import Query, Router

from solitarium.web.accounts.auth import player_of
from solitarium.web.http.api import PROBLEMS
from solitarium.web.play.models import Kind
from solitarium.web.play.rules import games
from solitarium.web.stats.figures import Statistics, TrendPoint, statistics_of, trend_of
from solitarium.web.stats.history import History, HistoryQuery, history_of
from solitarium.web.stats.progress import Achievement, achievements_of

router = Router(tags=["statistics"])


@router.get("/me/stats", response={200: list[Statistics], **PROBLEMS})
def get_statistics(request: HttpRequest) -> list[Statistics]:
    """A row for each game, level and kind in which you have ended a game."""
    return statistics_of(player_of(request))


@router.get("/me/trend", response={200: list[TrendPoint], **PROBLEMS})
def get_trend(
    request: HttpRequest, game: str, level: int, kind: Kind = Kind.SHUFFLED
) -> list[TrendPoint]:
    """Your win rate over time, in at most 40 points."""
    tally = (
        player_of(request).tallies.filter(game=games()[game].name, level=level, kind=kind).first()
    )
    return trend_of(tally) if tally else []


@router.get("/me/history", response={200: History, **PROBLEMS})
def get_history(request: HttpRequest, asked: Query[HistoryQuery]) -> History:
    """Your ended games, 25 to a page, the latest first."""
    return history_of(player_of(request), asked)


@router.get("/me/achievements", response={200: list[Achievement], **PROBLEMS})
def get_achievements(request: HttpRequest) -> list[Achievement]:
    """Every achievement, and when you earned it, if you have."""
    return achievements_of(player_of(request))
