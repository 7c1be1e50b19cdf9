"""Proof that the face-up cards, however they are moved, turn no card and finish no set.

Every action late in a game asks this, so the search has its own small board. A column is bytes,
one for each face-up card, after a ``_FACE_DOWN`` mark if they lie on any face-down card.

An arrangement's key is the sum of its columns' 64-bit hashes, so their order does not matter.
Verdicts are remembered by key, and most positions of a game are settled by the one before.
"""

from collections.abc import Sequence
from functools import lru_cache

from solitarium.games.spider.cards import KING, SUITS, Card
from solitarium.games.spider.moves import COLUMNS

#: With more arrangements than this within reach, the answer is "not certain".
SEARCH_LIMIT = 1500

_RANK = 0x0F  # a card is its suit times 16, plus its rank
_FACE_DOWN = b"\xf0"
_MOST_REMEMBERED = 50_000

# Sets of moves are bits of one integer. A block has a bit for each rank and place that a foot may
# have, at 10 × rank + place, where an empty column has rank 0. Each source column has a block.
_BLOCK = COLUMNS * (KING + 2)
_EACH_SOURCE = sum(1 << source * _BLOCK for source in range(COLUMNS))
#: By ``bit_length``: the bit, and its source and target.
_MOVE_OF_BIT = {n + 1: (1 << n, n // _BLOCK, n % COLUMNS) for n in range(COLUMNS * _BLOCK)}
#: For each column, the moves from it or onto it.
_USING = [
    (1 << _BLOCK) - 1 << n * _BLOCK | sum(1 << at for at in range(n, COLUMNS * _BLOCK, COLUMNS))
    for n in range(COLUMNS)
]

#: What a move adds to the key, its two columns after it, and the bits that flip for each of them:
#: first in their feet, and then in what they want.
_Change = tuple[int, bytes, bytes, int, int, int, int]

#: Whatever is reached from a stuck arrangement is stuck too.
_stuck: set[int] = set()
#: Whatever reaches one of these has a way forward, or too many arrangements, as it has.
_not_stuck: set[int] = set()


def cannot_advance(columns: Sequence[tuple[int, tuple[Card, ...]]]) -> bool:
    """Whether every arrangement within reach was tried, and none turns a card or finishes a set."""
    board = list(map(_encoded, columns))
    key = sum(map(hash, board))
    if key in _stuck:
        return True
    reached = None if key in _not_stuck else _reach(key, board)
    verdicts = _stuck if reached else _not_stuck
    if len(verdicts) > _MOST_REMEMBERED:
        verdicts.clear()
    verdicts.update(reached or (key,))
    return bool(reached)


def _reach(key: int, board: list[bytes]) -> set[int] | None:
    """The keys of all the arrangements within reach, or None if the position is not stuck.

    Two moves that share no column lead to the same place in either order, so only one order is
    tried. As the search is breadth first, it still meets every arrangement.
    """
    feet = sum(_foot(column) << place for place, column in enumerate(board))
    wants = sum(_wanted(column) << place * _BLOCK for place, column in enumerate(board))
    no_change = (0, board[0], board[0], 0, 0, 0, 0)
    seen, waiting = {key}, [(key, board, feet, wants, -1, 0, 0, no_change)]
    # An entry is the arrangement before a move, and the move: most are never taken further.
    for key, board, feet, wants, untried, source, target, change in waiting:
        board = board.copy()
        _, board[source], board[target], lifted, laid, wanted_left, wanted_grown = change
        feet ^= lifted << source ^ laid << target
        wants ^= wanted_left << source * _BLOCK ^ wanted_grown << target * _BLOCK
        moves = feet * _EACH_SOURCE & wants & (untried | _USING[source] | _USING[target])
        while moves:
            bit, source, target = _MOVE_OF_BIT[moves.bit_length()]
            moves ^= bit
            if not (changes := _changes(board[source], board[target])):
                return None
            for change in changes:
                if (after := key + change[0]) not in seen:
                    if after in _not_stuck:
                        return None
                    seen.add(after)
                    waiting.append((after, board, feet, wants, moves, source, target, change))
        if len(seen) > SEARCH_LIMIT:
            return None
    return seen


@lru_cache(maxsize=8192)
def _changes(source: bytes, target: bytes) -> tuple[_Change, ...]:
    """What each move between two columns does. Empty if one turns a card or finishes a set."""
    counts = [(target[-1] & _RANK) - (source[-1] & _RANK)] if target else range(1, _run(source) + 1)
    changes = []
    for count in counts:
        left, grown = source[:-count], target + source[-count:]
        if left == _FACE_DOWN or _run(grown) == KING:
            return ()
        key = hash(left) + hash(grown) - hash(source) - hash(target)
        feet = _foot(source) ^ _foot(left), _foot(target) ^ _foot(grown)
        wants = _wanted(source) ^ _wanted(left), _wanted(target) ^ _wanted(grown)
        changes.append((key, left, grown, *feet, *wants))
    return tuple(changes)


@lru_cache(maxsize=4096)
def _encoded(column: tuple[int, tuple[Card, ...]]) -> bytes:
    hidden, cards = column
    return _FACE_DOWN * bool(hidden) + bytes(SUITS.index(suit) * 16 + rank for rank, suit in cards)


@lru_cache(maxsize=4096)
def _foot(column: bytes) -> int:
    return 1 << COLUMNS * (column[-1] & _RANK if column else 0)


@lru_cache(maxsize=4096)
def _wanted(column: bytes) -> int:
    """The bits of every foot that takes some of this column's cards, and of every empty column."""
    higher_ranks = ((1 << COLUMNS * _run(column)) - 1) * _foot(column) << COLUMNS
    return higher_ranks | (1 << COLUMNS) - 1 if column else 0


@lru_cache(maxsize=4096)
def _run(column: bytes) -> int:
    length = 1
    while length < len(column) and column[-1 - length] == column[-1] + length:
        length += 1
    return length
