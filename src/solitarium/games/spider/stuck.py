"""Proof that the face-up cards, however they are moved, turn no card and finish no set.

Every action late in a game asks this, so the search has its own small board. A column is bytes,
one for each face-up card, after a ``_FACE_DOWN`` mark if they lie on any face-down card.
"""

import heapq
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from solitarium.games.spider.cards import KING, SUITS, Card

#: After looking at this many arrangements the answer is "not certain".
SEARCH_LIMIT = 1500

_RANK = 0x0F  # a card is its suit times 16, plus its rank
_FACE_DOWN = b"\xf0"

_Board = tuple[bytes, ...]


def cannot_advance(columns: Sequence[tuple[int, Sequence[Card]]]) -> bool:
    """Whether every arrangement within reach was tried, and none turns a card or finishes a set."""
    start = tuple(
        sorted(
            _FACE_DOWN * bool(hidden) + bytes(SUITS.index(suit) * 16 + rank for rank, suit in cards)
            for hidden, cards in columns
        )
    )
    # Tidy arrangements come first, so a way forward, where there is one, shows early.
    seen, waiting = {start}, [(sum(map(_disorder, start)), start)]
    while waiting:
        disorder, board = heapq.heappop(waiting)
        for source, target, left, grown in _moves(board):
            if _advances(left) or _advances(grown):
                return False
            changed = list(board)
            changed[source], changed[target] = left, grown
            if (after := tuple(sorted(changed))) not in seen:
                if len(seen) >= SEARCH_LIMIT:
                    return False
                seen.add(after)
                gain = _disorder(board[source]) + _disorder(board[target])
                heapq.heappush(
                    waiting, (disorder - gain + _disorder(left) + _disorder(grown), after)
                )
    return True


def _moves(board: _Board) -> Iterator[tuple[int, int, bytes, bytes]]:
    """Each move's source and target, and those two columns after it."""
    feet = [(target, column[-1] & _RANK) for target, column in enumerate(board) if column]
    for source, rank in feet:
        column = board[source]
        run = _run(column)
        for target, higher in feet:
            if 1 <= (count := higher - rank) <= run:
                yield source, target, column[:-count], board[target] + column[-count:]
        if not board[0]:  # empty columns sort first, and are all alike
            for count in range(1, run + 1):
                yield source, 0, column[:-count], column[-count:]


def _advances(column: bytes) -> bool:
    return column == _FACE_DOWN or _run(column) == KING


@lru_cache(maxsize=4096)
def _run(column: bytes) -> int:
    length = 1
    while length < len(column) and column[-1 - length] == column[-1] + length:
        length += 1
    return length


@lru_cache(maxsize=4096)
def _disorder(column: bytes) -> int:
    """Two for each card that does not continue a run of its suit, or three if it is out of rank."""
    return 2 * bool(column) + sum(
        2 if (under - card) & _RANK == 1 else 3
        for under, card in pairwise(column)
        if under != card + 1
    )
