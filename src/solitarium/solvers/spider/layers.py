"""The compiled steps of the beam search: from layer to layer, and from stage to stage.

The deals part a game into stages. A stage starts from some *roots*, and each layer keeps the
cheapest new positions one move on from the last. The best of all that it met are dealt on.
"""

import numpy as np

from solitarium.games.spider.cards import KING
from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner, int64, lean_kernel, uint8
from solitarium.solvers.spider.board import (
    CARD,
    DEALING,
    FACE_DOWN,
    FELT,
    RANK,
    Array,
    Record,
    deal,
    play,
)
from solitarium.solvers.spider.children import (
    BUCKETS,
    END,
    MOST_CHILDREN,
    add,
    clear,
    expand,
    uncovered,
)
from solitarium.solvers.spider.costs import link

RUNNING, WON, FAILED = range(3)

_MOST_LAYERS = 120  # in a stage, or twice that in the last: a plateau can be endless
_CANNOT_DEAL = 32_000
_KEYS = np.random.default_rng(0).integers(0, 2**64, 256 + COLUMNS + 6, np.uint64)

#: How each position that was kept was reached, and how good it is to deal on.
STEP = np.dtype([("parent", "u4"), ("move", "u2"), ("score", "i2")])

BEAM = np.dtype(
    [
        ("mask", "i8"),  # of the level's suits
        ("width", "i8"),
        ("kin", "i8"),  # how many positions of one family a layer may keep
        ("thorough", "i8"),  # whether to try every move into every empty column
        ("limit", "i8"),  # the most moves that a line may have
        ("deals", "i8"),  # left in the stock
        ("layer", "i8"),  # in this stage, or -1 before it opens
        ("first", "i8"),  # the stage's first step in the trail
        ("start", "i8"),  # the layer's first step
        ("size", "i8"),  # of the layer
        ("best", "i8"),  # the stage's lowest cost
        ("stale", "i8"),  # layers since that was reached
        ("filling", "i8"),  # whether all that is left is to fill the empty columns and deal
        ("children", "i8"),
        ("lowest_cost", "i8"),  # that of the first bucket
        ("buckets", "i4", BUCKETS),
        ("keys", "u8", 256),  # by a byte of a board's ``under``; twins have the same
        ("family_keys", "u4", 256),
        ("column_keys", "u8", COLUMNS),
        ("foot_costs", "i2", (COLUMNS, 128)),
        ("deal_costs", "i2", (COLUMNS, 128)),
        ("path", "u2", 8 * _MOST_LAYERS),
    ],
    align=True,
)


@lean_kernel
def advance(
    beams: Array,
    stages: Array,
    stock: Array,
    boards: Array,
    children: Array,
    trail: Array,
    seen: Array,
    census: Array,
    steps: int,
) -> tuple[int, int]:
    """Search on for about that many steps. Returns the state, and the length of ``path`` if won.

    ``boards`` has three rows: the even layers, the odd layers and the stage's roots.
    """
    beam = beams[0]
    until = beam.start + steps
    while beam.start < until:
        costs = stages[beam.deals]
        if beam.layer < 0:
            _open_stage(beam, costs, stock, boards[0], boards[2], trail, seen)
        else:
            layer, after = boards[beam.layer & 1], boards[~beam.layer & 1]
            _expand_layer(beam, costs, layer, children)
            _keep_cheapest(beam, costs, layer, after, children, trail, seen, census)
        layer = boards[beam.layer & 1]
        if beam.deals == 0:
            for at in range(beam.size):
                if layer[at].cards == 0:
                    return WON, _trace(beam, trail, beam.start + at, False)[1]
            if beam.size == 0 or beam.stale >= costs.patience or beam.layer > 2 * _MOST_LAYERS:
                return FAILED, 0
        elif beam.size == 0:
            _close_stage(beam, costs, stock, boards[0], boards[2], children, trail)
        elif beam.stale >= costs.patience or beam.layer > _MOST_LAYERS:
            beam.filling = True
    return RUNNING, 0


@inner
def _open_stage(
    beam: Record, costs: Record, stock: Array, layer: Array, roots: Array, trail: Array, seen: Array
) -> None:
    for under in range(256):
        beam.keys[under] = _KEYS[under & (beam.mask | RANK | FACE_DOWN)]
        beam.family_keys[under] = _KEYS[under & RANK]
    for column in range(COLUMNS):
        beam.column_keys[column] = _KEYS[256 + column] if beam.deals else 0
        coming = stock[len(stock) - beam.deals * COLUMNS + column] if beam.deals else FELT
        for foot in range(128):
            ahead, exposed = link(costs, foot, coming, beam.mask), costs.exposed[foot & RANK]
            ahead *= beam.deals > 0
            beam.foot_costs[column, foot] = (ahead * costs.foresight >> 6) + exposed
            beam.deal_costs[column, foot] = (ahead * costs.hindsight >> 6) - exposed
    for at in range(beam.size):
        _appraise(beam, costs, layer[at])
        _is_new(seen, layer[at].key)
        trail[beam.start + at].score = _score(beam, layer[at])
        roots[at] = layer[at]
    beam.first, beam.layer, beam.filling = beam.start, 0, False
    beam.best, beam.stale = _CANNOT_DEAL, 0


@inner
def _appraise(beam: Record, costs: Record, board: Record) -> None:
    """Work out from the cards what later moves only update: the cost, the family and the key."""
    cost = board.moves * costs.move - (board.cards + beam.deals * COLUMNS) // KING * costs.set
    family, key = 0, _KEYS[256 + COLUMNS + beam.deals]
    for column in range(COLUMNS):
        card = board.foot[column]
        cost += beam.foot_costs[column, card] + costs.load[board.load[column]]
        family += beam.family_keys[card]
        key += beam.keys[card] * beam.column_keys[column]
        while card != FELT:
            under = board.under[card]
            cost += link(costs, under, card, beam.mask) + costs.face_down[under]
            key += beam.keys[under] * _as_upper(beam.keys[card])
            card = uint8(under & CARD)
    board.cost, board.family, board.key = cost, family, key


@inner
def _expand_layer(beam: Record, costs: Record, layer: Array, children: Array) -> None:
    clear(beam, layer[0].cost - BUCKETS // 3)
    for parent in range(beam.size):
        if layer[parent].moves < beam.limit and beam.children + MOST_CHILDREN <= len(children):
            expand(beam, costs, layer[parent], children, parent)


@inner
def _keep_cheapest(
    beam: Record,
    costs: Record,
    layer: Array,
    after: Array,
    children: Array,
    trail: Array,
    seen: Array,
    census: Array,
) -> None:
    """Build the next layer.

    A move that can be taken back leaves the same ranks at the feet. Left alone, a layer fills with
    such variations on one position, so it may keep only a few of each *family*.
    """
    for slot in range(len(census)):
        census[slot] = 0
    size, start = 0, beam.start + beam.size
    width = min(max(beam.width * costs.width >> 6, 1), len(after), len(trail) - start)
    for bucket in range(BUCKETS):
        at = beam.buckets[bucket]
        while at != END and size < width:
            child = children[np.uint32(at)]
            at = child.next
            family = _slot(child.family, census)
            if census[family] == beam.kin:
                continue
            key = _key_after(beam, layer[child.parent], child.move)
            if _is_new(seen, key):
                census[family] += 1
                after[size] = layer[child.parent]
                board, step = after[size], trail[start + size]
                play(board, child.move & 0xFFF, beam.mask)
                board.cost, board.family, board.key = child.cost, child.family, key
                step.parent, step.move = beam.start + child.parent, child.move
                step.score = _score(beam, board)
                size += 1
        if size == width:
            break
    beam.start, beam.size = start, size
    beam.layer += 1
    beam.stale += 1
    if size and after[0].cost < beam.best:
        beam.best, beam.stale = after[0].cost, 0


@inner
def _close_stage(
    beam: Record,
    costs: Record,
    stock: Array,
    layer: Array,
    roots: Array,
    children: Array,
    trail: Array,
) -> None:
    """Rebuild the stage's best positions from its roots, and deal on them."""
    best = _CANNOT_DEAL
    for step in range(beam.first, beam.start):
        best = min(best, trail[step].score)
    clear(beam, best)
    for step in range(beam.start - 1, beam.first - 1, -1):
        score = int64(trail[step].score)
        if score < min(best + BUCKETS, _CANNOT_DEAL) and beam.children < len(children):
            add(beam, children, score).parent = step
    row = stock[len(stock) - beam.deals * COLUMNS :]
    width = min(max(beam.width * costs.roots >> 6, 1), len(layer), len(trail) - beam.start)
    for bucket in range(BUCKETS):
        at = beam.buckets[bucket]
        while at != END and beam.size < width:
            chosen, at = int64(children[at].parent), children[at].next
            root, length = _trace(beam, trail, chosen, True)
            layer[beam.size] = roots[root - beam.first]
            for back in range(length - 1, -1, -1):
                play(layer[beam.size], beam.path[back] & 0xFFF, beam.mask)
            deal(layer[beam.size], row, beam.mask)
            trail[beam.start + beam.size].parent = chosen
            trail[beam.start + beam.size].move = DEALING
            beam.size += 1
    beam.deals -= 1
    beam.layer = -1


@inner
def _trace(beam: Record, trail: Array, step: int, to_deal: bool) -> tuple[int, int]:
    """Put in ``path``, last first, the moves that led to a step from the start or the last deal.

    Returns the step that they start from, and their number.
    """
    length = 0
    while step and not (to_deal and trail[step].move == DEALING):
        beam.path[length] = trail[step].move
        step, length = trail[step].parent, length + 1
    return step, length


@inner
def _score(beam: Record, board: Record) -> int:
    """How good a position is to deal on."""
    score, has_empty = board.cost, False
    for column in range(COLUMNS):
        score += beam.deal_costs[column, board.foot[column]]
        has_empty |= board.foot[column] == FELT
    return _CANNOT_DEAL if has_empty and board.cards >= COLUMNS else score


@inner
def _key_after(beam: Record, board: Record, move: int) -> np.uint64:
    """The key is a sum over the links and the feet. Two positions may share one: no proof here."""
    source, target, keys = move & 15, move >> 4 & 15, beam.keys
    foot, onto = board.foot[source], board.foot[target]
    card = (foot + (move >> 8) - 1) & CARD
    left = uncovered(board, source, card)
    key = board.key + (keys[onto] - keys[left]) * _as_upper(keys[card])
    key += (keys[left & CARD] - keys[foot]) * beam.column_keys[source]
    key += (keys[foot] - keys[onto]) * beam.column_keys[target]
    return np.uint64(key)


@inner
def _as_upper(key: np.uint64) -> np.uint64:
    """A card's key when it lies on another, so that a link differs from its reverse."""
    upper: np.uint64 = key >> np.uint64(7)
    return upper


@inner
def _is_new(seen: Array, key: np.uint64) -> bool:
    """Note a key. It takes the place of any other in its slot, so the table never fills."""
    slot, tag = _slot(np.uint32(key >> np.uint64(32)), seen), np.uint32(key)
    is_new: bool = seen[slot] != tag
    seen[slot] = tag
    return is_new


@inner
def _slot(hashed: np.uint32, table: Array) -> np.uint64:
    return np.uint64(hashed) * np.uint64(len(table)) >> np.uint64(32)
