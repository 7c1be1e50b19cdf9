"""Features that set each column, each rank and each suit against the rest of the table.

Each of those has a small group of features. All groups of one kind share their weights, so what is
learned about one rank or suit holds for the others.
"""

from itertools import accumulate
from typing import Any

from solitarium.games.spider.cards import KING
from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner, int64
from solitarium.solvers.spider.coach.features import (
    ALL_RANKS,
    CUTS,
    DEALS_LEFT,
    DEPTHS,
    HEADS,
    LINKED,
    RANK,
    RUN_HEADS,
    RUN_TAILS,
    SETS_DONE,
    SUIT,
    TAILS,
    WITHIN,
    ranks_in,
)
from solitarium.solvers.spider.coach.vectors import count_bits, plus, put, row, union

#: The features in each kind's group, and where its groups begin among a position's.
OF_A_COLUMN, OF_A_RANK, OF_A_SUIT = 8, 6, 6
RANKS_AT, SUITS_AT, DETAILS = accumulate(
    (COLUMNS * OF_A_COLUMN, (KING - 1) * OF_A_RANK, 4 * OF_A_SUIT)
)

KINDS, GROUPS = 3, COLUMNS + KING - 1 + 4

_PHASES = 6 * 3 * 3
_NO_STAIR, _NO_PLACE, _SUPPLIES = 72, 73, 74

(
    _PHASE,
    _DIGGING,
    _SUPPLY,
    _STAIR,
    _RANK,
    _AT_FEET,
    _BELOW,
    _DEEP,
    _TIDYING,
    _IN_REACH,
    _NEARLY,
    _MISSING,
    _JOINS,
    _BUILT,
    DETAIL_FEATURES,
) = accumulate(
    (
        *(3 * _PHASES, 4 * 6 * 4 * 3, DEPTHS * _SUPPLIES, DEPTHS * 72),
        *(14, 72, 72, 16, 48),
        *(14 * 13, 14 * 14, 6 * 3 * 6, 4 * 5 * 6, 13 * 9),
    ),
    initial=0,
)


@inner
def groups_of(kind: int, suits: int) -> tuple[int, int, int]:
    """Where a kind's features begin and end, and how many make a group."""
    if kind == 0:
        return 0, RANKS_AT, OF_A_COLUMN
    if kind == 1:
        return RANKS_AT, SUITS_AT, OF_A_RANK
    return SUITS_AT, SUITS_AT + suits * OF_A_SUIT, OF_A_SUIT


@inner
def describe_details(work: Any, position: Any, out: Any) -> None:
    """Write the groups of the columns, of the ranks from 2 up, and of the suits in play."""
    whole = work.whole
    counts, cards = row(work.columns[position[0]].counts, 0), row(work.columns[position[0]].sets, 0)
    for place in range(1, COLUMNS):
        column = work.columns[position[place]]
        counts, cards = plus(counts, row(column.counts, 0)), union(cards, row(column.sets, 0))
    put(whole.counts, 0, counts)
    put(whole.sets, 0, cards)
    feet = below = links = seen = int64(0)
    empty = turning = hidden = 0
    for place in range(COLUMNS):
        column = work.columns[position[place]]
        feet |= 1 << (column.stair_tails[0] & RANK)
        below |= 1 << (column.stair_tails[1] & RANK)
        links |= column.links
        seen |= column.seen
        hidden += column.hidden
        empty += column.length + column.hidden == 0
        turning = max(turning, min(column.hidden, 2) * (column.length == 0))
    phase = _PHASE + (position[DEALS_LEFT] * 3 + turning) * 3 + min(empty, 2)
    _describe_ranks(work, feet, phase + _PHASES, out)
    for place in range(COLUMNS):
        out[place * OF_A_COLUMN] = phase
        column = work.columns[position[place]]
        _describe_digging(work, column, feet, below, out, place * OF_A_COLUMN + 1)
    sets, joins, deeper_joins = whole.sets, _joins(work, int64(0)), _joins(work, int64(1))
    for suit in range(work.suits):
        at, shift = SUITS_AT + suit * OF_A_SUIT, suit * SUIT
        missing = ~seen >> shift & ALL_RANKS
        copies = work.unseen[shift + count_bits((missing & -missing) - 1)] if missing else 0
        lack = min(count_bits(missing), 5) * 3 + min(copies, 2)
        joinable = min(_count(joins, shift), 3) * 5 + min(_count(deeper_joins, shift), 4)
        near = _count(sets[WITHIN + 1], shift)
        out[at] = phase + 2 * _PHASES
        out[at + 1] = _IN_REACH + _count(sets[WITHIN], shift) * 13 + _count(links, shift)
        out[at + 2] = _NEARLY + near * 14 + _count(sets[WITHIN + 2], shift)
        out[at + 3] = _MISSING + lack * 6 + min((hidden + 5) // 6, 5)
        out[at + 4] = _JOINS + joinable * 6 + min(_count(sets[WITHIN + 1] & ~links, shift), 5)
        out[at + 5] = _BUILT + _count(sets[LINKED], shift) * 9 + position[SETS_DONE]


@inner
def _describe_ranks(work: Any, feet: int, phase: int, out: Any) -> None:
    """For each rank, the places that it offers and the cards of the rank below that want them."""
    counts = work.whole.counts
    joins, deeper_joins = ranks_in(_joins(work, int64(0))), ranks_in(_joins(work, int64(1)))
    work.supply[1], work.supply[KING + 1] = _NO_STAIR, _NO_PLACE
    work.demand[0] = work.demand[1] = 0
    for rank in range(2, KING + 1):
        at, own, lower = RANKS_AT + (rank - 2) * OF_A_RANK, 4 * rank, 4 * rank - 4
        free, covered = min(counts[TAILS] >> own & 15, 2), min(counts[TAILS + 1] >> own & 15, 2)
        loose, waiting = (
            min(counts[HEADS] >> lower & 15, 2),
            min(counts[HEADS + 1] >> lower & 15, 2),
        )
        work.supply[rank] = (free * 3 + covered) * 8 + work.likelihoods[rank]
        work.demand[rank] = loose
        tidying = (joins >> rank & 1) * 2 + (deeper_joins >> rank & 1)
        tidying = (tidying * 2 + (feet >> rank + 1 & 1)) * 2 + (feet >> rank - 1 & 1)
        out[at] = phase
        out[at + 1] = _RANK + rank
        out[at + 2] = _AT_FEET + (free * 3 + loose) * 8 + work.likelihoods[rank]
        out[at + 3] = _BELOW + (covered * 3 + waiting) * 8 + work.likelihoods[rank - 1]
        out[at + 4] = _DEEP + min(counts[TAILS + 2] >> own & 15, 3) * 4
        out[at + 4] += min(counts[HEADS + 2] >> lower & 15, 3)
        out[at + 5] = _TIDYING + tidying * 3 + min(counts[CUTS] >> lower & 15, 2)


@inner
def _describe_digging(work: Any, column: Any, feet: int, below: int, out: Any, at: int) -> None:
    """What it would take to clear a column: where each stair could go, and what it would free."""
    lacking = column.needs_spaced & ~feet
    shape = (min(column.hidden, 3) * 6 + min(column.stairs, 5)) * 4 + min(count_bits(lacking), 3)
    out[at] = _DIGGING + shape * 3 + min(count_bits(lacking & ~below), 2)
    free, covered = work.whole.sets[RUN_TAILS], work.whole.sets[RUN_TAILS + 1]
    for depth in range(DEPTHS):
        head, tail = column.stair_heads[depth], column.stair_tails[depth]
        in_suit = (free >> head + 1 & 1) + (covered >> head + 1 & 1)
        stair = (column.stair_runs[depth] * 3 + in_suit) * 3 + work.demand[tail & RANK]
        out[at + 1 + depth] = _SUPPLY + depth * _SUPPLIES + work.supply[(head & RANK) + 1]
        out[at + 4 + depth] = _STAIR + depth * 72 + stair * 2 + (column.stairs == depth + 1)


@inner
def _joins(work: Any, depth: int) -> int:
    """The lowest cards of the runs within a depth that another of those could lie on in suit."""
    return int(work.whole.sets[RUN_HEADS + depth] << 1 & work.whole.sets[RUN_TAILS + depth])


@inner
def _count(cards: int, shift: int) -> int:
    return int(count_bits(cards >> shift & ALL_RANKS))
