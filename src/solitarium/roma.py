"""EQUALIS "Roma", with four decks of our own. This is not the publisher's product.

>>> from solitarium import roma
>>> table = roma.deal(level=1, number=7).play("number 0,0").play("operation 0,1")
>>> roma.check("5 - 2 + 1 = 4").equalities
1
"""

from solitarium.core.arguments import require_type as _require_type
from solitarium.games.roma import checker as _checker
from solitarium.games.roma import goals as _goals
from solitarium.games.roma.cards import Card
from solitarium.games.roma.checker import Fault, Line, Report
from solitarium.games.roma.dealing import deal
from solitarium.games.roma.deals import read_deal, write_deal
from solitarium.games.roma.decks import Deck, read_deck
from solitarium.games.roma.layout import Cell, Layout
from solitarium.games.roma.moves import Move
from solitarium.games.roma.puzzles.puzzle import Puzzle, puzzle
from solitarium.games.roma.rules import Table, View
from solitarium.games.roma.text import read_table
from solitarium.solvers.advice import Hint
from solitarium.solvers.roma.result import Result

__all__ = [
    "Card",
    "Cell",
    "Deck",
    "Fault",
    "Hint",
    "Layout",
    "Line",
    "Move",
    "Puzzle",
    "Report",
    "Result",
    "Table",
    "View",
    "bot",
    "check",
    "deal",
    "hint",
    "puzzle",
    "read_deal",
    "read_deck",
    "read_table",
    "solve",
    "write_deal",
]


def check(table: Table | Layout | str, goal: int | None = None) -> Report:
    """Judge a game's table, or a table written as text: each line's state, and each fault.

    With no ``goal``, a game is held to its own, and any other table to ten equalities.
    """
    _require_type(table, Table, Layout, str)
    if isinstance(table, Table):
        return table.view.report if goal is None else check(table.layout, goal)
    layout = read_table(table) if isinstance(table, str) else table
    return _checker.check(layout, _goals.SHEET_GOAL if goal is None else _goals.read_goal(goal))


def solve(table: Table) -> Result:
    """Play the game out knowing the piles' order, aiming at a line for each equals sign.

    A short game is played to its goal.
    """
    from solitarium.solvers.roma import solver

    _require_type(table, Table)
    return solver.solve(table)


def bot(table: Table) -> Result:
    """Play the game out seeing only what a player sees. The same view gives the same moves."""
    from solitarium.solvers.roma import solver

    _require_type(table, Table)
    return solver.bot(table)


def hint(view: View) -> Hint[Move]:
    """The bot's next few steps and its reason. With no moves, it has found no way to finish."""
    from solitarium.solvers.roma import advisor

    _require_type(view, View)
    return advisor.hint(view)
