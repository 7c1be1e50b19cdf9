"""Solving a table with unknown cards: in how many of their arrangements the game can be won."""

import random
from collections import Counter, deque
from dataclasses import dataclass, replace

from solitarium.games.spider.arrangements import arrangements, count_arrangements, sample
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import Table
from solitarium.solvers.advice import Outcome, Solution
from solitarium.solvers.spider.budget import Budget

#: Up to this many arrangements, all are tried. Past it, a sample of ``SAMPLE`` is.
MOST_ARRANGEMENTS = 1000
SAMPLE = 200

#: The share of the whole time that one arrangement gets at first. It doubles with each new try.
_FIRST_SHARE = 1 / 16


@dataclass(frozen=True)
class Tally(Solution[Move]):
    """The outcome is ``winnable`` or ``impossible`` only if it is so in every arrangement.

    Each arrangement is solved seeing every card. Their lines differ, so there are no ``moves``.
    """

    arrangements: int  #: how many were tried
    won: int
    impossible: int  #: how many were proved so. Of the rest, the solver is not sure.
    total: int  #: how many there are

    @property
    def is_complete(self) -> bool:
        """Whether every arrangement was tried, and not a random sample of them."""
        return self.arrangements == self.total


def tally(table: Table, budget: Budget, seed: int) -> Tally:
    """Solve the arrangements in random order, so that any number of them is a fair sample."""
    from solitarium.solvers.spider.search import search, warm_up  # loads Numba

    warm_up()
    began, total = budget.clock(), count_arrangements(table)
    tables = _to_try(table, total, random.Random(seed))
    # A stuck table never turns a card, so what they are makes no difference.
    found = dict.fromkeys(range(len(tables) if table.is_stuck else 0), Outcome.IMPOSSIBLE)
    waiting = deque((at, budget.seconds * _FIRST_SHARE) for at in range(len(found), len(tables)))
    while waiting and (left := began + budget.seconds - budget.clock()) > 0:
        at, seconds = waiting.popleft()
        outcome = search(tables[at], replace(budget, seconds=min(seconds, left))).outcome
        is_cancelled = budget.cancel is not None and budget.cancel.is_set()
        if outcome is not Outcome.UNKNOWN:
            found[at] = outcome
        elif is_cancelled:
            break
        elif seconds <= left:  # one that was cut short does not count as tried
            found[at] = outcome
            waiting.append((at, 2 * seconds))
    counts = Counter(found.values())
    verdict = next((each for each in Outcome if counts[each] == total), Outcome.UNKNOWN)
    return Tally(
        Outcome.IMPOSSIBLE if table.is_stuck else verdict,
        (),
        budget.clock() - began,
        arrangements=len(found),
        won=counts[Outcome.WINNABLE],
        impossible=counts[Outcome.IMPOSSIBLE],
        total=total,
    )


def _to_try(table: Table, total: int, chance: random.Random) -> list[Table]:
    if total <= MOST_ARRANGEMENTS:
        return chance.sample(list(arrangements(table)), total)
    drawn: dict[Table, None] = {}
    while len(drawn) < SAMPLE:
        drawn[sample(table, chance)] = None
    return list(drawn)
