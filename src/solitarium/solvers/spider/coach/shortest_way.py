"""The fewest single moves to a position that is known, as a beam search finds them.

It has no use for the network. A position's distance is a count of the runs that must still move.
"""

from typing import Any

from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner, int64, lean_kernel
from solitarium.solvers.spider.coach.boards import read_board, read_position
from solitarium.solvers.spider.coach.features import RANK, SETS_DONE
from solitarium.solvers.spider.coach.search import SPARE, copy_position, key_of, register
from solitarium.solvers.spider.coach.steps import NOWHERE, STEP, pack, pop, push, unpack
from solitarium.solvers.spider.coach.workspace import (
    EMPTY,
    MAX_COLUMNS,
    MAX_NODES,
    is_turning,
    lay,
)

_WIDTH = 80
# Distances: of a run that must go elsewhere, of one that must go and come back, of an empty column.
_ELSEWHERE, _AND_BACK, _SPACE = 2, 4, -1


@lean_kernel
def shortest_way(work: Any, network: Any, start: Any, goal: Any, most: int) -> int:
    """The node that ends a way of at most so many moves between two boards, or ``NOWHERE``.

    Its columns may stand in another order. Only its last move turns a card or finishes a set.
    """
    read_board(work, network, start)
    read_position(work, network, goal, work.rival)
    copy_position(work.start, work.nodes[0].position)
    work.node_count, work.slots, work.measured = 0, MAX_NODES, EMPTY
    work.nodes[register(work)].parent = NOWHERE
    first, wanted = int64(0), key_of(work, work.rival)
    for _ in range(most):
        last, work.waiting_count = work.node_count, 0
        for parent in range(first, last):
            if work.column_count > MAX_COLUMNS - SPARE or last > MAX_NODES // 2:
                return NOWHERE
            if _offer_moves(work, network, parent, wanted):
                return int(work.node_count)
        while work.waiting_count and work.node_count < last + _WIDTH:
            _move(work, network, pop(work) & STEP - 1)
            register(work)
        first = last
    return NOWHERE


@inner
def _offer_moves(work: Any, network: Any, parent: int, wanted: int) -> bool:
    """Put a node's moves in the heap, unless one reaches the goal."""
    position, after = work.nodes[parent].position, work.nodes[work.node_count].position
    for source in range(COLUMNS):
        column = work.columns[position[source]]
        may_use_space = True
        for target in range(COLUMNS):
            least = most = (work.columns[position[target]].foot & RANK) - (column.foot & RANK)
            if position[target] == EMPTY and may_use_space:
                least, most, may_use_space = 1, int64(column.run), False
            for count in range(max(least, 1), min(most, column.run) + 1):
                step = pack(parent, source, target, count, int64(0))
                _move(work, network, step)
                if key_of(work, after) == wanted:
                    return True
                turns = is_turning(work.columns[after[source]])
                if not turns and after[SETS_DONE] == position[SETS_DONE]:
                    push(work, step - _distance(work, after) * STEP)
    return False


@inner
def _move(work: Any, network: Any, step: int) -> None:
    """Make a move, into the node after the last."""
    parent, source, target, count, none = unpack(step)
    node, before = work.nodes[work.node_count], work.nodes[parent].position
    copy_position(before, node.position)
    lay(work, network, node.position, target, none, int64(before[source]), count)
    lay(work, network, node.position, source, count, int64(before[target]), none)
    node.parent, node.source, node.target, node.count = parent, source, target, count


@inner
def _distance(work: Any, position: Any) -> int:
    while work.measured < work.column_count:
        _measure(work, work.columns[work.measured])
        work.measured += 1
    distance = 0
    for place in range(COLUMNS):
        distance += work.columns[position[place]].astray
    return distance


@inner
def _measure(work: Any, column: Any) -> None:
    """Everything must move that lies on the first card which no column of the goal has there."""
    settled = 0
    for place in range(COLUMNS):
        goal, same = work.columns[work.rival[place]], 0
        both = min(goal.length, column.length) * (goal.hidden == column.hidden)
        while same < both and goal.cards[same] == column.cards[same]:
            same += 1
        settled = max(settled, same)
    column.astray = _ELSEWHERE * (settled < column.length) + _SPACE * (column.length == 0)
    for at in range(settled + 1, column.length):
        under, card = int64(column.cards[at - 1]), int64(column.cards[at])
        if under != card + 1:
            column.astray += _AND_BACK if work.wanted[under] >> card & 1 else _ELSEWHERE
