"""An exhaustive search, which alone may call a position impossible.

It tries every legal move, the tidiest positions first, and compares positions exactly. It leaves
out only two things. Once the stock is gone, the order of the columns does not matter. And a
position that is lost even in the relaxed game is not searched: ``relaxed.py`` argues that. Most
losses are proved so at the first position. In the rest, it steers the search away from dead ends,
and so to wins that the beams miss.
"""

import math

import numpy as np

from solitarium.games.spider.cards import KING, SUITS, Card
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.rules import Table
from solitarium.solvers.compiling import inner, int64, lean_kernel
from solitarium.solvers.spider.board import DEALING, FACE_DOWN, RANK, Array, Record
from solitarium.solvers.spider.piles import EMPTY, PILE, Store, mixed, pile_of, slot_of, turned
from solitarium.solvers.spider.relaxed import (
    FRAME,
    HOPEFUL,
    MOST_CHILDREN,
    VERDICT,
    Memory,
    ask,
    step,
)

_STEPS = 8000  # between looks at the clock: about two milliseconds
_STEPS_TO_EXPAND = 16  # a real position takes as long as this many steps of the relaxed search

_RUNNING, _WON, _EXHAUSTED, _FULL = range(4)
_ROOM = 512  # more positions than one position's moves can add, and a quarter of the piles
_MOST_MOVES = 250  # in a shortest line, so that their number fits a byte
_END = -1

#: The order of the search: a position's mess, plus so much for each deal to come, plus so much for
#: each doubling of its family.
_DEAL_PRICE, _KIN_PRICE, _PRICES = 40, 4, 1024

_POSITION = np.dtype(
    [
        ("piles", "u4", COLUMNS),
        ("hash", "u4"),
        ("parent", "u4"),
        ("next", "i4"),  # of those that wait at the same price
        ("move", "u2"),
        ("deals", "u1"),
        ("moves", "u1"),  # how many led here, if the shortest line is wanted
    ]
)
_COUNTS = np.dtype(
    [
        ("shortest", "i8"),
        ("piles", "i8"),
        ("positions", "i8"),
        ("current", "i8"),  # the position that was last taken from the queue
        ("cheapest", "i8"),  # none waits at a lower price
        ("queue", "i4", _PRICES),
        # Of the relaxed search: its stack's height, and the positions that are open and were met.
        ("depth", "i8"),
        ("opened", "i8"),
        ("met", "i8"),
    ]
)

#: The positions, a hash table of their numbers, and the sizes of their families.
_Reached = tuple[Array, Array, Array]

#: With its share of the piles, of the relaxed search, and of the tables of 4-byte numbers.
BYTES_PER_POSITION = (
    _POSITION.itemsize + (PILE.itemsize + FRAME.itemsize) // 8 + 3 * VERDICT.itemsize + 6 * 4
)


class Proof:
    """A search with room for so many positions. It ends with a ``line``, ``exhausted``, or full.

    With ``shortest`` it goes breadth first, so that no line is shorter than the one it finds.
    """

    def __init__(self, table: Table, capacity: int, *, shortest: bool = False) -> None:
        self.line: list[int] | None = None
        self.exhausted = False
        capacity += _ROOM
        self._counts = counts = np.zeros(1, _COUNTS)
        counts["shortest"], counts["piles"], counts["queue"] = shortest, 1, _END
        piles = np.zeros(capacity // 8 + 8 * _ROOM, PILE)
        self._positions = np.zeros(capacity, _POSITION)
        layout = np.zeros((COLUMNS, 105), np.uint8)
        for row, (down, up) in zip(layout, table.columns, strict=True):
            cards = [_byte(card) | FACE_DOWN for card in down] + [_byte(card) for card in up]
            row[: len(cards)] = cards
        self._arrays = (
            counts,
            piles,
            np.zeros(2 * len(piles), np.uint32),
            (self._positions, np.zeros(2 * capacity, np.uint32), np.zeros(capacity, np.uint32)),
            (
                np.empty(capacity // 8 + 2 * MOST_CHILDREN, FRAME),
                np.zeros(3 * capacity, VERDICT),
                np.empty(2 * capacity, np.uint32),
            ),
            layout,
            np.array([_byte(card) for card in table.stock], np.uint8),
        )

    @property
    def positions(self) -> int:
        """How many real positions it has met."""
        return int(self._counts["positions"][0])

    def advance(self) -> bool:
        """Search for a few milliseconds. Returns whether there is more to do."""
        state = _advance(*self._arrays)
        self.exhausted = state == _EXHAUSTED
        if state == _WON:
            self.line, at = [], self._counts["current"][0]
            while at:
                self.line.insert(0, int(self._positions["move"][at]))
                at = self._positions["parent"][at]
        return state == _RUNNING


def _byte(card: Card) -> int:
    return SUITS.index(card.suit) << 4 | card.rank


@lean_kernel
def _advance(
    all_counts: Array,
    piles: Array,
    pile_index: Array,
    reached: _Reached,
    relaxed: Memory,
    layout: Array,
    stock: Array,
) -> int:
    """Take some more steps. Returns the state of the search."""
    counts, positions, steps = all_counts[0], reached[0], 0
    store = (counts, piles, pile_index)
    if counts.positions == 0:
        for column in range(COLUMNS):
            pile = int64(EMPTY)
            for card in layout[column]:
                pile = pile_of(store, pile, int64(card)) if card else pile
            positions[0].piles[column] = pile
        positions[0].deals = len(stock) // COLUMNS
        _keep_if_new(store, reached)
    while steps < _STEPS:
        if (
            counts.positions + _ROOM > len(positions)
            or counts.piles + 4 * _ROOM > len(piles)
            or counts.met == len(relaxed[2])
            or (counts.shortest and counts.cheapest >= _MOST_MOVES)
        ):
            return _FULL
        steps, verdict = steps + 1, HOPEFUL
        if counts.depth:
            verdict = step(store, relaxed, stock)
        elif not _take_cheapest(counts, positions):
            return _EXHAUSTED
        elif counts.current == 0 or positions[counts.current].deals == 0:
            # Before a deal the relaxed game is too large to ask about every position.
            ask(store, relaxed[0], positions[counts.current])
            continue
        if verdict == HOPEFUL:
            steps += _STEPS_TO_EXPAND
            if _expand(store, reached, stock):
                return _WON
    return _RUNNING


@inner
def _take_cheapest(counts: Record, positions: Array) -> bool:
    """Make the first position in the queue the current one, if there is any."""
    while counts.cheapest < _PRICES:
        at = counts.queue[counts.cheapest]
        if at != _END:
            counts.current, counts.queue[counts.cheapest] = at, positions[at].next
            return True
        counts.cheapest += 1
    return False


@inner
def _expand(store: Store, reached: _Reached, stock: Array) -> bool:
    """Make every move from the current position. Returns whether it is won already."""
    counts, piles, _ = store
    position, cards, empties = reached[0][counts.current], 0, 0
    columns = position.piles
    for pile in columns:
        cards, empties = cards + piles[pile].size, empties + (pile == EMPTY)
    if position.deals and (empties == 0 or cards < COLUMNS):
        child = _child(counts, reached[0], int64(DEALING))
        for column in range(COLUMNS):
            card = int64(stock[len(stock) - child.deals * COLUMNS + column])
            child.piles[column] = _settled(store, pile_of(store, int64(columns[column]), card))
        child.deals -= 1
        _keep_if_new(store, reached)
    for source in range(COLUMNS):
        foot = piles[columns[source]]
        tried_empty = False
        for target in range(COLUMNS):
            if columns[target] != EMPTY:
                least = most = (piles[columns[target]].card & RANK) - (foot.card & RANK)
            elif tried_empty and position.deals == 0:
                continue
            else:
                least, most, tried_empty = 1, foot.run, True
            for count in range(max(least, 1), min(most, foot.run) + 1):
                left, grown = int64(columns[source]), int64(columns[target])
                for above_foot in range(count - 1, -1, -1):
                    left = int64(piles[left].under)
                    grown = pile_of(store, grown, foot.card + above_foot)
                child = _child(counts, reached[0], count << 8 | target << 4 | source)
                child.piles[source] = _settled(store, left)
                child.piles[target] = _settled(store, grown)
                _keep_if_new(store, reached)
    return bool(cards == 0 and position.deals == 0)


@inner
def _settled(store: Store, pile: int) -> int:
    """The pile once finished sets have left it, and a face-down foot has turned."""
    piles = store[1]
    while piles[pile].run == KING:
        for _ in range(KING):
            pile = int64(piles[pile].under)
    return turned(store, pile)


@inner
def _child(counts: Record, positions: Array, move: int) -> Record:
    """A copy of the current position in the next free place, which is reused unless it is kept."""
    positions[counts.positions] = positions[counts.current]
    child = positions[counts.positions]
    child.parent, child.move, child.moves = counts.current, move, child.moves + counts.shortest
    return child


@inner
def _keep_if_new(store: Store, reached: _Reached) -> None:
    """Queue the position in the next free place, unless it was met before.

    Positions that differ only by moves that can be taken back are a *family*. Each new member
    waits longer than the last, or the search would never get past one large family.
    """
    (counts, piles, _), (positions, index, families) = store, reached
    position, hashed = positions[counts.positions], 0
    for column in range(COLUMNS):
        hashed += mixed(position.piles[column] << 8 | position.deals * (column + 1))
    position.hash = hashed
    slot = slot_of(hashed, len(index))
    while index[slot]:
        if _are_alike(position, positions[index[slot] - 1]):
            return
        slot = slot + 1 if slot + 1 < len(index) else 0
    family, price = int64(position.deals), position.deals * _DEAL_PRICE
    for pile in position.piles:
        family += mixed(piles[pile].base + 16) + mixed(piles[pile].card & RANK)
        price += piles[pile].mess
    family = slot_of(mixed(family), len(families))
    families[family] += 1
    price += int(_KIN_PRICE * math.log2(families[family]))
    price = int64(position.moves) if counts.shortest else min(price, _PRICES - 1)
    position.next, counts.queue[price] = counts.queue[price], counts.positions
    counts.cheapest = min(counts.cheapest, price)
    counts.positions += 1
    index[slot] = counts.positions


@inner
def _are_alike(one: Record, other: Record) -> bool:
    if one.hash != other.hash or one.deals != other.deals:
        return False
    for column in range(COLUMNS):
        pile = one.piles[column]
        if pile != other.piles[column]:
            surplus = 0
            for place in range(COLUMNS):
                surplus += (one.piles[place] == pile) - (other.piles[place] == pile)
            if surplus or one.deals:
                return False
    return True
