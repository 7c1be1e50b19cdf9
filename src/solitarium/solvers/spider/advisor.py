"""What the site and the terminal may ask about a game of Spider."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from solitarium.core.errors import SolitariumError
from solitarium.core.game import Game
from solitarium.core.shuffling import Draw
from solitarium.games.spider.dealing import DEFAULT_SUITS
from solitarium.games.spider.moves import Move, read_move
from solitarium.games.spider.rules import Table, View
from solitarium.solvers.advice import Hint, Review, Solution
from solitarium.solvers.spider.solver import solve
from solitarium.solvers.spider.winnable import draw_number, grade_letters


def warm_up() -> None:
    """Compile and load the solver and the coach."""
    for part in warm_up_parts():
        part()


def warm_up_parts() -> Sequence[Callable[[], None]]:
    return _warm_up_coach, _warm_up_solver


def _warm_up_solver() -> None:
    from solitarium.solvers.spider import search

    search.warm_up()


def _warm_up_coach() -> None:
    from solitarium.solvers.spider import coach

    # If the coach's weights are damaged, that is for whoever asks for a hint to hear.
    with suppress(SolitariumError):
        coach.warm_up(DEFAULT_SUITS)


def hint(view: View, begun: Sequence[str] = ()) -> Hint[Move]:
    """The coach's advice. It keeps to a line that the player has begun."""
    from solitarium.solvers.spider import coach

    return coach.explained(view, list(map(read_move, begun))) if begun else coach.hint(view)


def outlook(position: Table, seconds: float) -> Solution[Move]:
    """Whether the position can still be won, seeing every card."""
    return solve(position, seconds=seconds)


def review(positions: Sequence[Table], moves: Sequence[str]) -> Review[Move]:
    """The coach's view of a line."""
    from solitarium.solvers.spider import coach

    return coach.review_line(positions, moves)


def play_out(position: Table, seconds: float) -> Sequence[Move]:
    """The coach's game. Its effort is counted in positions, which bounds its time for any table."""
    from solitarium.solvers.spider import coach

    return coach.play(position).moves


def winnable_deal(level: int, grade: str | None, draw: Draw, game: Game[Any] | None = None) -> int:
    """The number of a deal known to be winnable. No host changes Spider's deals, so any game's."""
    return draw_number(level, grade, draw)


def winnable_marks(level: int, game: Game[Any] | None = None) -> str:
    """For each deal from 1 up, the first letter of its grade, or ``?`` if it is unsolved."""
    return grade_letters(level)
