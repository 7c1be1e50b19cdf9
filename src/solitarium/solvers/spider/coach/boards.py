"""A *board*: a view as bytes, which is how a position enters and leaves a workspace.

It holds the level, the sets, the deals left, the count of each unseen card, and for each column
its face-down count, its face-up count and its face-up cards.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solitarium.games.spider.cards import SUITS, Card
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.rules import View
from solitarium.solvers.compiling import inner, int64
from solitarium.solvers.spider.coach.features import DEALS_LEFT, SETS_DONE, SUIT
from solitarium.solvers.spider.coach.views import unseen_cards
from solitarium.solvers.spider.coach.workspace import MOVING, PACK, clear_columns, new_column

UNSEEN = 3
HEADER = UNSEEN + 4 * SUIT
BOARD_BYTES = HEADER + 2 * COLUMNS + PACK


def board_of(view: View) -> bytes:
    unseen = bytearray(4 * SUIT)
    for card in unseen_cards(view):
        unseen[card_number(card)] += 1
    columns = (
        bytes((hidden, len(cards), *map(card_number, cards))) for hidden, cards in view.columns
    )
    return b"".join((bytes((view.suits, len(view.sets), view.deals)), unseen, *columns))


def cells(board: bytes) -> NDArray[np.int8]:
    """A board as the array that kernels take."""
    return np.frombuffer(bytearray(board.ljust(BOARD_BYTES, b"\0")), np.int8)


def card_number(card: Card) -> int:
    return SUITS.index(card.suit) * SUIT + card.rank


@inner
def read_board(work: Any, network: Any, board: Any) -> None:
    """Forget every column, and put the board's position in ``work.start``."""
    clear_columns(work, network)
    count_unseen(work, board)
    work.suits = board[0]
    read_position(work, network, board, work.start)


@inner
def read_position(work: Any, network: Any, board: Any, position: Any) -> None:
    position[SETS_DONE], position[DEALS_LEFT] = board[1], board[2]
    at = int64(HEADER)
    for place in range(COLUMNS):
        at = _read_column(board, at, work.columns[MOVING])
        position[place] = new_column(work, network, int64(work.columns[MOVING].hidden))


@inner
def read_unjudged(work: Any, board: Any) -> None:
    """Put the board's position in ``work.start`` as columns 0 to 9, without the network's work."""
    count_unseen(work, board)
    work.suits, work.start[SETS_DONE], work.start[DEALS_LEFT] = board[0], board[1], board[2]
    at = int64(HEADER)
    for place in range(COLUMNS):
        work.start[place] = place
        at = _read_column(board, at, work.columns[place])


@inner
def _read_column(board: Any, at: int, column: Any) -> int:
    column.hidden, column.length = board[at], board[at + 1]
    for card in range(column.length):
        column.cards[card] = board[at + 2 + card]
    return int(at + 2 + column.length)


@inner
def count_unseen(work: Any, board: Any) -> None:
    for card in range(4 * SUIT):
        work.unseen[card] = board[UNSEEN + card]


@inner
def write_board(work: Any, position: Any, board: Any) -> None:
    board[0], board[1], board[2] = work.suits, position[SETS_DONE], position[DEALS_LEFT]
    for card in range(4 * SUIT):
        board[UNSEEN + card] = work.unseen[card]
    at = HEADER
    for place in range(COLUMNS):
        column = work.columns[position[place]]
        board[at], board[at + 1] = column.hidden, column.length
        for card in range(column.length):
            board[at + 2 + card] = column.cards[card]
        at += 2 + column.length
