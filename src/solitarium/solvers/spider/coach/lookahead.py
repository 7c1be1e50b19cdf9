"""The kernels that play calls: a search from a board, and an average over what chance may bring.

A *board* is a view as bytes: the level, the sets, the deals left, the count of each unseen card,
and for each column its face-down count, its face-up count and its face-up cards.
"""

from typing import Any

from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner, lean_kernel
from solitarium.solvers.spider.coach.desk import (
    EMPTY,
    HAND,
    MAX_COLUMNS,
    clear_columns,
    is_turning,
    rebuilt,
    reveal,
    turn,
)
from solitarium.solvers.spider.coach.features import DEALS_LEFT, SETS_DONE, SUIT
from solitarium.solvers.spider.coach.judging import WON, probability
from solitarium.solvers.spider.coach.search import copy_position, search
from solitarium.solvers.spider.coach.steps import NOWHERE

HEADER = 3 + 4 * SUIT


@lean_kernel
def explore(desk: Any, network: Any, board: Any, effort: int) -> int:
    """Search from a board. The nodes stay on the desk, and the best stop's number is returned."""
    _lay_out(desk, network, board)
    return search(desk, network, desk.start, effort)


@lean_kernel
def expect(desk: Any, network: Any, board: Any, effort: int, rows: int) -> tuple[float, float]:
    """The chance to win and the progress after a stop, by a search of each thing that may follow.

    That is every card that could turn, or else a sample of so many rows: the same sample for every
    stop with these unseen cards, so that luck cancels when they are compared.
    """
    _lay_out(desk, network, board)
    place = NOWHERE
    for at in range(COLUMNS):
        if is_turning(desk.columns[desk.start[at]]):
            place = at
    deals = place == NOWHERE and desk.start[DEALS_LEFT] > 0
    win = progress = weights = 0.0
    for case in range(4 * SUIT if place != NOWHERE else rows if deals else 1):
        weight = 1 if place == NOWHERE else board[3 + case]
        if not weight:
            continue
        if desk.column_count > MAX_COLUMNS // 2:
            _lay_out(desk, network, board)
        _count_unseen(desk, board)
        copy_position(desk.start, desk.case)
        desk.random = (case + 1) * 0x2545F4914F6CDD1D
        if place != NOWHERE:
            turn(desk, network, desk.case, place, case)
        reveal(desk, network, desk.case, deals)
        best = search(desk, network, desk.case, effort)
        stop = desk.nodes[max(best, 0)]
        win += weight * (1 if stop.value == WON else probability(stop.win) * (best != NOWHERE))
        progress += weight * (1 if stop.value == WON else probability(stop.progress))
        weights += weight
    return win / weights, progress / weights


@inner
def _lay_out(desk: Any, network: Any, board: Any) -> None:
    clear_columns(desk, network)
    _count_unseen(desk, board)
    desk.suits, desk.start[SETS_DONE], desk.start[DEALS_LEFT] = board[0], board[1], board[2]
    at, hand = HEADER, desk.columns[HAND]
    for place in range(COLUMNS):
        hidden, hand.length = board[at], board[at + 1]
        for card in range(hand.length):
            hand.cards[card] = board[at + 2 + card]
        desk.start[place] = rebuilt(desk, network, EMPTY, hidden, 0, HAND, hand.length)
        at += 2 + hand.length


@inner
def _count_unseen(desk: Any, board: Any) -> None:
    for card in range(4 * SUIT):
        desk.unseen[card] = board[3 + card]
