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
from solitarium.solvers.spider.coach.network import (
    DETAIL_WIDTH,
    OPEN_PROGRESS,
    OPEN_WIN,
    STOP_PROGRESS,
    STOP_WIN,
    TABLE_WIDTH,
)
from solitarium.solvers.spider.coach.vectors import add_scaled, put, row, total, where_positive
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
    share = row(work.zeros, 0)
    for at in range(describe_unseen(work, work.features, int64(0))):
        share += row(network.table_rows, work.features[at])
    put(work.unseen_share, 0, share)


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
    node.win = _output(work, network, int64(STOP_WIN))
    node.progress = _output(work, network, int64(STOP_PROGRESS))
    stop = node.promise = node.win + priorities.progress * node.progress
    if not turning:
        go_on = _output(work, network, int64(OPEN_WIN))
        go_on += priorities.progress * _output(work, network, int64(OPEN_PROGRESS))
        node.promise += priorities.openness * (go_on - stop)
    node.promise -= priorities.astray * astray
    if position[DEALS_LEFT]:
        stops = turning or not node.bars_deal
    else:
        stops = turning or position[SETS_DONE] > work.nodes[0].position[SETS_DONE]
    node.value = WON if position[SETS_DONE] == SETS else stop if stops else NO_STOP


@inner
def _run_network(work: Any, network: Any, position: Any) -> None:
    """Go from the columns' sum, in ``table_layer``, to ``top_layer``."""
    work.first_guess = first_guess(work, position)
    end = describe_table(work, position, work.features, int64(0))
    layer = row(work.unseen_share, 0)
    for place in range(COLUMNS):
        layer += row(work.shares, position[place])
    for at in range(end):
        layer += row(network.table_rows, work.features[at])
    put(work.table_layer, 0, where_positive(layer, layer))
    weights, units = network.table_to_top, work.table_layer
    # Four sums, as each addition must wait for the one before it.
    first = row(network.top_bias, 0)
    second = third = fourth = first - first
    for unit in range(0, TABLE_WIDTH, 4):
        first = add_scaled(first, row(weights, unit), units[unit])
        second = add_scaled(second, row(weights, unit + 1), units[unit + 1])
        third = add_scaled(third, row(weights, unit + 2), units[unit + 2])
        fourth = add_scaled(fourth, row(weights, unit + 3), units[unit + 3])
    describe_details(work, position, work.features)
    weights, units = network.detail_to_top, work.detail_layer
    for kind in range(KINDS):
        pooled = row(units, 0) - row(units, 0)
        start, end, size = groups_of(kind, work.suits)
        for at in range(start, end, size):
            group = row(network.detail_rows, work.features[at])
            for feature in range(at + 1, at + size):
                group += row(network.detail_rows, work.features[feature])
            pooled += where_positive(group, group)
        put(units, 0, pooled)
        for unit in range(0, DETAIL_WIDTH, 4):
            at = kind * DETAIL_WIDTH + unit
            first = add_scaled(first, row(weights, at), units[unit])
            second = add_scaled(second, row(weights, at + 1), units[unit + 1])
            third = add_scaled(third, row(weights, at + 2), units[unit + 2])
            fourth = add_scaled(fourth, row(weights, at + 3), units[unit + 3])
    top = first + second + (third + fourth)
    put(work.top_layer, 0, where_positive(top, top))


@inner
def _output(work: Any, network: Any, output: int) -> Any:
    return work.first_guess + total(row(work.top_layer, 0) * row(network.outputs, output))
