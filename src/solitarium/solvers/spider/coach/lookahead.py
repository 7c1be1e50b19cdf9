"""The kernels that play calls: a search from a board, and an average over what chance may bring.

A *board* is a view as bytes: the level, the sets, the deals left, the count of each unseen card,
and for each column its face-down count, its face-up count and its face-up cards.
"""

from typing import Any

from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner, lean_kernel
from solitarium.solvers.spider.coach.evaluation import WON, probability
from solitarium.solvers.spider.coach.features import DEALS_LEFT, SETS_DONE, SUIT
from solitarium.solvers.spider.coach.search import copy_position, search
from solitarium.solvers.spider.coach.steps import NOWHERE
from solitarium.solvers.spider.coach.workspace import (
    EMPTY,
    MAX_COLUMNS,
    MOVING,
    clear_columns,
    is_turning,
    rebuilt,
    reveal,
    turn,
)

HEADER = 3 + 4 * SUIT


@lean_kernel
def explore(work: Any, network: Any, board: Any, effort: int) -> int:
    """Search from a board. The nodes stay in the workspace, and the best stop's number is returned."""
    _lay_out(work, network, board)
    return search(work, network, work.start, effort)


@lean_kernel
def expect(work: Any, network: Any, board: Any, effort: int, rows: int) -> tuple[float, float]:
    """The chance to win and the progress after a stop, by a search of each thing that may follow.

    That is every card that could turn, or else a sample of so many rows: the same sample for every
    stop with these unseen cards, so that luck cancels when they are compared.
    """
    _lay_out(work, network, board)
    place = NOWHERE
    for at in range(COLUMNS):
        if is_turning(work.columns[work.start[at]]):
            place = at
    deals = place == NOWHERE and work.start[DEALS_LEFT] > 0
    win = progress = weights = 0.0
    for case in range(4 * SUIT if place != NOWHERE else rows if deals else 1):
        weight = 1 if place == NOWHERE else board[3 + case]
        if not weight:
            continue
        if work.column_count > MAX_COLUMNS // 2:
            _lay_out(work, network, board)
        _count_unseen(work, board)
        copy_position(work.start, work.case)
        work.random = (case + 1) * 0x2545F4914F6CDD1D
        if place != NOWHERE:
            turn(work, network, work.case, place, case)
        reveal(work, network, work.case, deals)
        best = search(work, network, work.case, effort)
        stop = work.nodes[max(best, 0)]
        win += weight * (1 if stop.value == WON else probability(stop.win) * (best != NOWHERE))
        progress += weight * (1 if stop.value == WON else probability(stop.progress))
        weights += weight
    return win / weights, progress / weights


@inner
def _lay_out(work: Any, network: Any, board: Any) -> None:
    clear_columns(work, network)
    _count_unseen(work, board)
    work.suits, work.start[SETS_DONE], work.start[DEALS_LEFT] = board[0], board[1], board[2]
    at, moving = HEADER, work.columns[MOVING]
    for place in range(COLUMNS):
        hidden, moving.length = board[at], board[at + 1]
        for card in range(moving.length):
            moving.cards[card] = board[at + 2 + card]
        work.start[place] = rebuilt(work, network, EMPTY, hidden, 0, MOVING, moving.length)
        at += 2 + moving.length


@inner
def _count_unseen(work: Any, board: Any) -> None:
    for card in range(4 * SUIT):
        work.unseen[card] = board[3 + card]
