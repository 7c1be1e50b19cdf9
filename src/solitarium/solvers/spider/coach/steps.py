"""The steps that a search may take from a node, waiting in the order of their promise.

A step stands for several moves. It carries any part of a column's *stair*, the cards in order at
its foot whatever their suits, where empty columns and spare feet allow that. Or it swaps the ends
of two stairs. So the search never wades through the positions in between.
"""

from typing import Any

from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner, int64, lean_kernel
from solitarium.solvers.spider.coach.features import DEALS_LEFT, RANK, SETS_DONE
from solitarium.solvers.spider.coach.vectors import count_bits
from solitarium.solvers.spider.coach.workspace import MAX_NODES

NOWHERE = -1

STEP = 2**32  # a heap entry is its priority times this, plus its step


@inner
def pack(parent: int, source: int, target: int, count: int, back: int) -> int:
    """A step as one number. ``back`` cards go the other way, in a swap. Early nodes sort high."""
    return (MAX_NODES - 1 - parent) << 16 | source << 12 | target << 8 | count << 4 | back


@inner
def unpack(step: int) -> tuple[int, int, int, int, int]:
    return MAX_NODES - 1 - (step >> 16), step >> 12 & 15, step >> 8 & 15, step >> 4 & 15, step & 15


@inner
def offer_steps(work: Any, parent: int) -> None:
    """Put a node's steps in the heap."""
    node = work.nodes[parent]
    position, first = node.position, work.waiting_count
    feet = _index_feet(work, position)
    # Cards that have just been carried could have gone anywhere else at once.
    carried = 0
    if parent and not node.back:
        same_sets = position[SETS_DONE] == work.nodes[node.parent].position[SETS_DONE]
        carried = node.count * same_sets
    for source in range(COLUMNS):
        column = work.columns[position[source]]
        foot = column.foot & RANK
        # The ranks in its stair at which a step may lift it.
        ranks = feet >> 1
        if node.empty:
            ranks |= column.cuts | 1 << foot | 1 << foot + column.stair >> 1
        ranks &= (1 << column.stair) - 1 << foot
        while ranks:
            rank = count_bits((ranks & -ranks) - 1)
            ranks &= ranks - 1
            count = rank - foot + 1
            needed = _spaces_needed(column, count, feet)
            if needed > node.empty:
                break
            if source == node.target and count == carried:
                continue
            targets = work.by_rank[rank + 1]
            parts = count == column.stair or column.cuts >> rank & 1
            if (
                needed < node.empty
                and (parts or (count == 1 and position[DEALS_LEFT] > 0))
                and (column.hidden or count < column.length)
            ):
                targets |= work.by_rank[0] & -work.by_rank[0]
            while targets:
                target = count_bits((targets & -targets) - 1)
                targets &= targets - 1
                _wait(work, pack(parent, source, target, count, int64(0)))
            # In a swap they wait aside, on a foot or else in an empty column.
            spaces = node.empty - (work.by_rank[rank + 1] == 0)
            if column.cuts >> rank & 1 and needed <= spaces:
                _offer_swaps(work, parent, source, count, feet, spaces)
    # In three passes, so that the processor need not wait for one step's entry to begin the next.
    end, work.waiting_count = work.waiting_count, first
    for at in range(first, end):
        work.waiting[at] = _entry(work, work.waiting[at])
    for at in range(first, end):
        push(work, work.waiting[at])


@inner
def next_step(work: Any) -> int:
    """The most promising step, by all that the search has learned since it was offered."""
    while True:
        entry = pop(work)
        now = _entry(work, entry & STEP - 1)
        if now >= entry or not work.waiting_count or now > work.waiting[0]:
            return entry & STEP - 1
        push(work, now)


@inner
def remember(work: Any, step: int, gain: float) -> None:
    """Note what a step gained. It will gain much the same while its two columns are unchanged."""
    key = _memory_key(work, step)
    memory = work.memories[key >> 24 & work.memory_count - 1]
    memory.key, memory.search, memory.gain = key >> 32, work.searches, gain


@inner
def detour(work: Any, node: Any, source: int, target: int) -> Any:
    """What a step costs for not following up the one before, unless that was a gain in itself."""
    if node.debt == 0:
        return node.debt
    if target == node.source:
        return work.priorities.onto_source
    if source == node.source:
        return work.priorities.same_source
    if target == node.target:
        return work.priorities.same_target
    if source == node.target:
        return work.priorities.off_target
    return work.priorities.unrelated


@inner
def moves_in(work: Any, position: Any, source: int, target: int, count: int, back: int) -> int:
    """About how many single moves a step stands for. In a swap, the first cards go twice."""
    moves = _moves_to_carry(work.columns[position[source]], count)
    if back:
        moves += moves + _moves_to_carry(work.columns[position[target]], back)
    return moves


@inner
def cost_of_moves(work: Any, length: int) -> Any:
    priorities = work.priorities
    return work.move_cost * length + priorities.long_move * max(length - priorities.long_line, 0)


@lean_kernel
def price_nodes(work: Any) -> None:
    """Give each node of the last search the cost of its moves."""
    for node in work.nodes[: work.node_count]:
        node.cost = cost_of_moves(work, node.length)


@inner
def _moves_to_carry(column: Any, count: int) -> int:
    """Each run but the highest goes aside and comes back."""
    return int(2 * count_bits(column.cuts & (1 << (column.foot & RANK) + count - 1) - 1) + 1)


@inner
def _index_feet(work: Any, position: Any) -> int:
    """Note the places that have a foot of each rank, and return the set of those ranks."""
    work.by_rank[:] = 0
    feet = 0
    for place in range(COLUMNS):
        rank = work.columns[position[place]].foot & RANK
        work.by_rank[rank] |= 1 << place
        feet |= 1 << rank
    return feet


@inner
def _spaces_needed(column: Any, count: int, feet: int) -> int:
    """How many empty columns it takes to carry so many cards of a stair.

    With n of them, 2**n runs can be carried. The count starts again above any card that can wait
    on a spare foot.
    """
    foot, runs, spaces = column.foot & RANK, 1, 0
    for rank in range(foot + column.run, foot + count):
        runs = 1 if feet >> rank & 1 else runs + (column.cuts >> rank - 1 & 1)
        spaces += runs > 1 << spaces
    return spaces


@inner
def _offer_swaps(work: Any, parent: int, source: int, count: int, feet: int, spaces: int) -> None:
    """Offer the swaps that bring these cards into suit, with so many empty columns to spare."""
    node = work.nodes[parent]
    column = work.columns[node.position[source]]
    head = column.cards[column.length - count]
    rank = head & RANK
    for target in range(COLUMNS):
        other = work.columns[node.position[target]]
        if target != source and other.cuts >> rank & 1:
            back = rank - (other.foot & RANK) + 1
            fits = other.cards[other.length - back - 1] == head + 1
            if fits and _spaces_needed(other, back, feet) <= spaces:
                _wait(work, pack(parent, source, target, count, back))


@inner
def _entry(work: Any, step: int) -> int:
    """A step's place in the heap: a guess at the promise of what it leads to."""
    parent, source, target, count, back = unpack(step)
    node, priorities = work.nodes[parent], work.priorities
    column, foot = work.columns[node.position[source]], work.columns[node.position[target]].foot
    head = column.cards[column.length - count]
    turns = count == column.length and column.hidden > 0
    if back:
        gain = priorities.swap
    else:
        if count == column.length:
            gain = priorities.turns if turns else priorities.empties
        elif count == column.stair:
            gain = priorities.whole_stair
        else:
            gain = priorities.at_cut if column.cuts >> (head & RANK) & 1 else priorities.part_of_run
        gain += (
            priorities.in_suit
            if foot == head + 1
            else priorities.off_suit
            if foot
            else priorities.in_space
        )
    key = _memory_key(work, step)
    memory = work.memories[key >> 24 & work.memory_count - 1]
    # A product, as a branch here is one that the processor cannot predict.
    known = (memory.key == key >> 32) & (memory.search == work.searches)
    change = memory.gain - gain
    if turns:
        gain += known * (change + priorities.remembered_turn)
    else:
        gain += known * (priorities.memory * change + priorities.remembered_space * (not foot))
    costs = node.debt + priorities.space * min(node.empty, 2) + detour(work, node, source, target)
    if work.guided:
        length = node.length + moves_in(work, node.position, source, target, count, back)
        costs += priorities.thrift * work.move_cost * length + priorities.guided_move * length
        costs += priorities.astray * (foot != head + 1 and not work.wanted[foot] >> head & 1) / 2
    return int((node.promise + gain - costs) * 65536) * STEP + step


@inner
def _memory_key(work: Any, step: int) -> int:
    parent, source, target, _, _ = unpack(step)
    node = work.nodes[parent]
    columns = work.columns[node.position[source]].key * 3 + work.columns[node.position[target]].key
    return int(columns + (node.empty << 8 | step & 255) * 0x2545F4914F6CDD1D)


@inner
def _wait(work: Any, step: int) -> None:
    work.waiting[work.waiting_count] = step
    work.waiting_count += 1


@inner
def push(work: Any, entry: int) -> None:
    at = work.waiting_count
    work.waiting_count += 1
    while at and work.waiting[(at - 1) >> 1] < entry:
        work.waiting[at] = work.waiting[(at - 1) >> 1]
        at = (at - 1) >> 1
    work.waiting[at] = entry


@inner
def pop(work: Any) -> int:
    heap = work.waiting
    work.waiting_count -= 1
    first, last, at = heap[0], heap[work.waiting_count], 0
    while 2 * at + 1 < work.waiting_count:
        child = 2 * at + 1
        child += child + 1 < work.waiting_count and heap[child + 1] > heap[child]
        if heap[child] <= last:
            break
        heap[at], at = heap[child], child
    heap[at] = last
    return int(first)
