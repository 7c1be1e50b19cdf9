"""The steps that a search may take from a node, waiting in the order of their promise.

A step stands for several moves. It carries any part of a column's *stair*, the cards in order at
its foot whatever their suits, where empty columns and spare feet allow that. Or it swaps the ends
of two stairs. So the search never wades through the positions in between.
"""

from typing import Any

from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner
from solitarium.solvers.spider.coach.desk import MAX_NODES, MEMORIES
from solitarium.solvers.spider.coach.features import DEALS_LEFT, RANK, SETS_DONE
from solitarium.solvers.spider.coach.vectors import count_bits

NOWHERE = -1

_STEP = 2**32  # a heap entry is its priority times this, plus its step


@inner
def pack(parent: int, source: int, target: int, count: int, back: int) -> int:
    """A step as one number. ``back`` cards go the other way, in a swap. Early nodes sort high."""
    return (MAX_NODES - 1 - parent) << 16 | source << 12 | target << 8 | count << 4 | back


@inner
def unpack(step: int) -> tuple[int, int, int, int, int]:
    return MAX_NODES - 1 - (step >> 16), step >> 12 & 15, step >> 8 & 15, step >> 4 & 15, step & 15


@inner
def offer_steps(desk: Any, parent: int) -> None:
    """Put a node's steps in the heap."""
    node = desk.nodes[parent]
    position = node.position
    _survey(desk, position)
    # Cards that have just been carried could have gone anywhere else at once.
    carried = 0
    if parent and not node.back:
        same_sets = position[SETS_DONE] == desk.nodes[node.parent].position[SETS_DONE]
        carried = node.count * same_sets
    for source in range(COLUMNS):
        column = desk.columns[position[source]]
        for count in range(1, column.stair + 1):
            needed = desk.spaces_needed[source, count]
            if needed > node.empty:
                break
            if source == node.target and count == carried:
                continue
            rank = (column.foot & RANK) + count - 1
            targets = desk.by_rank[rank + 1]
            parts = count == column.stair or column.cuts >> rank & 1
            if (
                needed < node.empty
                and (parts or (count == 1 and position[DEALS_LEFT] > 0))
                and (column.hidden or count < column.length)
            ):
                targets |= desk.by_rank[0] & -desk.by_rank[0]
            while targets:
                target = count_bits((targets & -targets) - 1)
                targets &= targets - 1
                _wait(desk, pack(parent, source, target, count, 0))
            if column.cuts >> rank & 1:
                _offer_swaps(desk, parent, source, count)


@inner
def next_step(desk: Any) -> int:
    """The most promising step, by all that the search has learned since it was offered."""
    while True:
        entry = _pop(desk)
        now = _entry(desk, entry & _STEP - 1)
        if now >= entry or not desk.waiting_count or now > desk.waiting[0]:
            return entry & _STEP - 1
        _push(desk, now)


@inner
def remember(desk: Any, step: int, gain: float) -> None:
    """Note what a step gained. It will gain much the same while its two columns are unchanged."""
    key = _memory_key(desk, step)
    memory = desk.memories[key >> 24 & MEMORIES - 1]
    memory.key, memory.search, memory.gain = key, desk.searches, gain


@inner
def detour(desk: Any, node: Any, source: int, target: int) -> Any:
    """What a step costs for not following up the one before, unless that was a gain in itself."""
    if node.debt == 0:
        return node.debt
    if target == node.source:
        return desk.steering.onto_source
    if source == node.source:
        return desk.steering.same_source
    if target == node.target:
        return desk.steering.same_target
    if source == node.target:
        return desk.steering.off_target
    return desk.steering.unrelated


@inner
def _survey(desk: Any, position: Any) -> None:
    """Find the feet of each rank, and the empty columns that each end of each stair needs.

    With n empty columns, 2**n runs can be carried. The count starts again above any card that can
    wait on a spare foot.
    """
    desk.by_rank[:] = 0
    for place in range(COLUMNS):
        desk.by_rank[desk.columns[position[place]].foot & RANK] |= 1 << place
    for place in range(COLUMNS):
        column = desk.columns[position[place]]
        runs = spaces = 0
        for count in range(1, column.stair + 1):
            rank = (column.foot & RANK) + count - 1
            runs = 1 if desk.by_rank[rank] else runs + (column.cuts >> rank - 1 & 1)
            spaces += runs > 1 << spaces
            desk.spaces_needed[place, count] = spaces


@inner
def _offer_swaps(desk: Any, parent: int, source: int, count: int) -> None:
    """Offer the swaps that bring these cards into suit. They wait aside while the others cross."""
    node = desk.nodes[parent]
    column = desk.columns[node.position[source]]
    head = column.cards[column.length - count]
    rank = head & RANK
    spaces = node.empty - (desk.by_rank[rank + 1] == 0)
    if desk.spaces_needed[source, count] > spaces:
        return
    for target in range(COLUMNS):
        other = desk.columns[node.position[target]]
        if target != source and other.cuts >> rank & 1:
            back = rank - (other.foot & RANK) + 1
            fits = other.cards[other.length - back - 1] == head + 1
            if fits and desk.spaces_needed[target, back] <= spaces:
                _wait(desk, pack(parent, source, target, count, back))


@inner
def _entry(desk: Any, step: int) -> int:
    """A step's place in the heap: a guess at the promise of what it leads to."""
    parent, source, target, count, back = unpack(step)
    node, steering = desk.nodes[parent], desk.steering
    column, foot = desk.columns[node.position[source]], desk.columns[node.position[target]].foot
    head = column.cards[column.length - count]
    turns = count == column.length and column.hidden > 0
    if back:
        gain = steering.swap
    else:
        if count == column.length:
            gain = steering.turns if turns else steering.empties
        elif count == column.stair:
            gain = steering.whole_stair
        else:
            gain = steering.at_cut if column.cuts >> (head & RANK) & 1 else steering.part_of_run
        gain += (
            steering.in_suit
            if foot == head + 1
            else steering.off_suit
            if foot
            else steering.in_space
        )
    key = _memory_key(desk, step)
    memory = desk.memories[key >> 24 & MEMORIES - 1]
    if memory.key == key and memory.search == desk.searches:
        if turns:
            gain = memory.gain + steering.remembered_turn
        else:
            gain += steering.memory * (memory.gain - gain)
            if not foot:
                gain += steering.remembered_space
    costs = node.debt + steering.space * min(node.empty, 2) + detour(desk, node, source, target)
    return int((node.promise + gain - costs) * 65536) * _STEP + step


@inner
def _memory_key(desk: Any, step: int) -> int:
    parent, source, target, _, _ = unpack(step)
    node = desk.nodes[parent]
    columns = desk.columns[node.position[source]].key * 3 + desk.columns[node.position[target]].key
    return int(columns + (node.empty << 8 | step & 255) * 0x2545F4914F6CDD1D)


@inner
def _wait(desk: Any, step: int) -> None:
    _push(desk, _entry(desk, step))


@inner
def _push(desk: Any, entry: int) -> None:
    at = desk.waiting_count
    desk.waiting_count += 1
    while at and desk.waiting[(at - 1) >> 1] < entry:
        desk.waiting[at] = desk.waiting[(at - 1) >> 1]
        at = (at - 1) >> 1
    desk.waiting[at] = entry


@inner
def _pop(desk: Any) -> int:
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
