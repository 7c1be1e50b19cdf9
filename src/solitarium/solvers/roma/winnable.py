"""Deals that the solver has won, for a device that cannot ask for one.

``python -m tools.list_roma_deals`` makes the table for our own decks.
"""

import json
import time
from functools import cache
from importlib.resources import files

from solitarium.games.roma.dealing import deal
from solitarium.games.roma.decks import Deck, own_decks
from solitarium.solvers.roma.impossibility import cannot_win
from solitarium.solvers.roma.solver import search

#: For each of our levels, a character for each deal from 1 up: ``WON`` or ``UNSOLVED``.
TABLE = files(__package__) / "winnable.json"
WON, UNSOLVED = "w", "?"

_SECONDS_FOR_A_DEAL = 0.5
_SECONDS_FOR_A_DECK = 1
_MOST_DEALS = 50

_found: dict[tuple[object, ...], str] = {}


def marks(deck: Deck) -> str:
    """The table's marks. For a host's deck, those of as many deals as are solved in a second."""
    if deck.level in own_decks():
        return "".join(_table()[str(deck.level)])
    cards = (deck.level, deck.numbers, deck.operations, deck.equals)
    if cards not in _found:
        found, deadline = "", time.perf_counter() + _SECONDS_FOR_A_DECK
        while len(found) < _MOST_DEALS and time.perf_counter() < deadline:
            found += mark(deck, len(found) + 1)
        _found[cards] = found
    return _found[cards]


def mark(deck: Deck, number: int, seconds: float = _SECONDS_FOR_A_DEAL) -> str:
    """Whether the solver wins the deal in that time."""
    table = deal(deck, number)
    is_won = not cannot_win(table.view) and search(table, time.perf_counter() + seconds)
    return WON if is_won else UNSOLVED


@cache
def _table() -> dict[str, list[str]]:
    table: dict[str, list[str]] = json.loads(TABLE.read_bytes())
    return table
