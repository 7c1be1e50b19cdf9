"""Long lines, in parts that a person can follow."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate

from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import View
from solitarium.solvers.spider.coach.views import after, may_recur

MOST_MOVES = 60


def first_part(view: View, line: Sequence[Move]) -> Sequence[Move]:
    """A line, or of a very long one, a part. That ends with a move that cannot be taken back, so a
    player who plays it and asks again is never led in a circle."""
    if len(line) <= MOST_MOVES:
        return line
    views = accumulate(line[: MOST_MOVES - 1], after, initial=view)
    ends = [at + 1 for at, each in enumerate(views) if not may_recur(each, line[at])]
    return line[: max(ends, default=len(line))]


def has_short_parts(view: View, line: Sequence[Move]) -> bool:
    """Whether a line can be cut so that no part is over ``MOST_MOVES``."""
    while len(line) > MOST_MOVES:
        part = first_part(view, line)
        if len(part) > MOST_MOVES:
            return False
        view, line = reduce(after, part, view), line[len(part) :]
    return True
