"""Routes for the boards and the daily deals."""

from datetime import date

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from solitarium.core.fairness import commitment_to
from solitarium.web.accounts.auth import player_of, visitor
from solitarium.web.accounts.models import Player
from solitarium.web.competition.boards import Board, BoardQuery, board_for
from solitarium.web.competition.calendars import Calendar, CalendarQuery, calendar_for
from solitarium.web.competition.daily import today
from solitarium.web.competition.models import DailyDeal
from solitarium.web.http.api import PROBLEMS
from solitarium.web.play.models import Kind
from solitarium.web.play.rules import games
from solitarium.web.stats.history import GameSummary

router = Router(tags=["competition"])


class Daily(BaseModel):
    game: str
    level: int
    day: date
    commitment: str | None = Field(description="To the day's secret, once the deal is made.")
    yours: GameSummary | None = Field(description="Your try, if you have begun it.")


@router.get("/boards", auth=None, response={200: Board, **PROBLEMS})
def get_board(request: HttpRequest, asked: Query[BoardQuery]) -> Board:
    """A leaderboard. Send your token to learn your own place too."""
    return board_for(asked, visitor(request))


@router.get("/daily", auth=None, response={200: list[Daily], **PROBLEMS})
def list_daily(request: HttpRequest) -> list[Daily]:
    """Today's deal of each game and level. Start one with `POST /games`."""
    return dailies_of(visitor(request), today())


@router.get("/me/calendar", response={200: Calendar, **PROBLEMS})
def get_calendar(request: HttpRequest, asked: Query[CalendarQuery]) -> Calendar:
    """A month of daily deals: which you won, lost and missed. And your streak."""
    return calendar_for(asked, player_of(request))


def dailies_of(player: Player | None, day: date) -> list[Daily]:
    commitments = {
        (deal.game, deal.level): commitment_to(deal.secret)
        for deal in DailyDeal.objects.filter(day=day)
    }
    tries = {
        (stored.game, stored.level): GameSummary.of(stored)
        for stored in (player.games.filter(day=day, kind=Kind.DAILY) if player else ())
    }
    return [
        Daily(
            game=rules.name,
            level=level,
            day=day,
            commitment=commitments.get((rules.name, level)),
            yours=tries.get((rules.name, level)),
        )
        for rules in games()
        for level in rules.levels
    ]
