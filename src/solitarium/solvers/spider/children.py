"""The moves from each position in a layer, priced without making them and sorted by that price."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from solitarium.games.spider.cards import ACE, KING
from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner
from solitarium.solvers.spider.board import CARD, FELT, RANK, Array, Record, continues
from solitarium.solvers.spider.costs import link

#: A move from a position, in a linked list of those with the same cost.
CHILD = np.dtype(
    [("next", "i4"), ("parent", "u4"), ("family", "u4"), ("move", "u2"), ("cost", "i2")]
)
BUCKETS = 320  #: how many such lists there are. Dearer children share the last.
END = -1
MOST_CHILDREN = 400  #: no position has more moves

# The ten feet's ranks fit one integer, six bits to each, where they are all compared at once: the
# sixth bit, if set beforehand, survives a subtraction unless the result is negative.
_ONES = sum(1 << 6 * column for column in range(COLUMNS))
_SIXTHS = _ONES << 5


@inner
def clear(beam: Record, lowest_cost: int) -> None:
    beam.lowest_cost, beam.children = lowest_cost, 0
    for bucket in range(BUCKETS):
        beam.buckets[bucket] = END


@inner
def add(beam: Record, children: Array, cost: int) -> Record:
    """A new child with that cost, for the caller to fill in."""
    bucket = np.uint64(min(max(cost - beam.lowest_cost, 0), BUCKETS - 1))
    child = children[np.uint64(beam.children)]
    child.next, child.cost = beam.buckets[bucket], cost
    beam.buckets[bucket] = beam.children
    beam.children += 1
    return child


@inner
def uncovered(board: Record, source: int, card: int) -> int:
    """What lies under a card of the run at a foot: exactly if it is the head, else a twin."""
    head = board.head[source]
    under: int = board.under[head]
    return (under if card & RANK == head & RANK else card + 1) & 0xFF


@inner
def expand(beam: Record, costs: Record, board: Record, children: Array, parent: int) -> None:
    """Add the children of a position."""
    feet = 0
    for column in range(COLUMNS):
        feet |= (board.foot[column] & RANK) << 6 * column
    for first in range(COLUMNS if beam.filling else 0, COLUMNS, 5):
        pairs = 0  # bit 6 × target + source - first
        for offset in range(5):
            low = (board.foot[first + offset] & RANK) + 1
            high = (board.head[first + offset] & RANK) + 1
            fits = ((feet | _SIXTHS) - low * _ONES) & ((high * _ONES | _SIXTHS) - feet) & _SIXTHS
            pairs |= fits >> 5 - offset if low > ACE else 0
        while pairs:
            target, offset = _lowest(pairs)
            pairs &= pairs - 1
            source = (first + offset) & 15
            count = (board.foot[target] & RANK) - (board.foot[source] & RANK)
            _price(beam, costs, board, children, parent, source, target, count)
    empties = (_SIXTHS - feet) & _SIXTHS
    # Only a deal tells one empty column from another.
    places_matter = beam.thorough and beam.deals > 0 and not beam.filling
    while empties:
        target, _ = _lowest(empties)
        empties = empties & (empties - 1) if places_matter else 0
        for source in range(COLUMNS):
            run = (board.head[source] & RANK) - (board.foot[source] & RANK) + 1
            most = run if board.load[source] > 1 or places_matter else run - 1
            least = 1 if beam.thorough or beam.filling else run
            if board.foot[source] != FELT:
                for count in range(least, most + 1):
                    _price(beam, costs, board, children, parent, source, target, count)


@inner
def _lowest(bits: int) -> tuple[int, int]:
    """The column whose six bits hold the lowest one that is set, and which of the six it is."""
    bit: int = trailing_zeros(bits) & 63
    column = bit * 43 >> 8
    return column, bit - 6 * column


@inner
def _price(
    beam: Record,
    costs: Record,
    board: Record,
    children: Array,
    parent: int,
    source: int,
    target: int,
    count: int,
) -> None:
    foot, onto, load = board.foot[source], board.foot[target], board.load[target]
    card = (foot + count - 1) & CARD
    left = uncovered(board, source, card)
    cost = board.cost + costs.move + _lifting(beam, costs, board, source, card, left)
    family = board.family + beam.family_keys[left] - beam.family_keys[onto]
    joins = continues(onto, card, beam.mask)
    if joins & (foot & RANK == ACE) & (board.head[target] & RANK == KING):
        king = board.head[target] & CARD
        left = uncovered(board, target, king)
        cost += costs.set + _lifting(beam, costs, board, target, king, left)
        family += beam.family_keys[left] - beam.family_keys[foot]
    else:
        cost += link(costs, onto, card, beam.mask)
        cost += beam.foot_costs[target, foot] - beam.foot_costs[target, onto]
        cost += costs.load[(load + 1 - joins) & 127] - costs.load[load]
    child = add(beam, children, cost)
    child.parent, child.family, child.move = parent, family, count << 8 | target << 4 | source


@inner
def _lifting(beam: Record, costs: Record, board: Record, column: int, card: int, left: int) -> int:
    """The change in cost when a card leaves a column, with those on it, and uncovers ``left``."""
    load, whole = board.load[column], card & RANK == board.head[column] & RANK
    change: int = beam.foot_costs[column, left & CARD] - beam.foot_costs[column, board.foot[column]]
    change += costs.load[(load - whole) & 127] - costs.load[load]
    change -= link(costs, left, card, beam.mask) + costs.face_down[left]
    return int(change)
