"""A month of one level's daily deals, and how a player did at each."""

from calendar import monthrange
from datetime import UTC, date, datetime, time
from enum import StrEnum

from ninja import Schema
from pydantic import BaseModel, Field

from solitarium.core.game import check_level
from solitarium.core.session import Status
from solitarium.web.accounts.models import Player
from solitarium.web.competition.daily import today
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.play.rules import games
from solitarium.web.stats.progress import Progress, progress_in


class Mark(StrEnum):
    WON = "won"
    LOST = "lost"
    MISSED = "missed"
    OPEN = "open"  #: today's, not yet ended
    FUTURE = "future"


class Day(BaseModel):
    day: date
    status: Mark = Field(description="`won` only if it was won on the day itself.")
    won_later: bool = False


class CalendarQuery(Schema):
    game: str
    level: int | None = None
    day: date | None = Field(None, description="A day in the month. By default, today.")


class Calendar(BaseModel):
    game: str
    level: int
    days: list[Day]
    streak: int = Field(description="Days won in a row, up to today or yesterday.")
    best_streak: int


def calendar_for(asked: CalendarQuery, player: Player | None) -> Calendar:
    rules = games()[asked.game]
    level = check_level(rules.default_level if asked.level is None else asked.level, rules.levels)
    now = today()
    first = (asked.day or now).replace(day=1)
    dates = [first.replace(day=n + 1) for n in range(monthrange(first.year, first.month)[1])]
    days = {
        day: Day(
            day=day, status=Mark.MISSED if day < now else Mark.FUTURE if day > now else Mark.OPEN
        )
        for day in dates
    }
    progress = Progress()
    if player:
        # No game ends before its day, and saying so lets the history's index pass over older ones.
        played = player.games.filter(
            game=rules.name,
            level=level,
            kind__in=(Kind.DAILY, Kind.CHOSEN),
            day__range=(first, dates[-1]),
            ended__gte=datetime.combine(first, time(), UTC),
        )
        for stored in played.only("player", "kind", "day", "status", "started", "ended"):
            _mark(days, stored)
        progress = progress_in(player, rules.name, level, Kind.DAILY)
    return Calendar(
        game=rules.name,
        level=level,
        days=list(days.values()),
        streak=progress.daily_streak(now),
        best_streak=progress.best_days,
    )


def _mark(days: dict[date, Day], stored: StoredGame) -> None:
    assert stored.day is not None
    assert stored.ended is not None
    day, won = days[stored.day], stored.status == Status.WON
    if won and stored.ended.date() > stored.day:
        day.won_later = True
    elif stored.kind == Kind.DAILY:
        day.status = Mark.WON if won else Mark.LOST if stored.started else Mark.MISSED
