"""What a survey plays, and how a worker plays it."""

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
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
WON, LOST = "won", "lost"  #: the outcomes of a player that sees only views

_RANGE = re.compile(r"\s*([0-9]+)\s*(?:[-–−]\s*([0-9]+)\s*)?")
_FUNCTION = re.compile(r"(?!\d)\w+(?:\.(?!\d)\w+)*:(?!\d)\w+(?:\.(?!\d)\w+)*")


class Player(StrEnum):
    SOLVER = "solver"
    BOT = "bot"


class Result(NamedTuple):
    """How one deal went."""

    number: int
    outcome: str
    length: int  #: of the line played
    seconds: float  #: of CPU time, or for someone's own player, of the clock
    # The rest are only for someone's own player.
    coach_won: bool | None = None
    cause: str | None = None  #: why the game was lost
    detail: str | None = None

    @property
    def won(self) -> bool:
        return self.outcome in (Outcome.WINNABLE, WON)


@dataclass(frozen=True)
class Settings:
    """All that a deal's result depends on, besides its number."""

    suits: int
    player: str  #: a ``Player``, or someone's own as ``MODULE:FUNCTION``
    #: The solver's seconds for each deal, or a function's for each answer. The bot has no limit.
    limit: float | None

    def __post_init__(self) -> None:
        check_level(self.suits, LEVEL_SUITS)
        if self.limit is not None:
            Budget(self.limit)
        if not is_player(self.player):
            reason = phrase(
                "There is no player {name}. Give solver, bot, or your own as MODULE:FUNCTION, "
                "as in my_player:choose.",
                name=quoted(self.player, 100),
            )
            raise UnreadableError("unknown_player", reason)

    @property
    def is_own_player(self) -> bool:
        return self.player not in tuple(Player)


def is_player(name: str) -> bool:
    return name in tuple(Player) or bool(_FUNCTION.fullmatch(name))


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
    # Someone's own player is loaded anew for each batch, so it gets longer ones than the bot.
    usual = 100 if settings.player == Player.SOLVER else 16 if settings.is_own_player else 4
    most, at = max(min(usual, len(numbers) // (4 * workers)), 1), 0
    while at < len(numbers):
        size = min(max((len(numbers) - at) // (2 * workers), most // 10, 1), most)
        yield numbers[at : at + size]
        at += size


def play_all(settings: Settings, numbers: Iterable[int]) -> list[Result]:
    """Play those deals. The solver's time is CPU time, so a busy machine changes no outcome."""
    warm_up(settings)
    if settings.is_own_player:
        return list(_play_own(settings, numbers))
    return [_play(settings, number) for number in numbers]


def warm_up(settings: Settings) -> None:
    """Compile or load the solver, the coach, or both.

    Someone's own player may call either, and compiling would use up its time for an answer.
    """
    if settings.player != Player.BOT:
        from solitarium.solvers.spider import search

        search.warm_up()
    if settings.player != Player.SOLVER:
        from solitarium.solvers.spider import coach

        coach.warm_up(settings.suits)


def _play_own(settings: Settings, numbers: Iterable[int]) -> Iterator[Result]:
    """Someone's own player and the coach each play the deals. A player that ended starts again."""
    from solitarium.solvers.spider import coach
    from solitarium.survey.player_process import PlayerProcess
    from solitarium.survey.referee import referee

    waiting = list(numbers)
    while waiting:
        with closing(PlayerProcess(settings.player)) as player:
            while waiting:
                table = deal(settings.suits, number := waiting.pop(0))
                length, seconds, cause, detail = referee(table, player, settings.limit or 0)
                outcome, coach_won = LOST if cause else WON, coach.play(table).won
                yield Result(number, outcome, length, seconds, coach_won, cause, detail)
                if not player.is_running:
                    break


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
