"""What the network makes of a position."""

from typing import Any

import numpy as np

from solitarium.games.spider.cards import SETS
from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner, int64
from solitarium.solvers.spider.coach.details import KINDS, describe_details, groups_of
from solitarium.solvers.spider.coach.features import (
    DEALS_LEFT,
    SETS_DONE,
    describe_table,
    describe_unseen,
)
from solitarium.solvers.spider.coach.fixed_point import OUTPUT_UNIT, TOP_SHIFT
from solitarium.solvers.spider.coach.layers import sum_of_rows, through_dense
from solitarium.solvers.spider.coach.network import (
    OPEN_PROGRESS,
    OPEN_WIN,
    STOP_PROGRESS,
    STOP_WIN,
)
from solitarium.solvers.spider.coach.vectors import narrowed, plus, put, row, where_positive
from solitarium.solvers.spider.coach.workspace import EMPTY, is_turning

#: Values are log-odds. These two stand for a won game, and for a position that is no stop.
WON, NO_STOP = 100.0, -1000.0


@inner
def probability(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds)))


@inner
def disorder(work: Any, position: Any) -> int:
    """The hand-set cost of a position, about 1,500 at the deal."""
    cost = 0
    for place in range(COLUMNS):
        cost += work.columns[position[place]].disorder
    return cost


@inner
def first_guess(work: Any, position: Any) -> float:
    """The log-odds that every output starts from."""
    return (1300 - disorder(work, position)) * 0.004


@inner
def weigh_unseen(work: Any, network: Any) -> None:
    """Do the share of the network's work that is the same all through a search."""
    end = describe_unseen(work, work.features, int64(0))
    put(work.unseen_share, 0, sum_of_rows(network.table_rows, work.features, int64(0), end))


@inner
def judge(work: Any, network: Any, node: Any) -> None:
    """Give a node its value as a stop, and its promise as a place to search from."""
    position, priorities = node.position, work.priorities
    empty = cards = astray = 0
    turning = False
    for place in range(COLUMNS):
        column = work.columns[position[place]]
        empty += position[place] == EMPTY
        cards += column.length + column.hidden
        astray += column.astray
        turning |= is_turning(column)
    node.empty, node.turning = empty, turning
    node.bars_deal = empty > 0 and cards >= COLUMNS
    _run_network(work, network, position)
    guess, outputs = first_guess(work, position), work.outputs
    node.win = guess + outputs[STOP_WIN] * OUTPUT_UNIT
    node.progress = guess + outputs[STOP_PROGRESS] * OUTPUT_UNIT
    stop = node.promise = node.win + priorities.progress * node.progress
    if not turning:
        go_on = guess + outputs[OPEN_WIN] * OUTPUT_UNIT
        go_on += priorities.progress * (guess + outputs[OPEN_PROGRESS] * OUTPUT_UNIT)
        node.promise += priorities.openness * (go_on - stop)
    node.promise -= priorities.astray * astray
    if position[DEALS_LEFT]:
        stops = turning or not node.bars_deal
    else:
        stops = turning or position[SETS_DONE] > work.nodes[0].position[SETS_DONE]
    node.value = WON if position[SETS_DONE] == SETS else stop if stops else NO_STOP


@inner
def _run_network(work: Any, network: Any, position: Any) -> None:
    """Go from the columns' shares to ``outputs``."""
    end = describe_table(work, position, work.features, int64(0))
    describe_details(work, position, work.details)
    layer = plus(
        row(work.unseen_share, 0), sum_of_rows(network.table_rows, work.features, int64(0), end)
    )
    for place in range(COLUMNS):
        layer = plus(layer, row(work.shares, position[place]))
    put(work.table_layer, 0, where_positive(layer, layer))
    for kind in range(KINDS):
        start, end, size = groups_of(kind, work.suits)
        pooled = row(work.no_details, 0)
        for at in range(start, end, size):
            group = sum_of_rows(network.detail_rows, work.details, at, at + size)
            pooled = plus(pooled, where_positive(group, group))
        put(work.detail_layer, kind, pooled)
    sums = through_dense(row(network.top_bias, 0), network.table_to_top, work.table_layer)
    top = narrowed(through_dense(sums, network.detail_to_top, work.detail_layer), TOP_SHIFT)
    put(work.top_layer, 0, where_positive(top, top))
    put(
        work.outputs, 0, through_dense(row(network.output_bias, 0), network.outputs, work.top_layer)
    )
