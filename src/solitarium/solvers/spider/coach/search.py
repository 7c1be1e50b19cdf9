"""A best-first search of the moves whose outcome is certain.

It looks for the best *stop*: a position where a card is about to turn, where a row can be dealt,
or, once the stock is gone, where a set has been finished. As every stop is progress that cannot be
taken back, a player who goes from stop to stop always ends.
"""

from typing import Any

from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner
from solitarium.solvers.spider.coach.desk import EMPTY, MAX_COLUMNS, MAX_WAITING, lay
from solitarium.solvers.spider.coach.features import DEALS_LEFT, POSITION, RANK
from solitarium.solvers.spider.coach.judging import NO_STOP, WON, judge, weigh_unseen
from solitarium.solvers.spider.coach.steps import (
    NOWHERE,
    detour,
    next_step,
    offer_steps,
    pack,
    remember,
    unpack,
)
from solitarium.solvers.spider.coach.vectors import count_bits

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
        fresh = desk.node_count
        if _take(desk, network, next_step(desk)) != fresh:
            continue
        node = desk.nodes[fresh]
        if node.value > desk.nodes[best].value:
            best = fresh
        if node.value == WON:
            return best
        if not node.turning:
            offer_steps(desk, fresh)
            if node.promise > desk.nodes[richest].promise:
                richest = fresh
    # Filling empty columns for a deal looks so bad that a short search may never try it.
    if position[DEALS_LEFT] and not desk.nodes[best].turning:
        while richest != NOWHERE and desk.nodes[richest].bars_deal:
            if desk.nodes[richest].turning:
                break
            richest = _fill(desk, network, richest)
        if richest != NOWHERE and desk.nodes[richest].value > desk.nodes[best].value:
            best = richest
    return best if desk.nodes[best].value > NO_STOP else NOWHERE


@inner
def is_deal(node: Any) -> bool:
    """Whether what follows a stop is a deal."""
    return bool(not node.turning and node.position[DEALS_LEFT] > 0)


@inner
def copy_position(source: Any, target: Any) -> None:
    for at in range(POSITION):
        target[at] = source[at]


@inner
def _begin(desk: Any, network: Any, position: Any, effort: int) -> None:
    weigh_unseen(desk, network)
    desk.node_count = desk.waiting_count = 0
    desk.searches += 1
    desk.slots = _SPARE
    while desk.slots < 8 * effort + _SPARE:
        desk.slots *= 2
    root = desk.nodes[0]
    copy_position(position, root.position)
    root.parent = root.source = root.target = NOWHERE
    root.depth = root.length = root.debt = 0
    _register(desk)
    judge(desk, network, root)
    root.record = root.promise
    if not root.turning:
        offer_steps(desk, 0)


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
            if count < column.length + column.hidden:
                child = _take(desk, network, pack(parent, source, space, count, 0))
                if best == NOWHERE or desk.nodes[child].promise > desk.nodes[best].promise:
                    best = child
    return best


@inner
def _take(desk: Any, network: Any, step: int) -> int:
    """The node that a step leads to, added and judged if it is new."""
    parent, source, target, count, back = unpack(step)
    number = desk.node_count
    above, steering = desk.nodes[parent], desk.steering
    before, after = above.position, desk.nodes[number].position
    copy_position(before, after)
    lay(desk, network, after, target, back, before[source], count)
    lay(desk, network, after, source, count, before[target], back)
    moves = _moves_to_carry(desk.columns[before[source]], count)
    if back:
        moves += moves + _moves_to_carry(desk.columns[before[target]], back)
    known = _register(desk)
    node = desk.nodes[known]
    if known == number:
        judge(desk, network, node)
        node.record, node.debt = max(node.promise, above.record), 0
        if node.promise < above.record + steering.margin:
            extra = steering.detour_debt * detour(desk, above, source, target)
            node.debt = above.debt + steering.debt + extra
    if known == number or (node.length > above.length + moves and _is_alike(node.position, after)):
        node.parent, node.depth, node.length = parent, above.depth + 1, above.length + moves
        node.source, node.target, node.count, node.back = source, target, count, back
    remember(desk, step, node.promise - above.promise)
    return known


@inner
def _moves_to_carry(column: Any, count: int) -> int:
    """About how many: each run but the highest goes aside and comes back."""
    return int(2 * count_bits(column.cuts & (1 << (column.foot & RANK) + count - 1) - 1) + 1)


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
