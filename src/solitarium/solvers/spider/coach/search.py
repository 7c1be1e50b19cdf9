"""A best-first search of the moves whose outcome is certain.

It looks for the best *stop*: a position where a card is about to turn, where a row can be dealt,
or, once the stock is gone, where a set has been finished. As every stop is progress that cannot be
taken back, a player who goes from stop to stop always ends.
"""

from typing import Any

from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner, int64
from solitarium.solvers.spider.coach.evaluation import (
    NO_STOP,
    WON,
    judge,
    weigh_unseen,
)
from solitarium.solvers.spider.coach.features import DEALS_LEFT, POSITION
from solitarium.solvers.spider.coach.steps import (
    NOWHERE,
    cost_of_moves,
    detour,
    moves_in,
    next_step,
    offer_steps,
    pack,
    remember,
    unpack,
)
from solitarium.solvers.spider.coach.workspace import (
    EMPTY,
    MAX_COLUMNS,
    MAX_NODES,
    MAX_WAITING,
    MEMORIES,
    lay,
)

SPARE = 4096  # columns and nodes kept back, for what follows the last expansion
_BRIEF = 100  # searches of this effort keep few memories, which stay in the fastest cache

# What a search misses can often be done after the next card turns. It cannot once a row is dealt,
# or may not once the stock is gone, so the effort is then multiplied. A game is given up last.
_NOW_OR_NEVER, _BEFORE_GIVING_UP, _IN_ALL = 2, 8, 4


@inner
def search(work: Any, network: Any, position: Any, effort: int) -> int:
    """Return the node of the best stop, or ``NOWHERE``.

    It ends after judging ``effort`` positions with no better stop, or a few times that in all.
    """
    _begin(work, network, position, effort)
    best = richest = int64(0)
    while work.waiting_count and work.node_count < _limit(work, best, effort):
        if work.column_count > MAX_COLUMNS - SPARE or work.waiting_count > MAX_WAITING - SPARE:
            break
        fresh = work.node_count
        if _take(work, network, next_step(work)) != fresh:
            continue
        node = work.nodes[fresh]
        if _merit(work, fresh) > _merit(work, best):
            best = fresh
        if node.value == WON:
            return best
        if not node.turning:
            offer_steps(work, fresh)
            if node.promise > work.nodes[richest].promise:
                richest = fresh
    # Filling empty columns for a deal looks so bad that a short search may never try it.
    if position[DEALS_LEFT] and not work.nodes[best].turning:
        while richest != NOWHERE and work.nodes[richest].bars_deal:
            if work.nodes[richest].turning:
                break
            richest = _fill(work, network, richest)
        if richest != NOWHERE and _merit(work, richest) > _merit(work, best):
            best = richest
    return best if work.nodes[best].value > NO_STOP else NOWHERE


@inner
def is_deal(node: Any) -> bool:
    """Whether what follows a stop is a deal."""
    return bool(not node.turning and node.position[DEALS_LEFT] > 0)


@inner
def copy_position(source: Any, target: Any) -> None:
    for at in range(POSITION):
        target[at] = source[at]


@inner
def _limit(work: Any, best: int, effort: int) -> int:
    """The count of nodes at which a search ends, if it finds nothing better."""
    node = work.nodes[best]
    if not node.position[DEALS_LEFT] and node.value == NO_STOP:
        effort *= _BEFORE_GIVING_UP
    elif not (node.position[DEALS_LEFT] and node.turning):
        effort *= _NOW_OR_NEVER
    return min(best + effort, _IN_ALL * effort, MAX_NODES - SPARE)


@inner
def _merit(work: Any, number: int) -> Any:
    """A stop's value, less the cost of the moves that lead to it."""
    node = work.nodes[number]
    return node.value - cost_of_moves(work, node.length) * (work.guided and node.value > NO_STOP)


@inner
def _begin(work: Any, network: Any, position: Any, effort: int) -> None:
    weigh_unseen(work, network)
    work.node_count = work.waiting_count = 0
    work.searches += 1
    work.slots = SPARE
    while work.slots < 2 * min(_BEFORE_GIVING_UP * effort, MAX_NODES) + SPARE:
        work.slots *= 2
    work.memory_count = MEMORIES if effort > _BRIEF else MEMORIES // 8
    root = work.nodes[0]
    copy_position(position, root.position)
    root.parent = root.source = root.target = NOWHERE
    root.depth = root.length = root.debt = 0
    register(work)
    judge(work, network, root)
    root.record = root.promise
    if not root.turning:
        offer_steps(work, int64(0))


@inner
def _fill(work: Any, network: Any, parent: int) -> int:
    """The most promising child that has one empty column fewer."""
    node = work.nodes[parent]
    space, best = int64(0), NOWHERE
    while node.position[space] != EMPTY:
        space += 1
    for source in range(COLUMNS):
        column = work.columns[node.position[source]]
        for count in range(1, column.run + 1, max(column.run - 1, 1)):
            if count < column.length + column.hidden:
                child = _take(work, network, pack(parent, source, space, count, int64(0)))
                if best == NOWHERE or work.nodes[child].promise > work.nodes[best].promise:
                    best = child
    return best


@inner
def _take(work: Any, network: Any, step: int) -> int:
    """The node that a step leads to, added and judged if it is new."""
    parent, source, target, count, back = unpack(step)
    number = work.node_count
    above, priorities = work.nodes[parent], work.priorities
    before, after = above.position, work.nodes[number].position
    copy_position(before, after)
    lay(work, network, after, target, back, int64(before[source]), count)
    lay(work, network, after, source, count, int64(before[target]), back)
    moves = moves_in(work, before, source, target, count, back)
    known = register(work)
    node = work.nodes[known]
    if known == number:
        judge(work, network, node)
        node.record, node.debt = max(node.promise, above.record), 0
        if node.promise < above.record + priorities.margin:
            extra = priorities.detour_debt * detour(work, above, source, target)
            node.debt = above.debt + priorities.debt + extra
    if known == number or (node.length > above.length + moves and _is_alike(node.position, after)):
        node.parent, node.depth, node.length = parent, above.depth + 1, above.length + moves
        node.source, node.target, node.count, node.back = source, target, count, back
    remember(work, step, node.promise - above.promise)
    return known


@inner
def _is_alike(position: Any, other: Any) -> bool:
    """Whether the same columns also stand in the same places."""
    alike = True
    for place in range(COLUMNS):
        alike &= position[place] == other[place]
    return alike


@inner
def key_of(work: Any, position: Any) -> int:
    """The same for positions that differ only in the order of their columns."""
    key = 0
    for place in range(COLUMNS):
        key += work.columns[position[place]].key
    return key


@inner
def register(work: Any) -> int:
    """Count the node after the last as new, or return the one that has its position."""
    number: int = work.node_count
    node = work.nodes[number]
    key = key_of(work, node.position)
    slot = key >> 20 & work.slots - 1
    # The slots are never wiped: one is in use only if a node of this search says so.
    known = work.node_slots[slot]
    while known < number and work.nodes[known].slot == slot:
        if work.nodes[known].key == key:
            return int(known)
        slot = slot + 1 & work.slots - 1
        known = work.node_slots[slot]
    node.key, node.slot, work.node_slots[slot] = key, slot, number
    work.node_count += 1
    return number
