"""Reading a board: its top, and the place of whoever asks."""

from datetime import date
from enum import StrEnum
from typing import Any

from ninja import Schema
from pydantic import BaseModel, Field

from solitarium.core.game import check_level
from solitarium.core.session import Status
from solitarium.web.accounts.models import Player
from solitarium.web.competition.daily import today
from solitarium.web.competition.models import Standing
from solitarium.web.competition.periods import Period, daily_key, period_key
from solitarium.web.competition.standings import RATING_SCALE
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.play.rules import games
from solitarium.web.stats.figures import percentage, seconds

TOP = 50


class Measure(StrEnum):
    POINTS = "points"
    TIME = "time"
    MOVES = "moves"
    CLEAN_WIN_RATE = "clean_win_rate"
    DAILY = "daily"


_ORDERS = {
    Measure.POINTS: "-points",
    Measure.TIME: "milliseconds",
    Measure.MOVES: "moves",
    Measure.CLEAN_WIN_RATE: "-rating",
    Measure.DAILY: "-rating",
}


class BoardQuery(Schema):
    game: str
    level: int | None = None
    by: Measure = Measure.POINTS
    period: Period = Field(Period.ALL, description="A daily deal's board is always of one day.")
    day: date | None = Field(None, description="A day in the period. By default, today.")


class Entry(BaseModel):
    """A player's ranked games in the period. Equal results share a place."""

    place: int | None = Field(description="Null if you have yet to earn one.")
    name: str | None
    you: bool
    played: int
    clean_won: int
    clean_win_rate: float
    proven_rate: float | None = Field(description="The low end of that rate's 95% interval.")
    points: int
    seconds: float | None
    moves: int | None
    status: Status | None = Field(None, description="On a daily board, how the try ended.")
    assisted: bool = Field(
        default=False, description="On a daily board: help is why you have no place."
    )


class Board(BaseModel):
    game: str
    level: int
    by: Measure
    period: Period
    day: date
    entries: list[Entry] = Field(description="The first 50.")
    you: Entry | None


def board_for(asked: BoardQuery, player: Player | None) -> Board:
    rules = games()[asked.game]
    level = check_level(rules.default_level if asked.level is None else asked.level, rules.levels)
    day, is_daily = asked.day or today(), asked.by is Measure.DAILY
    which: dict[str, Any] = {"game": rules.name, "level": level}
    standings = Standing.objects.filter(
        **which, period=daily_key(day) if is_daily else period_key(asked.period, day)
    )
    order = _ORDERS[asked.by]
    column = order.removeprefix("-")
    ranked = standings.filter(listed=True, **{f"{column}__isnull": False})

    def entry(standing: Standing, name: str | None, place: int | None) -> Entry:
        rating = None if is_daily else standing.rating
        return Entry(
            place=place,
            name=name,
            you=player is not None and standing.player_id == player.pk,
            played=standing.played,
            clean_won=standing.clean_won,
            clean_win_rate=percentage(standing.clean_won, standing.played),
            proven_rate=None if rating is None else percentage(rating, RATING_SCALE),
            points=standing.points or 0,
            seconds=seconds(standing.milliseconds),
            moves=standing.moves,
            status=(Status.WON if standing.clean_won else Status.LOST) if is_daily else None,
        )

    top = list(ranked.order_by(order, "player_id")[:TOP])
    names = dict(
        Player.objects.filter(pk__in=[row.player_id for row in top]).values_list("pk", "name")
    )
    values = [getattr(row, column) for row in top]
    entries = [
        entry(row, names.get(row.player_id), values.index(value) + 1)
        for row, value in zip(top, values, strict=True)
    ]
    you = next((each for each in entries if each.you), None)
    if player and not you and (own := standings.filter(player=player).first()):
        place = place_of(own, asked.by) if own.listed else None
        you = entry(own, player.name, place)
        if is_daily and own.rating is None:
            _describe_unranked(you, player.games.filter(kind=Kind.DAILY, day=day, **which).first())
    period = Period.DAY if is_daily else asked.period
    return Board(
        game=rules.name, level=level, by=asked.by, period=period, day=day, entries=entries, you=you
    )


def _describe_unranked(entry: Entry, stored: StoredGame | None) -> None:
    """A standing holds nothing of a try that was assisted or skipped."""
    if stored:
        entry.status, entry.assisted = Status(stored.status), stored.assisted
        entry.points = stored.score


def place_of(own: Standing, by: Measure) -> int | None:
    """Its place among those who are listed, whether or not it is listed itself."""
    order = _ORDERS[by]
    column = order.removeprefix("-")
    if (value := getattr(own, column)) is None:
        return None
    better = {f"{column}__gt" if order.startswith("-") else f"{column}__lt": value}
    board = Standing.objects.filter(game=own.game, level=own.level, period=own.period, listed=True)
    return board.filter(**better, **{f"{column}__isnull": False}).count() + 1
