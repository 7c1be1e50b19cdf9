"""Fitting the network to lessons, by Adam on the cross-entropy of its outputs.

What decides a move is how two stops differ. A lesson's two stops met the same cards, so the error
in their difference has a tenth of the variance of either's own, and counts for far more.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import inner, int64, lean_kernel
from solitarium.solvers.spider.coach.boards import read_unjudged
from solitarium.solvers.spider.coach.details import (
    DETAILS,
    GROUPS,
    KINDS,
    describe_details,
    groups_of,
)
from solitarium.solvers.spider.coach.evaluation import first_guess
from solitarium.solvers.spider.coach.features import (
    describe_column,
    describe_table,
    describe_unseen,
)
from solitarium.solvers.spider.coach.layers import sum_of_rows
from solitarium.solvers.spider.coach.network import (
    COLUMN_WIDTH,
    DETAIL_WIDTH,
    LAYERS,
    NETWORK,
    OPEN_WIN,
    OUTPUTS,
    TABLE_WIDTH,
    Record,
    new_record,
)
from solitarium.solvers.spider.coach.selfplay import CHOSEN, ON_THE_WAY, POSITIONS, RIVAL
from solitarium.solvers.spider.coach.vectors import plus, put, row, where_positive
from solitarium.solvers.spider.coach.workspace import MAX_FEATURES, new_workspace

BATCH = 1024  # lessons in a step
PART = 64  # lessons worked through at once, which fit the processor's cache
#: The weight of the error in two stops' difference, against each one's own.
DIFFERENCE = 5.0

_WEIGHTS = np.array([[1], [1], [0.5]], np.float32)
_AT_ONCE = PART * POSITIONS
#: Each layer's share of the rate of learning, roughly as large as its weights are.
_SHARES = {"detail_rows": 4.0, "detail_to_top": 1.0, "outputs": 0.5, "table_to_top": 0.5}
_USUAL_SHARE = 0.25
_DECAY = 0.03

DESCRIPTION = np.dtype(
    [
        ("first_guess", np.float32),
        ("suits", np.int16),
        ("ends", np.int16, (COLUMNS + 1,)),  # of each column's features, then of the table's
        ("details", np.int16, (DETAILS,)),
        ("features", np.int16, (MAX_FEATURES,)),
    ],
    align=True,
)
_SUMS = np.dtype(
    [
        ("columns", np.float32, (_AT_ONCE * COLUMNS, COLUMN_WIDTH)),
        ("pooled", np.float32, (_AT_ONCE, COLUMN_WIDTH)),
        ("table", np.float32, (_AT_ONCE, TABLE_WIDTH)),
        ("groups", np.float32, (_AT_ONCE * GROUPS, DETAIL_WIDTH)),
        ("details", np.float32, (_AT_ONCE * KINDS, DETAIL_WIDTH)),
    ]
)
#: The rows of a learner's state. ``AVERAGE`` follows ``WEIGHTS`` slowly, and is the one that plays.
WEIGHTS, AVERAGE, MOMENTUM, VARIANCE = range(4)
STATE = np.dtype((np.float32, (4, NETWORK.itemsize // 4)))


class Learner:
    """A network in training."""

    def __init__(self, state: NDArray[np.float32]) -> None:
        self.state = new_record(np.dtype([("rows", STATE)]))["rows"][0]
        self.state[:] = state
        self._gradient = new_record(NETWORK)
        self._sums = new_record(_SUMS)[0]
        self._work = new_workspace()[0]
        self._shares = new_record(NETWORK)
        for layer in LAYERS:
            self._shares[layer] = _SHARES.get(layer, _USUAL_SHARE)

    @classmethod
    def of(cls, network: Record) -> "Learner":
        """A learner that starts from these weights."""
        state = np.zeros(STATE.shape, np.float32)
        state[WEIGHTS] = state[AVERAGE] = network.view(np.float32)
        state[VARIANCE] = 1e-7
        return cls(state)

    @property
    def network(self) -> Record:
        """The weights to play with."""
        average: Record = self.state[AVERAGE].view(NETWORK)
        return average

    def learn(self, lessons: NDArray[Any], rate: float, averaged: int) -> None:
        """Take one step towards some lessons. The weights that play average about so many."""
        slopes, shares = self.gradient(lessons).view(np.float32), self._shares.view(np.float32)
        _adam(self.state, slopes, shares, np.float32(rate), np.float32(1 / averaged))

    def described(self, lessons: NDArray[Any]) -> NDArray[Any]:
        """The features of each position of each lesson."""
        described = np.empty(len(lessons) * POSITIONS, DESCRIPTION)
        _describe(self._work, lessons, described)
        return described

    def gradient(self, lessons: NDArray[Any]) -> Record:
        """The gradient of the loss on some lessons, a multiple of ``PART``."""
        weights, slope, sums = self.state[WEIGHTS].view(NETWORK)[0], self._gradient[0], self._sums
        pooled, details = sums["pooled"], sums["details"].reshape(_AT_ONCE, -1)
        for part in lessons.reshape(-1, PART):
            described = self.described(part)
            _gather(weights, described, sums)
            table = np.maximum(sums["table"] + pooled @ weights["column_to_table"], 0)
            top = table @ weights["table_to_top"] + details @ weights["detail_to_top"]
            top = np.maximum(top + weights["top_bias"], 0)
            odds = top @ weights["outputs"].T + described["first_guess"][:, None]
            errors = output_errors(odds, part) / len(lessons)
            slope["outputs"] += errors.T @ top
            errors = errors @ weights["outputs"] * (top > 0)
            slope["top_bias"] += errors.sum(axis=0)
            slope["table_to_top"] += table.T @ errors
            slope["detail_to_top"] += details.T @ errors
            np.matmul(errors, weights["detail_to_top"].T, out=details)
            np.multiply(errors @ weights["table_to_top"].T, table > 0, out=sums["table"])
            slope["column_to_table"] += pooled.T @ sums["table"]
            np.matmul(sums["table"], weights["column_to_table"].T, out=pooled)
            _scatter(slope, described, sums)
        return self._gradient


def output_errors(odds: NDArray[np.float32], lessons: NDArray[Any]) -> NDArray[np.float32]:
    """The slope of the loss at each output."""
    errors: NDArray[np.float32] = (1 + np.tanh(odds / 2)).reshape(PART, POSITIONS, OUTPUTS) / 2
    errors -= np.tile(lessons["targets"], 2)
    errors[:, :ON_THE_WAY, OPEN_WIN:] = errors[:, ON_THE_WAY, :OPEN_WIN] = 0
    errors *= lessons["taught"][:, :, None] * _WEIGHTS
    paired = (lessons["taught"][:, RIVAL] > 0) & (lessons["deals"][:, 0] == lessons["deals"][:, 1])
    apart = DIFFERENCE * paired[:, None] * (errors[:, CHOSEN] - errors[:, RIVAL])
    # A rival is often passed over because it is underrated, so it sets no level of its own.
    errors[:, RIVAL] *= ~paired[:, None]
    errors[:, CHOSEN] += apart
    errors[:, RIVAL] -= apart
    return errors.reshape(-1, OUTPUTS)


@lean_kernel
def _describe(work: Any, lessons: Any, described: Any) -> None:
    position = work.start
    for item, out in enumerate(described):
        read_unjudged(work, lessons[item // POSITIONS].boards[item % POSITIONS])
        at = int64(0)
        for place in range(COLUMNS):
            at = out.ends[place] = describe_column(work.columns[place], out.features, at)
        at = describe_unseen(work, out.features, at)
        out.ends[COLUMNS] = describe_table(work, position, out.features, at)
        describe_details(work, position, out.details)
        out.first_guess, out.suits = first_guess(work, position), work.suits


@lean_kernel
def _gather(network: Any, described: Any, sums: Any) -> None:
    """Sum the rows of each position's features."""
    sums.pooled[:] = 0
    sums.details[:] = 0
    for item, position in enumerate(described):
        start = int64(0)
        for place in range(COLUMNS):
            layer = sum_of_rows(network.column_rows, position.features, start, position.ends[place])
            put(sums.columns, item * COLUMNS + place, layer)
            put(sums.pooled, item, plus(row(sums.pooled, item), where_positive(layer, layer)))
            start = position.ends[place]
        put(
            sums.table,
            item,
            sum_of_rows(network.table_rows, position.features, start, position.ends[-1]),
        )
        kept = item * GROUPS
        for kind in range(KINDS):
            first, end, size = groups_of(kind, position.suits)
            for at in range(first, end, size):
                group = sum_of_rows(network.detail_rows, position.details, at, at + size)
                put(sums.groups, kept, group)
                pool = item * KINDS + kind
                put(sums.details, pool, plus(row(sums.details, pool), where_positive(group, group)))
                kept += 1


@lean_kernel
def _scatter(slope: Any, described: Any, sums: Any) -> None:
    """Hand the errors, now in ``pooled``, ``table`` and ``details``, back to the rows."""
    for item, position in enumerate(described):
        start = int64(0)
        for place in range(COLUMNS):
            layer = row(sums.columns, item * COLUMNS + place)
            error = where_positive(layer, row(sums.pooled, item))
            _add(slope.column_rows, position.features, start, position.ends[place], error)
            start = position.ends[place]
        _add(slope.table_rows, position.features, start, position.ends[-1], row(sums.table, item))
        kept = item * GROUPS
        for kind in range(KINDS):
            first, end, size = groups_of(kind, position.suits)
            for at in range(first, end, size):
                pool = row(sums.details, item * KINDS + kind)
                slopes = where_positive(row(sums.groups, kept), pool)
                _add(slope.detail_rows, position.details, at, at + size, slopes)
                kept += 1


@inner
def _add(matrix: Any, features: Any, start: int, end: int, vector: Any) -> None:
    for at in range(start, end):
        put(matrix, features[at], plus(row(matrix, features[at]), vector))


@lean_kernel
def _adam(state: Any, gradient: Any, shares: Any, rate: np.float32, pull: np.float32) -> None:
    """Step, and clear the gradient."""
    weights, average, momentum, variance = state[0], state[1], state[2], state[3]
    # The tiny terms keep unused weights clear of subnormal numbers, which are very slow.
    tiny, keep = np.float32(1e-14), np.float32(1) - rate * np.float32(_DECAY)
    for at in range(len(gradient)):
        slope = gradient[at] + tiny
        gradient[at] = 0
        momentum[at] += np.float32(0.1) * (slope - momentum[at])
        variance[at] += np.float32(0.01) * (slope * slope - variance[at])
        step = momentum[at] / (np.sqrt(variance[at]) + np.float32(1e-6))
        weights[at] = weights[at] * keep - rate * shares[at] * step
        average[at] += pull * (weights[at] - average[at])
