"""What a survey plays, and how a worker plays it."""

import re
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from solitarium.core.errors import UnreadableError
from solitarium.core.game import check_level
from solitarium.core.shuffling import read_number
from solitarium.core.words import phrase, quoted
from solitarium.games.spider.cards import LEVEL_SUITS
from solitarium.games.spider.dealing import deal
from solitarium.solvers.advice import Outcome
from solitarium.solvers.spider.budget import Budget

MOST_DEALS = 1_000_000
WON, LOST = "won", "lost"  #: the bot's outcomes

_RANGE = re.compile(r"\s*([0-9]+)\s*(?:[-–−]\s*([0-9]+)\s*)?")


class Player(StrEnum):
    SOLVER = "solver"
    BOT = "bot"


class Result(NamedTuple):
    """How one deal went."""

    number: int
    outcome: str
    length: int  #: of the line played
    seconds: float  #: of CPU time

    @property
    def won(self) -> bool:
        return self.outcome in (Outcome.WINNABLE, WON)


@dataclass(frozen=True)
class Settings:
    """All that a deal's result depends on, besides its number."""

    suits: int
    player: Player
    limit: float | None  #: the solver's seconds for each deal; the bot has no limit

    def __post_init__(self) -> None:
        check_level(self.suits, LEVEL_SUITS)
        if self.limit is not None:
            Budget(self.limit)


def read_numbers(text: str) -> range:
    """The deals that ``A-B``, or a single number, names."""
    if parts := _RANGE.fullmatch(text):
        first, last = read_number(parts[1]), read_number(parts[2] or parts[1])
        if 0 <= last - first < MOST_DEALS:
            return range(first, last + 1)
    raise UnreadableError(
        "bad_range",
        phrase(
            "{numbers} is not a range of deals. Write it as 1-500, lowest first, "
            "with at most {limit} deals.",
            numbers=quoted(text),
            limit=MOST_DEALS,
        ),
    )


def batches(settings: Settings, numbers: Sequence[int], workers: int) -> Iterable[Sequence[int]]:
    """About a second's work each, to hide the scheduler's cost, and less towards the end."""
    usual = 100 if settings.player is Player.SOLVER else 4
    most, at = max(min(usual, len(numbers) // (4 * workers)), 1), 0
    while at < len(numbers):
        size = min(max((len(numbers) - at) // (2 * workers), most // 10, 1), most)
        yield numbers[at : at + size]
        at += size


def play_all(settings: Settings, numbers: Iterable[int]) -> list[Result]:
    """Play those deals. Times are CPU time, so a busy machine gives the same outcomes."""
    warm_up(settings)
    return [_play(settings, number) for number in numbers]


def warm_up(settings: Settings) -> None:
    """Compile or load the player."""
    if settings.player is Player.SOLVER:
        from solitarium.solvers.spider import search

        search.warm_up()
    else:
        from solitarium.solvers.spider import coach

        coach.warm_up(settings.suits)


def _play(settings: Settings, number: int) -> Result:
    table, began = deal(settings.suits, number), time.thread_time()
    if settings.limit is not None:
        from solitarium.solvers.spider.search import search

        found = search(table, Budget(settings.limit, clock=time.thread_time))
        outcome, length = found.outcome.value, len(found.moves)
    else:
        from solitarium.solvers.spider import coach

        game = coach.play(table)
        outcome, length = WON if game.won else LOST, len(game.moves)
    return Result(number, outcome, length, round(time.thread_time() - began, 6))
