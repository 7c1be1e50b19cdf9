"""The beam's own board, on which a move changes a few bytes.

A card is a byte: its set's number times 16, plus its rank. Sets take the suits in turn, so twin
cards differ only in bits outside the level's *suit mask*. A column is a list linked from its foot.
"""

from collections import Counter
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solitarium.games.spider.cards import ACE, KING, LEVEL_SUITS, Card
from solitarium.games.spider.moves import COLUMNS, DEAL, Move
from solitarium.games.spider.rules import Table
from solitarium.solvers.compiling import inner, uint8

#: One item of a structured array, whose fields compiled code reads as attributes.
Record: TypeAlias = Any
Array: TypeAlias = NDArray[Any]

RANK = 0x0F
CARD = 0x7F
FACE_DOWN = 0x80
FELT = 0  #: what lies under a column's first card, and at the foot of an empty column

#: A move is ``count << 8 | target << 4 | source``, with columns counted from 0. This one deals.
DEALING = 0

BOARD = np.dtype(
    [
        ("under", "u1", 128),  # for each card, the one it lies on, with that one's FACE_DOWN bit
        ("foot", "u1", COLUMNS),
        ("head", "u1", COLUMNS),  # the highest card of the run of one suit at the foot
        ("load", "u1", COLUMNS),  # how many such runs and face-down cards the column holds
        ("cards", "u1"),  # how many are on the table
        ("moves", "i2"),  # how many were made to get here
        ("cost", "i2"),
        ("family", "u4"),  # a hash of the ranks at the feet, in any order
        ("key", "u8"),  # a hash of the whole position
    ],
    align=True,
)


class Start(NamedTuple):
    """The position to search from."""

    board: Array  #: of one ``BOARD``
    stock: Array
    mask: int  #: the bits of a card that tell its suit


def encode(table: Table) -> Start:
    mask = (table.suits - 1) << 4
    order, met = LEVEL_SUITS[table.suits], Counter[Card]()

    def number(card: Card) -> int:
        met[card] += 1
        return ((met[card] - 1) * table.suits + order.index(card.suit)) << 4 | card.rank

    under, feet, heads, loads = [FELT] * 128, [], [], []
    kind = mask | RANK | FACE_DOWN
    for down, up in table.columns:
        foot, head, load = FELT, FELT, 0
        for card in [number(card) | FACE_DOWN for card in down] + [number(card) for card in up]:
            if card & FACE_DOWN or foot & kind != (card & kind) + 1:
                head, load = card, load + 1
            under[card & CARD], foot = foot, card
        feet.append(foot)
        heads.append(head)
        loads.append(load)
    board = np.array([(under, feet, heads, loads, met.total(), 0, 0, 0, 0)], BOARD)
    return Start(board, np.array([number(card) for card in table.stock], np.uint8), mask)


def decode(move: int) -> Move:
    """The move as the rules know it."""
    return DEAL if move == DEALING else Move((move & 15) + 1, (move >> 4 & 15) + 1, move >> 8)


@inner
def play(board: Record, move: int, mask: int) -> None:
    """Make a legal move other than the deal."""
    source, target = move & 15, move >> 4 & 15
    foot = card = board.foot[source]
    for _ in range((move >> 8) - 1):
        card = board.under[card]
    if card == board.head[source]:
        _lift_run(board, source, mask)
    else:
        board.foot[source] = board.under[card]
    board.moves += 1
    _lay(board, target, card, foot, mask)


@inner
def deal(board: Record, row: Array, mask: int) -> None:
    board.cards += COLUMNS
    board.moves += 1
    for column in range(COLUMNS):
        _lay(board, column, row[column], row[column], mask)


@inner
def continues(under: int, card: int, mask: int) -> bool:
    """Whether a card on that one continues a run of one suit."""
    return under & (mask | RANK | FACE_DOWN) == (card & (mask | RANK)) + 1


@inner
def _lay(board: Record, column: int, head: int, foot: int, mask: int) -> None:
    under = board.under[head] = board.foot[column]
    board.foot[column] = foot
    if not continues(under, head, mask):
        board.head[column] = head
        board.load[column] += 1
    elif foot & RANK == ACE and board.head[column] & RANK == KING:
        _lift_run(board, column, mask)
        board.cards -= KING


@inner
def _lift_run(board: Record, column: int, mask: int) -> None:
    card = board.foot[column] = uint8(board.under[board.head[column]] & CARD)
    while continues(board.under[card], card, mask):
        card = board.under[card]
    board.head[column] = card
    board.load[column] -= 1
