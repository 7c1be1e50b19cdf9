"""The solver, which sees every card."""

import threading

from solitarium.core.arguments import require_type
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import Table
from solitarium.solvers.advice import Solution
from solitarium.solvers.spider.budget import Budget
from solitarium.solvers.spider.unknown_cards import tally


def solve(
    table: Table,
    *,
    seconds: float = 10,
    memory_mb: int = 256,
    shorten: bool = False,
    cores: int = 1,
    cancel: threading.Event | None = None,
    seed: int = 0,
) -> Solution[Move]:
    """Find out whether the position can be won, seeing the face-down cards and the stock.

    The outcome is ``winnable``, with moves that were replayed through the rules; ``impossible``,
    which an exhaustive search proved; or ``unknown``, if ``seconds`` ran out or ``cancel`` was set.
    With ``shorten``, the time left after the first win goes on finding a shorter one.

    If some cards are unknown, the answer is a :class:`Tally` of the ways in which they may lie.
    Where there are too many to try, ``seed`` chooses the sample.

    The first call loads the compiled search, or compiles it. That is not counted in the time.
    """
    require_type(table, Table)
    budget = Budget(seconds, memory_mb, cores, cancel)
    if table.unknown_cards:
        return tally(table, budget, seed)
    from solitarium.solvers.spider.search import search  # loads Numba

    return search(table, budget, shorten=shorten)
