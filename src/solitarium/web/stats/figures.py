"""A player's statistics, and how the win rate has moved."""

import math
import statistics
from datetime import datetime
from typing import Self

from pydantic import BaseModel, Field

from solitarium.core.confidence import wilson_interval
from solitarium.web.accounts.models import Player
from solitarium.web.play import store
from solitarium.web.play.models import Kind
from solitarium.web.stats.models import Tally

MAX_POINTS = 40
MIN_WINDOW = 50


class Statistics(BaseModel):
    """The ended games of one game, level and kind. Times and moves are those of wins."""

    game: str
    level: int
    kind: Kind
    played: int = Field(description="Won, lost and skipped.")
    won: int
    clean_won: int = Field(description="Won unassisted.")
    lost: int
    skipped: int
    win_rate: float = Field(description="won ÷ (won + lost), as a percentage; 0 with neither.")
    clean_win_rate: float = Field(description="clean_won ÷ played, as a percentage.")
    best_score: int
    total_score: int
    best_seconds: float | None
    median_seconds: float | None
    fewest_moves: int | None
    streak: int = Field(description="Wins since the last loss.")
    best_streak: int

    @classmethod
    def of(cls, tally: Tally) -> Self:
        return cls(
            game=tally.game,
            level=tally.level,
            kind=Kind(tally.kind),
            played=tally.played,
            won=tally.won,
            clean_won=tally.clean_won,
            lost=tally.lost,
            skipped=tally.skipped,
            win_rate=percentage(tally.won, tally.decided),
            clean_win_rate=percentage(tally.clean_won, tally.played),
            best_score=tally.best_score,
            total_score=tally.total_score,
            best_seconds=seconds(tally.best_milliseconds),
            median_seconds=seconds(_median_time(tally)),
            fewest_moves=tally.fewest_moves,
            streak=tally.streak,
            best_streak=tally.best_streak,
        )


class TrendPoint(BaseModel):
    """The win rate over the `games` that end with game `number`, and its 95% Wilson interval."""

    number: int
    ended: datetime
    games: int
    win_rate: float
    low: float
    high: float


def statistics_of(player: Player) -> list[Statistics]:
    store.end_overdue(player.games.all())
    return [Statistics.of(tally) for tally in player.tallies.order_by("game", "level", "-kind")]


def trend_of(tally: Tally) -> list[TrendPoint]:
    """The moving win rate at evenly spaced games, the last one among them."""
    step = max(math.ceil(tally.decided / MAX_POINTS), 1)
    window = max(MIN_WINDOW, 4 * step)
    numbers = range(tally.decided, 0, -step)[::-1]
    wanted = {*numbers, *(number - window for number in numbers if number > window)}
    results = {result.number: result for result in tally.results.filter(number__in=wanted)}
    points = []
    for number in filter(results.__contains__, numbers):
        games = min(number, window)
        before = results.get(number - window)
        won = results[number].won - (before.won if before else 0)
        low, high = wilson_interval(won, games)
        points.append(
            TrendPoint(
                number=number,
                ended=results[number].ended,
                games=games,
                win_rate=percentage(won, games),
                low=100 * low,
                high=100 * high,
            )
        )
    return points


def percentage(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0


def seconds(milliseconds: float | None) -> float | None:
    return None if milliseconds is None else milliseconds / 1000


def _median_time(tally: Tally) -> float | None:
    times = tally.results.filter(milliseconds__isnull=False).order_by("milliseconds")
    count = times.count() if tally.kind == Kind.ROOM else tally.won  # short games have none
    if not count:
        return None
    middle = times.values_list("milliseconds", flat=True)[(count - 1) // 2 : count // 2 + 1]
    return statistics.fmean(time or 0 for time in middle) if middle else None
