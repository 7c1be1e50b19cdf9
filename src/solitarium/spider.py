"""Spider, at one, two or four suits.

>>> from solitarium import spider
>>> table = spider.deal(suits=2, number=7)
>>> table = table.play(table.legal_moves[0])

The solver and the coach load Numba when they are first called, and compile once for each machine.
"""

import threading as _threading

from solitarium.games.spider.cards import Card
from solitarium.games.spider.dealing import deal
from solitarium.games.spider.moves import DEAL, Move
from solitarium.games.spider.positions import read_position, write_position
from solitarium.games.spider.printing import write_text
from solitarium.games.spider.rules import Column, SeenColumn, Table, View
from solitarium.games.spider.typed import read_text
from solitarium.solvers.advice import Hint, Outcome, Solution

__all__ = [
    "DEAL",
    "Card",
    "Column",
    "Hint",
    "Move",
    "Outcome",
    "SeenColumn",
    "Solution",
    "Table",
    "View",
    "deal",
    "read_position",
    "read_text",
    "solve",
    "write_position",
    "write_text",
]


def solve(
    table: Table,
    *,
    seconds: float = 10,
    memory_mb: int = 256,
    shorten: bool = False,
    cores: int = 1,
    cancel: _threading.Event | None = None,
) -> Solution[Move]:
    """Look for a winning line, seeing every card, within a budget of time and memory.

    ``shorten`` spends the time left on a shorter line. Setting ``cancel`` ends the search early.
    """
    from solitarium.solvers.spider import solver

    return solver.solve(
        table, seconds=seconds, memory_mb=memory_mb, shorten=shorten, cores=cores, cancel=cancel
    )
