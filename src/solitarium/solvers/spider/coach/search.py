"""A best-first search of the moves whose outcome is certain.

It looks for the best *stop*: a position where a card is about to turn, where a row can be dealt,
or, once the stock is gone, where a set has been finished. As every stop is progress that cannot be
taken back, a player who goes from stop to stop always ends.
"""

from typing import Any

import numpy as np

from solitarium.games.spider.cards import SETS
from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner
from solitarium.solvers.spider.coach.desk import (
    EMPTY,
    HAND,
    MAX_COLUMNS,
    MAX_NODES,
    MAX_WAITING,
    is_turning,
    lay,
    rebuilt,
)
from solitarium.solvers.spider.coach.features import (
    DEALS_LEFT,
    POSITION,
    RANK,
    SETS_DONE,
    describe_table,
    describe_unseen,
)
from solitarium.solvers.spider.coach.network import (
    OPEN_PROGRESS,
    OPEN_WIN,
    STOP_PROGRESS,
    STOP_WIN,
    TABLE_WIDTH,
)
from solitarium.solvers.spider.coach.vectors import (
    add_scaled,
    count_bits,
    put,
    row,
    total,
    where_positive,
)

#: Values are log-odds. These two stand for a won game, and for a position that is no stop.
WON, NO_STOP = 100.0, -1000.0
NOWHERE = -1
TUNING = [
    1.0,
    0.5,
    0.02,
    0.97,
    0.01,
    0.004,
    0.2,
    -0.8,
    0.75,
    0.46,
    0.3,
    0.6,
    0.27,
    -0.1,
    -0.3,
    0.0,
    0.0,
    0.1,
    0.25,
    -0.3,
    0.5,
]

_SPARE = 4096  # columns and nodes kept back, for what follows the last expansion


@inner
def search(desk: Any, network: Any, position: Any, effort: int) -> int:
    """Return the node of the best stop, or ``NOWHERE``.

    It gives up after judging ``effort`` positions with no better stop, or four times that in all.
    """
    _begin(desk, network, position, effort)
    best = richest = 0
    while desk.waiting_count and desk.node_count < min(best + effort, 4 * effort):
        if desk.column_count > MAX_COLUMNS - _SPARE or desk.waiting_count > MAX_WAITING - _SPARE:
            break
        entry, fresh = _next_waiting(desk), desk.node_count
        parent = MAX_NODES - 1 - (entry >> 12 & MAX_NODES - 1)
        if _step(desk, network, parent, entry >> 8 & 15, entry >> 4 & 15, entry & 15) != fresh:
            continue
        node = desk.nodes[fresh]
        if node.value > desk.nodes[best].value:
            best = fresh
        if node.value == WON:
            return best
        if not node.turning:
            _offer_moves(desk, fresh)
            if node.promise > desk.nodes[richest].promise:
                richest = fresh
    # Filling empty columns for a deal looks so bad that a short search may never try it.
    if position[DEALS_LEFT] and not desk.nodes[best].turning:
        while richest != NOWHERE and desk.nodes[richest].empty:
            richest = _fill(desk, network, richest)
        if richest != NOWHERE and desk.nodes[richest].value > desk.nodes[best].value:
            best = richest
    return best if desk.nodes[best].value > NO_STOP else NOWHERE


@inner
def is_deal(node: Any) -> bool:
    """Whether what follows a stop is a deal."""
    return bool(not node.turning and node.position[DEALS_LEFT] > 0)


@inner
def probability(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds)))


@inner
def first_guess(desk: Any, position: Any) -> float:
    """The log-odds that every output starts from."""
    disorder = 0
    for place in range(COLUMNS):
        disorder += desk.columns[position[place]].disorder
    return (1300 - disorder) * desk.tuning[5]


@inner
def copy_position(source: Any, target: Any) -> None:
    for at in range(POSITION):
        target[at] = source[at]


@inner
def _begin(desk: Any, network: Any, position: Any, effort: int) -> None:
    share = row(desk.zeros, 0)
    for at in range(describe_unseen(desk, desk.features, 0)):
        share += row(network.table_rows, desk.features[at])
    put(desk.unseen_share, 0, share)
    desk.node_count = desk.waiting_count = 0
    desk.slots = _SPARE
    while desk.slots < 8 * effort + _SPARE:
        desk.slots *= 2
    root = desk.nodes[0]
    copy_position(position, root.position)
    root.parent, root.depth, root.debt = NOWHERE, 0, 0
    root.source = root.target = NOWHERE
    _register(desk)
    _judge(desk, network, root)
    root.record = root.promise
    if not root.turning:
        _offer_moves(desk, 0)


@inner
def _offer_moves(desk: Any, parent: int) -> None:
    """Put a node's moves in the heap, each with a guess at the promise of what it leads to."""
    node = desk.nodes[parent]
    position = node.position
    t = desk.tuning
    spaces = 0
    by_rank = desk.by_rank
    by_rank[:] = 0
    for place in range(COLUMNS):
        by_rank[desk.columns[position[place]].foot & RANK] |= 1 << place
    space = count_bits((by_rank[0] & -by_rank[0]) - 1) if by_rank[0] else NOWHERE
    base = node.promise - node.debt - t[6] * min(node.empty, 2)
    for source in range(COLUMNS):
        column = desk.columns[position[source]]
        for count in range(1, column.run + 1):
            if (
                source == node.target
                and count == node.count
                and node.position[SETS_DONE] == desk.nodes[node.parent].position[SETS_DONE]
            ):
                continue  # those cards could have gone there at once
            card = column.foot + count - 1
            whole = count == column.length
            if count < column.run:
                gain = t[7]
            elif whole:
                gain = t[8] if column.hidden else t[9]
            else:
                gain = t[10] if column.loose else t[11]
            targets = by_rank[(card & RANK) + 1]
            if (
                space != NOWHERE
                and (count == column.run or (count == 1 and position[DEALS_LEFT] > 0))
                and (column.hidden or not whole)
            ):
                targets |= 1 << space
            while targets:
                target = count_bits((targets & -targets) - 1)
                targets &= targets - 1
                foot = desk.columns[position[target]].foot
                fit = t[12] if foot == card + 1 else t[13] if foot else t[14]
                if foot == 0 and count < column.run:
                    fit += t[19]
                priority = base + gain + fit - _detour(desk, node, source, target)
                _wait(
                    desk,
                    priority,
                    (MAX_NODES - 1 - parent) << 12 | source << 8 | target << 4 | count,
                )


@inner
def _detour(desk: Any, node: Any, source: int, target: int) -> float:
    """What a move costs for not following up the one before, unless that was a gain in itself."""
    t = desk.tuning
    if node.debt == 0:
        return 0.0
    if target == node.source:
        return t[15]
    if source == node.source:
        return t[16]
    if target == node.target:
        return t[17]
    if source == node.target:
        return t[18]
    return t[3]


@inner
def _fill(desk: Any, network: Any, parent: int) -> int:
    """The most promising child that has one empty column fewer."""
    node = desk.nodes[parent]
    space, best = 0, NOWHERE
    while node.position[space] != EMPTY:
        space += 1
    for source in range(COLUMNS):
        column = desk.columns[node.position[source]]
        for count in range(1, column.run + 1, max(column.run - 1, 1)):
            if count < column.length:
                child = _step(desk, network, parent, source, space, count)
                if best == NOWHERE or desk.nodes[child].promise > desk.nodes[best].promise:
                    best = child
    return best


@inner
def _step(desk: Any, network: Any, parent: int, source: int, target: int, count: int) -> int:
    """The node that a move leads to, added and judged if it is new."""
    number = desk.node_count
    node, above = desk.nodes[number], desk.nodes[parent]
    before, after = above.position, node.position
    copy_position(before, after)
    column = desk.columns[before[source]]
    lay(desk, network, after, target, before[source], count)
    after[source] = rebuilt(
        desk, network, before[source], column.hidden, column.length - count, HAND, 0
    )
    known = _register(desk)
    if known != number:
        node = desk.nodes[known]
        if node.depth > above.depth + 1 and _is_alike(node.position, after):
            node.parent, node.depth = parent, above.depth + 1
            node.source, node.target, node.count = source, target, count
    else:
        node.parent, node.depth = parent, above.depth + 1
        node.source, node.target, node.count = source, target, count
        _judge(desk, network, node)
        node.record = max(node.promise, above.record)
        node.debt = 0
        if node.promise < above.record + desk.tuning[4]:
            node.debt = (
                above.debt + desk.tuning[2] + desk.tuning[20] * _detour(desk, above, source, target)
            )
    return known


@inner
def _is_alike(position: Any, other: Any) -> bool:
    """Whether the same columns also stand in the same places."""
    alike = True
    for place in range(COLUMNS):
        alike &= position[place] == other[place]
    return alike


@inner
def _register(desk: Any) -> int:
    """Count the node after the last as new, or return the one that has its position."""
    number: int = desk.node_count
    node = desk.nodes[number]
    key = 0
    for place in range(COLUMNS):
        key += desk.columns[node.position[place]].key
    slot = key >> 20 & desk.slots - 1
    # The slots are never wiped: one is in use only if a node of this search says so.
    known = desk.node_slots[slot]
    while known < number and desk.nodes[known].slot == slot:
        if desk.nodes[known].key == key:
            return int(known)
        slot = slot + 1 & desk.slots - 1
        known = desk.node_slots[slot]
    node.key, node.slot, desk.node_slots[slot] = key, slot, number
    desk.node_count += 1
    return number


@inner
def _judge(desk: Any, network: Any, node: Any) -> None:
    """Give a node its value as a stop, and its promise as a place to search from."""
    position = node.position
    empty = cards = 0
    turning = False
    for place in range(COLUMNS):
        column = desk.columns[position[place]]
        empty += position[place] == EMPTY
        cards += column.length + column.hidden
        turning |= is_turning(column)
    node.empty, node.turning = empty * (cards >= COLUMNS), turning
    _run_network(desk, network, position)
    node.win, node.progress = (
        _output(desk, network, STOP_WIN),
        _output(desk, network, STOP_PROGRESS),
    )
    stop = node.win + desk.tuning[0] * node.progress
    go_on = _output(desk, network, OPEN_WIN) + desk.tuning[0] * _output(
        desk, network, OPEN_PROGRESS
    )
    node.promise = stop + desk.tuning[1] * (go_on - stop)
    if position[DEALS_LEFT]:
        stops = turning or not node.empty
    else:
        stops = turning or position[SETS_DONE] > desk.nodes[0].position[SETS_DONE]
    node.value = WON if position[SETS_DONE] == SETS else stop if stops else NO_STOP


@inner
def _run_network(desk: Any, network: Any, position: Any) -> None:
    """Go from the columns' sum, in ``table_layer``, to ``top_layer``."""
    desk.first_guess = first_guess(desk, position)
    end = describe_table(desk, position, desk.features, 0)
    layer = row(desk.unseen_share, 0)
    for place in range(COLUMNS):
        layer += row(desk.shares, position[place])
    for at in range(end):
        layer += row(network.table_rows, desk.features[at])
    put(desk.table_layer, 0, where_positive(layer, layer))
    weights, units = network.table_to_top, desk.table_layer
    # Four sums, as each addition must wait for the one before it.
    first = row(network.top_bias, 0)
    second = third = fourth = first - first
    for unit in range(0, TABLE_WIDTH, 4):
        first = add_scaled(first, row(weights, unit), units[unit])
        second = add_scaled(second, row(weights, unit + 1), units[unit + 1])
        third = add_scaled(third, row(weights, unit + 2), units[unit + 2])
        fourth = add_scaled(fourth, row(weights, unit + 3), units[unit + 3])
    top = first + second + (third + fourth)
    put(desk.top_layer, 0, where_positive(top, top))


@inner
def _output(desk: Any, network: Any, output: int) -> Any:
    return desk.first_guess + total(row(desk.top_layer, 0) * row(network.outputs, output))


@inner
def _wait(desk: Any, priority: float, move: int) -> None:
    """Put a node in the heap. An entry is its priority, then its number with the earliest first."""
    entry = int(priority * 65536) * 2**32 + move
    at = desk.waiting_count
    desk.waiting_count += 1
    while at and desk.waiting[(at - 1) >> 1] < entry:
        desk.waiting[at] = desk.waiting[(at - 1) >> 1]
        at = (at - 1) >> 1
    desk.waiting[at] = entry


@inner
def _next_waiting(desk: Any) -> int:
    heap = desk.waiting
    desk.waiting_count -= 1
    first, last, at = heap[0], heap[desk.waiting_count], 0
    while 2 * at + 1 < desk.waiting_count:
        child = 2 * at + 1
        child += child + 1 < desk.waiting_count and heap[child + 1] > heap[child]
        if heap[child] <= last:
            break
        heap[at], at = heap[child], child
    heap[at] = last
    return int(first)
