"""What the site and the terminal may ask about a game of Roma."""

import time
from collections.abc import Callable, Sequence

from solitarium.core.errors import UnreadableError
from solitarium.core.game import Game
from solitarium.core.shuffling import Draw
from solitarium.core.words import phrase
from solitarium.games.roma.game import Roma
from solitarium.games.roma.moves import Move
from solitarium.games.roma.rules import Table, View
from solitarium.solvers.advice import Hint, Outcome, Solution
from solitarium.solvers.roma import winnable
from solitarium.solvers.roma.impossibility import cannot_win
from solitarium.solvers.roma.solver import bot_moves, search
from solitarium.solvers.roma.strategy import next_steps

_NUMBERS_DRAWN_FROM = 10**9
_DEALS_TRIED = 4
_SECONDS_FOR_A_DEAL = 0.5


def warm_up() -> None:
    """Nothing to compile: Roma's players are plain Python."""


def warm_up_parts() -> Sequence[Callable[[], None]]:
    return (warm_up,)


def hint(view: View, begun: Sequence[str] = ()) -> Hint[Move]:
    """The bot's next few steps from any table, and why. It needs no memory not to circle."""
    if view.is_won:
        return Hint((), phrase("This game is over."))
    if cannot_win(view):
        return Hint((), phrase("There is no way to finish with the cards and moves that are left."))
    return next_steps(view) or Hint(
        (), phrase("I find no way to finish from here. You can undo some moves, or resign.")
    )


def outlook(position: Table, seconds: float) -> Solution[Move]:
    """Whether the position can still be won, knowing the piles' order."""
    began = time.perf_counter()
    if cannot_win(position.view):
        return Solution(Outcome.IMPOSSIBLE, (), time.perf_counter() - began)
    moves = search(position, began + seconds)
    outcome = Outcome.UNKNOWN if moves is None else Outcome.WINNABLE
    return Solution(outcome, tuple(moves or ()), time.perf_counter() - began)


def review(positions: Sequence[Table], moves: Sequence[str]) -> None:
    """Roma's bot does not estimate its chances, so it has no review to give."""


def play_out(position: Table, seconds: float) -> Sequence[Move] | None:
    """The bot's game. A typed deal of hundreds of cards may take too long."""
    deadline = time.perf_counter() + seconds
    moves = bot_moves(position, deadline)
    return moves if time.perf_counter() < deadline else None


def winnable_deal(level: int, grade: str | None, draw: Draw, game: Game[Table]) -> int:
    """The number of a deal that the solver has just won. Roma's deals have no grades."""
    for _ in range(_DEALS_TRIED):
        number = draw(_NUMBERS_DRAWN_FROM)
        table = game.deal(level, number)
        if outlook(table, _SECONDS_FOR_A_DEAL).outcome is Outcome.WINNABLE:
            return number
    raise UnreadableError(
        "no_winnable_deal",
        phrase("No deal that can be won was found at level {level}.", level=level),
    )


def winnable_marks(level: int, game: Roma) -> str:
    """For each deal from 1 up, ``w`` if the solver has won it, and otherwise ``?``."""
    return winnable.marks(game.decks[level])
