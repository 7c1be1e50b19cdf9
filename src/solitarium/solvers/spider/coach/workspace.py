"""The memory that one search works in, and the columns that it has met.

The same columns recur all through a search. So each is stored once, with its share of the
network's work already done, and a position is ten column numbers.
"""

from typing import Any

import numpy as np

from solitarium.games.spider.cards import KING, SETS
from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner, int64
from solitarium.solvers.spider.coach.details import DETAILS, KINDS
from solitarium.solvers.spider.coach.features import (
    DEALS_LEFT,
    DEPTHS,
    POSITION,
    SETS_DONE,
    SUIT,
    SUMMARIES,
    describe_column,
)
from solitarium.solvers.spider.coach.fixed_point import PADDED_OUTPUTS, TABLE_SHIFT
from solitarium.solvers.spider.coach.layers import sum_of_rows
from solitarium.solvers.spider.coach.network import (
    COLUMN_WIDTH,
    DETAIL_WIDTH,
    TABLE_WIDTH,
    TOP_WIDTH,
    Record,
    new_record,
)
from solitarium.solvers.spider.coach.priorities import PRIORITIES
from solitarium.solvers.spider.coach.vectors import (
    narrowed,
    pair_times,
    plus,
    put,
    row,
    where_positive,
)

PACK = SETS * KING
MAX_COLUMNS = 2**15 - 1
MAX_NODES = 2**16
MAX_WAITING = 2**20
MAX_FEATURES = 600
MEMORIES = 2**12
#: The most cards that can show at once: a row, and one under each set that it finishes.
PILE = COLUMNS + SETS

#: Column 0 holds cards on their way to another column. Column 1 is the empty one.
MOVING, EMPTY = 0, 1

_COLUMN_SLOTS = 2**15
_KEYS = np.random.RandomState(0).randint(-(2**63), 2**63, (PACK, 4 * SUIT), np.int64)
_HIDDEN_KEYS = _KEYS[:, 0].copy()  # no card is number 0

_COLUMN = np.dtype(
    [
        ("key", np.int64),
        # Sets of cards: all that are face up, those that lie on the next of their suit, the run at
        # the foot, the runs near it, and the highest and lowest cards of those.
        *((name, np.int64) for name in ("seen", "links", "top", "near", "heads", "tails")),
        # The ranks that must be at other feet to clear it, without and with an empty column.
        *((name, np.int16) for name in ("needs", "needs_spaced", "disorder")),
        # ``foot`` and ``head`` are the ends of the run that can move. It is ``loose`` unless it
        # lies on the next rank.
        *((name, np.int8) for name in ("length", "hidden", "run", "foot", "head", "loose")),
        # How many cards are in order at the foot, and the ranks in them that lie on another suit.
        *((name, np.int16) for name in ("stair", "cuts")),
        # How many stairs it has, and the highest card, lowest card and runs of the first few.
        ("stairs", np.int8),
        *((name, np.int8, (DEPTHS,)) for name in ("stair_heads", "stair_tails", "stair_runs")),
        ("astray", np.int16),  # how many of its cards do not lie as ``wanted`` has them
        ("cards", np.int8, (PACK,)),
        *((name, np.int64, (SUMMARIES,)) for name in ("counts", "sets")),
    ],
    align=True,
)
_NODE = np.dtype(
    [
        ("key", np.int64),
        *((name, np.int32) for name in ("slot", "parent")),
        # The network's two outputs for a stop, their blend, and the blend that guides the search.
        *((name, np.float32) for name in ("win", "progress", "value", "promise")),
        # The best promise on the path here, and what the path owes for staying below it.
        *((name, np.float32) for name in ("record", "debt")),
        ("cost", np.float32),  # of the path's moves, once the search is over
        # The path in steps and in moves, and its last step. One may wander through every node.
        *((name, np.int32) for name in ("depth", "length")),
        *((name, np.int8) for name in ("source", "target", "count", "back")),
        *((name, np.int8) for name in ("empty", "bars_deal", "turning")),
        ("position", np.int16, (POSITION,)),
    ],
    align=True,
)
_MEMORY = np.dtype([("search", np.int64), ("key", np.int32), ("gain", np.float32)], align=True)
_WORKSPACE = np.dtype(
    [
        ("shares", np.int16, (MAX_COLUMNS, TABLE_WIDTH)),
        ("unseen_share", np.int16, (TABLE_WIDTH,)),
        ("column_layer", np.int16, (COLUMN_WIDTH,)),
        ("table_layer", np.int16, (TABLE_WIDTH,)),
        ("detail_layer", np.int16, (KINDS, DETAIL_WIDTH)),
        ("top_layer", np.int16, (TOP_WIDTH,)),
        ("no_details", np.int16, (DETAIL_WIDTH,)),
        ("outputs", np.int32, (PADDED_OUTPUTS,)),
        ("columns", _COLUMN, (MAX_COLUMNS,)),
        ("whole", _COLUMN),  # the counts and sets of a position's ten columns together
        ("unseen", np.int32, (4 * SUIT,)),
        ("unseen_ranks", np.int32, (SUIT,)),
        *((name, np.int64) for name in ("unseen_count", "suits", "random", "searches")),
        *((name, np.int64) for name in ("column_count", "node_count", "waiting_count", "slots")),
        ("memory_count", np.int64),
        # Whether new columns get their share of the network's work, and if not, how many have been
        # given their distance from a goal.
        ("weighs", np.bool_),
        ("measured", np.int64),
        ("features", np.int16, (MAX_FEATURES,)),
        ("details", np.int16, (DETAILS,)),
        ("move_cost", np.float32),
        ("pile", np.int8, (PILE,)),
        # A guided search is drawn to a position that is known, and to short paths. For each card,
        # ``wanted`` has the set of those that should lie on it. Entry 0 is for a column's first.
        ("guided", np.bool_),
        ("wanted", np.int64, (4 * SUIT,)),
        *((name, np.int16, (POSITION,)) for name in ("start", "case", "rival")),
        ("priorities", np.dtype([(name, np.float32) for name in PRIORITIES])),
        ("memories", _MEMORY, (MEMORIES,)),
        *((name, np.int64, (SUIT,)) for name in ("by_rank", "supply", "demand", "likelihoods")),
        ("column_slots", np.int16, (_COLUMN_SLOTS,)),
        ("nodes", _NODE, (MAX_NODES,)),
        ("node_slots", np.int32, (4 * MAX_NODES,)),
        ("waiting", np.int64, (MAX_WAITING,)),
    ],
    align=True,
)


def new_workspace() -> Record:
    work = new_record(_WORKSPACE)
    work["priorities"] = tuple(PRIORITIES.values())
    work["weighs"] = True
    return work


@inner
def clear_columns(work: Any, network: Any) -> None:
    """Forget every column but the empty one."""
    empty = work.columns[EMPTY]
    empty.key, empty.length, empty.hidden = _HIDDEN_KEYS[0], 0, 0
    work.column_count = EMPTY
    _store(work, network)


@inner
def rebuilt(
    work: Any, network: Any, number: int, hidden: int, keep: int, donor: int, count: int
) -> int:
    """The number of the column that has ``hidden`` cards face down, then the first ``keep``
    face-up cards of column ``number``, then the last ``count`` of column ``donor``."""
    if hidden + keep + count == 0:
        return EMPTY  # any other column may be stored twice, if it loses its slot
    old, giver = work.columns[number], work.columns[donor]
    key = old.key ^ _HIDDEN_KEYS[old.hidden] ^ _HIDDEN_KEYS[hidden]
    for at in range(keep, old.length):
        key ^= _KEYS[at, old.cards[at]]
    for at in range(count):
        key ^= _KEYS[keep + at, giver.cards[giver.length - count + at]]
    known = work.column_slots[key & _COLUMN_SLOTS - 1]
    if MOVING < known < work.column_count and work.columns[known].key == key:
        return int(known)
    new = work.columns[work.column_count]
    new.key, new.length, new.hidden = key, keep + count, hidden
    for at in range(keep):
        new.cards[at] = old.cards[at]
    for at in range(count):
        new.cards[keep + at] = giver.cards[giver.length - count + at]
    return _store(work, network)


@inner
def _store(work: Any, network: Any) -> int:
    number: int = work.column_count
    work.column_count += 1
    column = work.columns[number]
    work.column_slots[column.key & _COLUMN_SLOTS - 1] = number
    end = describe_column(column, work.features, int64(0))
    if not work.weighs:
        return number
    column.astray = under = int64(0)
    for at in range(column.length * work.guided):
        card = int64(column.cards[at])
        column.astray += under != card + 1 and not work.wanted[under] >> card & 1
        under = card
    layer = sum_of_rows(network.column_rows, work.features, int64(0), end)
    put(work.column_layer, 0, where_positive(layer, layer))
    units, active = work.column_layer, 0
    for pair in range(COLUMN_WIDTH // 2):  # about half are two zeros
        work.features[active] = pair
        active += (units[2 * pair] | units[2 * pair + 1]) > 0
    share = row(network.table_bias, 0)
    for at in range(active):
        pair = work.features[at]
        share = plus(share, pair_times(units, pair, row(network.column_to_table, pair)))
    put(work.shares, number, narrowed(share, TABLE_SHIFT))
    return number


@inner
def lay(
    work: Any, network: Any, position: Any, place: int, lifted: int, donor: int, count: int
) -> None:
    """Lift cards off a place, lay the last of column ``donor`` there, and take away any set."""
    number = int64(position[place])
    hidden, length = int64(work.columns[number].hidden), work.columns[number].length
    number = rebuilt(work, network, number, hidden, length - lifted, donor, count)
    new = work.columns[number]
    if new.run == KING:
        number = rebuilt(work, network, number, hidden, new.length - KING, donor, int64(0))
        position[SETS_DONE] += 1
    position[place] = number


@inner
def is_turning(column: Any) -> bool:
    """Whether a face-down card lies at the foot, about to turn."""
    return bool(column.length == 0 and column.hidden > 0)


@inner
def reveal(work: Any, network: Any, position: Any, deals: bool, pile: Any) -> None:
    """Deal a row from the pile if asked to, and turn what must turn."""
    position[DEALS_LEFT] -= deals
    drawn = 0
    for place in range(COLUMNS):
        if deals:
            _draw(work, pile[drawn])
            drawn += 1
            lay(work, network, position, place, int64(0), int64(MOVING), int64(1))
        column = work.columns[position[place]]
        if is_turning(column):
            _draw(work, pile[drawn])
            drawn += 1
            position[place] = new_column(work, network, column.hidden - 1)


@inner
def new_column(work: Any, network: Any, hidden: int) -> int:
    """The number of the column that has the moving cards on so many face-down ones."""
    count = int64(work.columns[MOVING].length)
    return rebuilt(work, network, int64(EMPTY), hidden, int64(0), int64(MOVING), count)


@inner
def _draw(work: Any, card: int) -> None:
    work.unseen[card] -= 1
    work.columns[MOVING].cards[0], work.columns[MOVING].length = card, 1
