"""EQUALIS "Roma", with four decks of our own. This is not the publisher's product.

>>> from solitarium import roma
>>> table = roma.deal(level=1, number=7).play("number 0,0").play("operation 0,1")
>>> roma.check("5 - 2 + 1 = 4").equalities
1
"""

from solitarium.games.roma import checker as _checker
from solitarium.games.roma.cards import Card
from solitarium.games.roma.checker import Fault, Line, Report
from solitarium.games.roma.dealing import deal
from solitarium.games.roma.deals import read_deal, write_deal
from solitarium.games.roma.decks import Deck, read_deck
from solitarium.games.roma.layout import Cell, Layout
from solitarium.games.roma.moves import Move
from solitarium.games.roma.rules import Table, View
from solitarium.games.roma.text import read_table

__all__ = [
    "Card",
    "Cell",
    "Deck",
    "Fault",
    "Layout",
    "Line",
    "Move",
    "Report",
    "Table",
    "View",
    "check",
    "deal",
    "read_deal",
    "read_deck",
    "read_table",
    "write_deal",
]


def check(table: Table | Layout | str) -> Report:
    """Judge a game's table, or a table written as text: each line's state, and each fault."""
    if isinstance(table, Table):
        return table.view.report
    return _checker.check(read_table(table) if isinstance(table, str) else table)
