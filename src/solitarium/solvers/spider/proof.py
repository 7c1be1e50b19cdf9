"""An exhaustive search, which alone may call a position impossible.

It tries every legal move, breadth first, and compares positions exactly. It relies on one fact
only: once the stock is gone, the order of the columns does not matter.

Each distinct column is stored once, as a *pile*: a card on a shorter pile. So a position is ten
pile numbers. A card is its suit times 16, plus its rank, plus ``FACE_DOWN`` if it is.
"""

import numpy as np

from solitarium.games.spider.cards import KING, SUITS, Card
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.rules import Table
from solitarium.solvers.compiling import inner, int64, lean_kernel
from solitarium.solvers.spider.board import CARD, DEALING, FACE_DOWN, RANK, Array, Record

_RUNNING, _WON, _EXHAUSTED, _FULL = range(4)
_EMPTY = 0  # the pile with no cards
_STEPS = 5000  # positions expanded between looks at the clock
_ROOM = 512  # more piles or positions than one position's moves can add
_SPREAD = np.uint64(0x9E3779B97F4A7C15)

_PILE = np.dtype([("under", "u4"), ("card", "u1"), ("run", "u1"), ("size", "u1")], align=True)
_POSITION = np.dtype(
    [("piles", "u4", COLUMNS), ("hash", "u4"), ("parent", "u4"), ("move", "u2"), ("deals", "u2")]
)
_COUNTS = np.dtype([("piles", "i8"), ("positions", "i8"), ("expanded", "i8")])

BYTES_PER_POSITION = _POSITION.itemsize + _PILE.itemsize + 4 * 4


class Proof:
    """A search with room for so many positions. It ends with a ``line``, ``exhausted``, or full."""

    def __init__(self, table: Table, capacity: int) -> None:
        self.line: list[int] | None = None
        self.exhausted = False
        capacity += 8 * _ROOM
        counts, piles = np.array([(1, 0, 0)], _COUNTS), np.zeros(capacity, _PILE)
        self._positions = np.empty(capacity, _POSITION)
        layout = np.zeros((COLUMNS, 105), np.uint8)
        for row, (down, up) in zip(layout, table.columns, strict=True):
            cards = [_byte(card) | FACE_DOWN for card in down] + [_byte(card) for card in up]
            row[: len(cards)] = cards
        stock = np.array([_byte(card) for card in table.stock], np.uint8)
        pile_index, index = np.zeros((2, 2 * capacity), np.uint32)
        self._arrays = (counts, piles, pile_index, self._positions, index, layout, stock)

    def advance(self) -> bool:
        """Search for a few milliseconds. Returns whether there is more to do."""
        state, at = _advance(*self._arrays)
        self.exhausted = state == _EXHAUSTED
        if state == _WON:
            self.line = []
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
    positions: Array,
    index: Array,
    layout: Array,
    stock: Array,
) -> tuple[int, int]:
    """Expand some more positions. Returns the state of the search, and the position that won."""
    counts = all_counts[0]
    store = (counts, piles, pile_index)
    if counts.positions == 0:
        for column in range(COLUMNS):
            pile = int64(_EMPTY)
            for card in layout[column]:
                pile = _pile(store, pile, int64(card)) if card else pile
            positions[0].piles[column] = pile
        positions[0].deals = len(stock) // COLUMNS
        _keep_if_new(counts, positions, index)
    for at in range(counts.expanded, counts.expanded + _STEPS):
        if at == counts.positions:
            return _EXHAUSTED, at
        if counts.positions + _ROOM > len(positions) or counts.piles + 4 * _ROOM > len(piles):
            return _FULL, at
        cards, empties = 0, 0
        for pile in positions[at].piles:
            cards, empties = cards + piles[pile].size, empties + (pile == _EMPTY)
        if cards == 0 and positions[at].deals == 0:
            return _WON, at
        if positions[at].deals and (empties == 0 or cards < COLUMNS):
            _deal(store, positions, index, at, stock)
        _move_runs(store, positions, index, at)
        counts.expanded += 1
    return _RUNNING, 0


_Store = tuple[Record, Array, Array]


@inner
def _deal(store: _Store, positions: Array, index: Array, at: int, stock: Array) -> None:
    child = _child(store[0], positions, at, int64(DEALING))
    for column in range(COLUMNS):
        card = int64(stock[len(stock) - child.deals * COLUMNS + column])
        pile = _pile(store, int64(child.piles[column]), card)
        child.piles[column] = _settled(store, pile)
    child.deals -= 1
    _keep_if_new(store[0], positions, index)


@inner
def _move_runs(store: _Store, positions: Array, index: Array, at: int) -> None:
    counts, piles, _ = store
    columns = positions[at].piles
    for source in range(COLUMNS):
        foot = piles[columns[source]]
        tried_empty = False
        for target in range(COLUMNS):
            if columns[target] != _EMPTY:
                least = most = (piles[columns[target]].card & RANK) - (foot.card & RANK)
            elif tried_empty and positions[at].deals == 0:
                continue
            else:
                least, most, tried_empty = 1, foot.run, True
            for count in range(max(least, 1), min(most, foot.run) + 1):
                left, grown = int64(columns[source]), int64(columns[target])
                for above_foot in range(count - 1, -1, -1):
                    left = piles[left].under
                    grown = _pile(store, grown, foot.card + above_foot)
                child = _child(counts, positions, at, count << 8 | target << 4 | source)
                child.piles[source] = _settled(store, left)
                child.piles[target] = _settled(store, grown)
                _keep_if_new(counts, positions, index)


@inner
def _pile(store: _Store, under: int, card: int) -> int:
    """The number of the pile that is this card on that pile."""
    counts, piles, index = store
    slot = _slot(_mixed(under << 8 | card), index)
    while index[slot]:
        known: int = index[slot]
        if piles[known].under == under and piles[known].card == card:
            return known
        slot = slot + 1 if slot + 1 < len(index) else 0
    number: int = counts.piles
    index[slot], counts.piles = number, number + 1
    pile, below = piles[number], piles[under]
    pile.under, pile.card, pile.size = under, card, below.size + 1
    pile.run = below.run + 1 if below.card == card + 1 and card < FACE_DOWN else 1
    return number


@inner
def _settled(store: _Store, pile: int) -> int:
    """The pile once a finished set has left it, and a face-down foot has turned."""
    piles = store[1]
    if piles[pile].run == KING:
        for _ in range(KING):
            pile = piles[pile].under
    if piles[pile].card & FACE_DOWN:
        return _pile(store, int64(piles[pile].under), piles[pile].card & CARD)
    return pile


@inner
def _child(counts: Record, positions: Array, parent: int, move: int) -> Record:
    """A copy of the parent in the next free place, which the next child reuses unless kept."""
    positions[counts.positions] = positions[parent]
    child = positions[counts.positions]
    child.parent, child.move = parent, move
    return child


@inner
def _keep_if_new(counts: Record, positions: Array, index: Array) -> None:
    position, hashed = positions[counts.positions], 0
    for column in range(COLUMNS):
        hashed += _mixed(position.piles[column] << 8 | position.deals * (column + 1))
    position.hash = hashed
    slot = _slot(hashed & 0xFFFFFFFF, index)
    while index[slot]:
        if _are_alike(position, positions[index[slot] - 1]):
            return
        slot = slot + 1 if slot + 1 < len(index) else 0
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


@inner
def _mixed(value: int) -> int:
    """A hash of 32 bits."""
    spread = np.uint64(value) * _SPREAD
    mixed = (spread ^ spread >> np.uint64(29)) * _SPREAD >> np.uint64(32)
    return int(int64(mixed))


@inner
def _slot(hashed: int, index: Array) -> int:
    return hashed * len(index) >> 32
