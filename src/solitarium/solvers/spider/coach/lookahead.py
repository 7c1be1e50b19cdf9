"""The one kernel through which play searches. A second would compile the whole search again."""

from typing import Any

from solitarium.solvers.compiling import lean_kernel
from solitarium.solvers.spider.coach.boards import count_unseen, read_board
from solitarium.solvers.spider.coach.evaluation import WON
from solitarium.solvers.spider.coach.search import copy_position, search
from solitarium.solvers.spider.coach.steps import NOWHERE
from solitarium.solvers.spider.coach.workspace import MAX_COLUMNS, reveal

#: What happens on the board before it is searched.
NOTHING, TURN, DEAL = range(3)


@lean_kernel
def explore(
    work: Any, network: Any, board: Any, event: int, piles: Any, effort: int, odds: Any
) -> int:
    """Search once for each of ``piles``, the orders in which unseen cards may show.

    Each pile's best stop has its log-odds of winning and of progress written in a row of ``odds``.
    The last search's nodes stay in the workspace, and the number of its best stop is returned.
    """
    best = NOWHERE
    for case, pile in enumerate(piles):
        if case == 0 or work.column_count > MAX_COLUMNS // 2:
            read_board(work, network, board)
        count_unseen(work, board)
        copy_position(work.start, work.case)
        if event != NOTHING:
            reveal(work, network, work.case, event == DEAL, pile)
        best = search(work, network, work.case, effort)
        stop = work.nodes[max(best, 0)]
        odds[case, 0] = -WON if best == NOWHERE else WON if stop.value == WON else stop.win
        odds[case, 1] = WON if stop.value == WON else stop.progress
    return best
