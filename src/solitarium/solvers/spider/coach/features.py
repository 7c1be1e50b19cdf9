"""What the network is told of a position. Each feature is the number of a row of weights.

A card is its suit times 16 plus its rank, so that a set of cards is the bits of one integer.
No feature names a suit or a column's place, as neither matters.
"""

from itertools import accumulate
from typing import Any

from solitarium.games.spider.cards import KING
from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner, int64
from solitarium.solvers.spider.coach.vectors import count_bits

RANK = 15
SUIT = 16
#: A position is the numbers of ten columns, then these two counts.
SETS_DONE, DEALS_LEFT = COLUMNS, COLUMNS + 1
POSITION = 12

# A rough cost of a column, which the network learns to correct. A run costs by what it lies on: the
# next rank, a higher one, any other, a face-down card, or the table.
_DISORDER, _FACE_DOWN, _SPACE = (14, 22, 24, 22, 10), 30, -20

#: A *stair* is cards in order, of any suits. It lies at the foot, under one other, or deeper.
DEPTHS = 3
#: A column's ``counts``, of four bits for each rank: the lowest cards of the stairs at each depth,
#: their highest, and the cards of the first stair that lie on another suit.
TAILS, HEADS, CUTS = 0, DEPTHS, 2 * DEPTHS
#: A column's ``sets`` of cards: those within each depth, the highest and the lowest of the runs
#: within the first two, and those of the first stair that lie on their own suit.
WITHIN, RUN_HEADS, RUN_TAILS, LINKED = 0, DEPTHS, DEPTHS + 2, DEPTHS + 4
SUMMARIES = 8

ALL_RANKS = 0x3FFE
_NEAR = 3  # runs this close to the foot count as within reach

# The first row of each family of features, and last the number of rows.
(_BASE, _SPAN, _LIES_ON, _HEAD, _TAIL, _RUNS, _BREAKS, _SHAPE, COLUMN_FEATURES) = accumulate(
    (5 * 3, 3 * 14 * 14, 2 * 14 * 16, 5 * 5 * 14, 4 * 4 * 14, 7 * 13, 3 * 7 * 8, 6 * 6 * 4),
    initial=0,
)
(
    _UNSEEN,
    _SURPLUS,
    _STAGE,
    _EMPTY,
    _HIDDEN,
    _TURNS,
    _SPACES,
    _FITS,
    _FITS_SUIT,
    _OUTS,
    _MOVES,
    _JOINS,
    _LINKS,
    _REACH,
    TABLE_FEATURES,
) = accumulate(
    (
        *(14 * 9, 14 * 9, 3 * 6 * 9, 5 * 3 * 6, 6 * 24, 9 * 16, 9 * 16, 9 * 13, 3 * 13),
        *(9 * 13, 3 * 6 * 4, 3 * 2 * 12, 3 * 4 * 13, 2 * 14 * 14),
    ),
    initial=0,
)


@inner
def describe_column(column: Any, out: Any, at: int) -> int:
    """Write a column's features into ``out`` from ``at``, and return where they end.

    It also fills in the column's summary, which :func:`describe_table` reads.
    """
    cards, hidden = column.cards, min(column.hidden, 6)
    column.run = column.foot = column.head = column.loose = column.needs = column.needs_spaced = 0
    column.seen = column.links = column.top = column.near = column.heads = column.tails = 0
    column.stair = column.cuts = 0
    column.disorder = _FACE_DOWN * column.hidden if column.length or hidden else _SPACE
    column.counts[:] = 0
    column.sets[:] = 0
    column.stair_heads[:] = 0
    column.stair_tails[:] = 0
    column.stair_runs[:] = 0
    column.stairs = 0
    runs = breaks = first_runs = kings = int64(0)
    end = column.length
    while end:
        start = end - 1
        while start and cards[start - 1] == cards[start] + 1:
            start -= 1
        head, tail = cards[start] & RANK, cards[end - 1] & RANK
        under = cards[start - 1] & RANK if start else 14 * (hidden > 0)
        in_order = start > 0 and under == head + 1
        _summarise_run(column, start, end, runs, in_order)
        _summarise_stair(column, int64(start), int64(end), breaks, in_order)
        base = 0 if in_order else 1 if under > head else 2
        if not start:
            base = 3 if hidden else 4
        out[at] = _SPAN + (min(runs, 2) * 14 + head) * 14 + tail
        out[at + 1] = _LIES_ON + (min(breaks, 1) * 14 + head) * 16 + under
        out[at + 2] = _HEAD + (min(runs, 4) * 5 + base) * 14 + head
        out[at + 3] = _TAIL + (min(breaks, 3) * 4 + min(runs - breaks, 3)) * 14 + tail
        out[at + 4] = _BASE + base * 3 + min(runs, 2)
        column.disorder += _DISORDER[base] - (head == KING and base == 4) * _DISORDER[4]
        at += 5
        runs += 1
        if not breaks:
            first_runs += 1
            column.stair += end - start
            column.cuts |= in_order << head
        breaks += not in_order
        kings += head == KING and base != 4
        end = start
    out[at] = _RUNS + hidden * 13 + min(runs, 12)
    out[at + 1] = _BREAKS + (min(kings, 2) * 7 + hidden) * 8 + min(breaks, 7)
    out[at + 2] = _SHAPE + (min(first_runs, 5) * 6 + min(breaks, 5)) * 4 + min(hidden, 3)
    return at + 3


@inner
def _summarise_run(column: Any, start: int, end: int, depth: int, in_order: bool) -> None:
    head, tail = column.cards[start], column.cards[end - 1]
    cards = (2 << head) - (1 << tail)
    column.seen |= cards
    column.links |= cards ^ (1 << head)
    column.needs |= 2 << (head & RANK)
    if not in_order:
        column.needs_spaced |= 2 << (head & RANK)
    if depth < _NEAR:
        column.near |= cards
        column.heads |= 1 << head
        column.tails |= 1 << tail
    if depth == 0:
        column.run, column.foot, column.head, column.top = end - start, tail, head, cards
        column.loose = not in_order


@inner
def _summarise_stair(column: Any, start: int, end: int, depth: int, in_order: bool) -> None:
    head, tail = int64(column.cards[start]), int64(column.cards[end - 1])
    cards, level = (2 << head) - (1 << tail), min(depth, DEPTHS - 1)
    if column.stairs == depth:
        column.stairs += 1
        column.counts[TAILS + level] += 1 << 4 * (tail & RANK)
        if depth < DEPTHS:
            column.stair_tails[depth] = tail
    if not in_order:
        column.counts[HEADS + level] += 1 << 4 * (head & RANK)
    elif depth == 0:
        column.counts[CUTS] += 1 << 4 * (head & RANK)
    if depth < DEPTHS:
        column.stair_heads[depth] = head
        column.stair_runs[depth] = min(column.stair_runs[depth] + 1, 3)
    for within in range(depth, DEPTHS):
        column.sets[WITHIN + within] |= cards
    for within in range(depth, 2):
        column.sets[RUN_HEADS + within] |= 1 << head
        column.sets[RUN_TAILS + within] |= 1 << tail
    if depth == 0:
        column.sets[LINKED] |= cards ^ (1 << head)


@inner
def describe_unseen(work: Any, out: Any, at: int) -> int:
    """Write the features that no move changes, and count the unseen cards of each rank."""
    work.unseen_count = 0
    for rank in range(1, KING + 1):
        count = 0
        for suit in range(4):
            count += work.unseen[suit * SUIT + rank]
        work.unseen_ranks[rank] = count
        work.unseen_count += count
        out[at] = _UNSEEN + rank * 9 + count
        at += 1
        if rank > 1:
            out[at] = _SURPLUS + rank * 9 + max(-4, min(4, count - work.unseen_ranks[rank - 1])) + 4
            at += 1
    for rank in range(1, KING + 1):  # 3 is about the chance of a rank in a full pack
        share = work.unseen_ranks[rank] * 3 * KING + work.unseen_count - 1
        work.likelihoods[rank] = min(max(share, 0) // max(work.unseen_count, 1), 7)
    return at


@inner
def describe_table(work: Any, position: Any, out: Any, at: int) -> int:
    """Write the features that take several columns to see: what an expert would count."""
    feet = heads = seen = links = top = near = near_heads = near_tails = int64(0)
    empty = hidden = turning = 0
    for place in range(COLUMNS):
        column = work.columns[position[place]]
        hidden += column.hidden
        if column.length == 0:
            empty += column.hidden == 0
            turning = max(turning, min(column.hidden, 2))
        feet |= 1 << column.foot
        heads |= 1 << column.head
        seen |= column.seen
        links |= column.links
        top |= column.top
        near |= column.near
        near_heads |= column.heads
        near_tails |= column.tails
    deals, level, room = position[DEALS_LEFT], work.suits // 2, min(empty, 2)
    case = turning * 3 + room
    out[at] = _STAGE + (level * 6 + deals) * 9 + position[SETS_DONE]
    out[at + 1] = _EMPTY + (min(empty, 4) * 3 + turning) * 6 + deals
    out[at + 2] = _HIDDEN + deals * 24 + min((hidden + 1) // 2, 23)
    coarse, fine = int64(12), int64(16)
    out[at + 3] = _FITS + case * 13 + _share(work, work.unseen_ranks, ranks_in(feet) >> 1, coarse)
    out[at + 4] = (
        _FITS_SUIT + turning * 13 + _share(work, work.unseen, feet >> 1 | heads << 1, fine)
    )
    joins = min(count_bits(near_heads << 1 & near_tails), 11)
    out[at + 5] = _JOINS + (room * 2 + (turning > 0)) * 12 + joins
    at = _describe_prospects(work, position, feet, heads, case, out, at + 6)
    for suit in range(work.suits):
        shift = suit * SUIT
        missing = min(KING - count_bits(seen >> shift & ALL_RANKS), 3)
        out[at] = _LINKS + (level * 4 + missing) * 13 + count_bits(links >> shift & ALL_RANKS)
        within_reach = (missing > 0) * 14 + count_bits(near >> shift & ALL_RANKS)
        out[at + 1] = _REACH + within_reach * 14 + count_bits(top >> shift & ALL_RANKS)
        at += 2
    return at


@inner
def _describe_prospects(
    work: Any, position: Any, feet: int, heads: int, case: int, out: Any, at: int
) -> int:
    """Count the columns whose runs all have somewhere to go, and those that lack one rank."""
    ranks = ranks_in(feet)
    turns = near_turns = spaces = near_spaces = outs = useful = int64(0)
    for place in range(COLUMNS):
        column = work.columns[position[place]]
        lacking = (column.needs_spaced if case % 3 else column.needs) & ~ranks
        sure, close = (column.length > 0) & (lacking == 0), count_bits(lacking) == 1
        covers = column.hidden > 0
        turns += sure & covers
        spaces += sure & (not covers)
        near_turns += close & covers
        near_spaces += close & (not covers)
        outs |= lacking * close
        useful += column.loose & (ranks >> (column.head & RANK) + 1)
    out[at] = _TURNS + case * 16 + min(turns, 3) * 4 + min(near_turns, 3)
    out[at + 1] = _SPACES + case * 16 + min(spaces, 3) * 4 + min(near_spaces, 3)
    out[at + 2] = _OUTS + case * 13 + _share(work, work.unseen_ranks, outs & ALL_RANKS, int64(16))
    out[at + 3] = _MOVES + (case // 3 * 6 + min(useful, 5)) * 4
    out[at + 3] += min(count_bits(heads << 1 & feet), 3)
    return at + 4


@inner
def ranks_in(cards: int) -> int:
    return (cards | cards >> SUIT | cards >> 2 * SUIT | cards >> 3 * SUIT) & ALL_RANKS


@inner
def _share(work: Any, counts: Any, wanted: int, steps: int) -> int:
    """The chance that an unseen card is one of those wanted, in ``steps`` parts and at most 12."""
    found = 0
    while wanted:
        found += counts[count_bits((wanted & -wanted) - 1)]
        wanted &= wanted - 1
    return min(int((found * steps + work.unseen_count - 1) / max(work.unseen_count, 1)), 12)
