"""The sums that the network's layers are made of."""

from typing import Any

from solitarium.solvers.compiling import inner
from solitarium.solvers.spider.coach.vectors import pair_times, plus, row


@inner
def sum_of_rows(matrix: Any, features: Any, start: int, end: int) -> Any:
    """The rows that some features stand for, added up. There must be at least one."""
    rows = row(matrix, features[start])
    for at in range(start + 1, end):
        rows = plus(rows, row(matrix, features[at]))
    return rows


@inner
def through_dense(sums: Any, weights: Any, units: Any) -> Any:
    """Add what the units give through a dense layer of the network as it plays."""
    for pair in range(len(weights)):
        sums = plus(sums, pair_times(units, pair, row(weights, pair)))
    return sums
