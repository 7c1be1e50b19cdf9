"""What the site and the terminal may ask about a game of Spider."""

from contextlib import suppress

from solitarium.core.errors import SolitariumError
from solitarium.games.spider.dealing import deal
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import Table, View
from solitarium.solvers.advice import Hint, Solution
from solitarium.solvers.spider.solver import solve
from solitarium.solvers.spider.winnable import GRADES, winnable_deal

__all__ = ["GRADES", "hint", "outlook", "warm_up", "winnable_deal"]


def warm_up() -> None:
    """Compile and load the solver and the coach."""
    from solitarium.solvers.spider import search

    search.warm_up()
    # If the coach's weights are damaged, that is for whoever asks for a hint to hear.
    with suppress(SolitariumError):
        hint(deal(1, 1).view)


def hint(view: View) -> Hint[Move]:
    """The coach's advice."""
    from solitarium.solvers.spider import coach

    return coach.hint(view)


def outlook(position: Table, seconds: float) -> Solution[Move]:
    """Whether the position can still be won, seeing every card."""
    return solve(position, seconds=seconds)
