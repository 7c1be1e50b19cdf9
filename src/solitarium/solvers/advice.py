"""What the site and the terminal may ask about a game, whichever game it is.

A game's ``solvers/NAME/advisor.py`` is a module that fits :class:`Advisor`.
"""

import importlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, Protocol, TypeVar, cast

from solitarium.core.game import Game
from solitarium.core.shuffling import Draw
from solitarium.core.words import Phrase

_Move = TypeVar("_Move", covariant=True)


class Outcome(StrEnum):
    """What a search that sees every card found out."""

    WINNABLE = "winnable"  #: with a line that was replayed through the rules
    IMPOSSIBLE = "impossible"  #: proved by an exhaustive search
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Solution(Generic[_Move]):
    """The answer of a search that sees every card. ``moves`` win, if the position is winnable."""

    outcome: Outcome
    moves: tuple[_Move, ...]
    seconds: float


@dataclass(frozen=True)
class Stage(Generic[_Move]):
    """A part of a hint, with a reason of its own."""

    moves: tuple[_Move, ...]
    reason: Phrase
    columns: tuple[int, ...] = ()  #: where to look, for a player who wants to find the moves


@dataclass(frozen=True)
class Hint(Generic[_Move]):
    """A few moves to make next, and why. With no moves, the reason says that nothing helps."""

    moves: tuple[_Move, ...]
    reason: Phrase
    stages: tuple[Stage[_Move], ...] = ()  #: joined, they are ``moves``. By default there is one.
    chance: float | None = None  #: of the coach winning, if the game's coach estimates that
    alternatives: tuple["Hint[_Move]", ...] = ()  #: other plans, best first

    def __post_init__(self) -> None:
        if self.moves and not self.stages:
            object.__setattr__(self, "stages", (Stage(self.moves, self.reason),))


@dataclass(frozen=True)
class Mistake(Generic[_Move]):
    """A choice that cost something, judged by what could be seen when it was made."""

    index: int  #: of the move
    cost: float
    better: Hint[_Move]  #: from the position before it


@dataclass(frozen=True)
class Review(Generic[_Move]):
    """A game as the coach sees it. Each move changes the estimate by its luck plus its choice."""

    estimates: tuple[float, ...]  #: of the coach winning, before each move and after the last
    luck: tuple[float, ...]
    choice: tuple[float, ...]
    mistakes: tuple[Mistake[_Move], ...]  #: the three costliest at most, the worst first
    calibrated: bool  #: whether the estimates were measured to be chances, at this level


class Advisor(Protocol):
    """Moves in answers have their notation as their ``str``."""

    def warm_up(self) -> None:
        """Compile and load whatever the other calls need."""

    def warm_up_parts(self) -> Sequence[Callable[[], None]]:
        """The same work as functions that separate processes can run at once."""

    def hint(self, view: Any, begun: Sequence[str] = ()) -> Hint[object]:
        """Advice from the player's view alone, within a second. See :func:`rest_of`."""

    def outlook(self, position: Any, seconds: float) -> Solution[object]:
        """Whether the position can still be won, seeing every card."""

    def review(self, positions: Sequence[Any], moves: Sequence[str]) -> Review[object] | None:
        """The coach's view of a line, if the game has a coach that estimates its chances."""

    def play_out(self, position: Any, seconds: float) -> Sequence[object] | None:
        """The moves of a whole game, seeing only what a player sees. None if time runs out."""

    def winnable_deal(self, level: int, grade: str | None, draw: Draw, game: Game[Any]) -> int:
        """The number of a deal known to be winnable, at once. With no grade, of any grade."""

    def winnable_marks(self, level: int, game: Game[Any]) -> str:
        """For each deal from 1 up, ``?`` unless it is known to be winnable.

        Otherwise the first letter of its grade, or ``w`` in a game that has no grades.
        """


def noted(game: Game[Any], position: Any, hint: Hint[object]) -> str:
    """A hint and the position that it was for, as text to keep until the next is asked for."""
    return json.dumps([game.pack(position), *map(str, hint.moves)])


def rest_of(game: Game[Any], note: str, position: Any) -> list[str]:
    """The moves still to make of a :func:`noted` hint, if the position lies along it.

    The next hint is given these, so that a player who asks again halfway is told the same line.
    """
    if not note:
        return []
    packed, *moves = json.loads(note)
    reached = game.unpack(packed)
    while moves and reached != position:
        reached = game.play(reached, moves.pop(0)).position
    return list(moves)


def advisor_for(game: str) -> Advisor:
    """The advisor of the game with that name."""
    return cast("Advisor", importlib.import_module(f"solitarium.solvers.{game}.advisor"))
