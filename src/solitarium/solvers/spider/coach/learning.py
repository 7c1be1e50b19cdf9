"""Fitting the network to lessons, by Adam on the cross-entropy of its outputs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.compiling import lean_kernel
from solitarium.solvers.spider.coach.network import (
    COLUMN_WIDTH,
    NETWORK,
    OUTPUTS,
    TABLE_WIDTH,
    Record,
    new_record,
)
from solitarium.solvers.spider.coach.vectors import put, row, where_positive

BATCH = 512

_FLOOR = np.float32(1e-3)  # under Adam's divisor: it keeps rare features' steps small

_WORK = np.dtype(
    [
        ("columns", np.float32, (BATCH * COLUMNS, COLUMN_WIDTH)),
        ("pooled", np.float32, (BATCH, COLUMN_WIDTH)),
        ("table", np.float32, (BATCH, TABLE_WIDTH)),
        ("targets", np.float32, (BATCH, OUTPUTS)),
        ("first_guess", np.float32, (BATCH, 1)),
        ("taught", np.float32, (BATCH, OUTPUTS)),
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
        self._work = new_record(_WORK)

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

    def learn(self, lessons: NDArray[Any], chosen: NDArray[np.int64], rate: float) -> None:
        """Take one step towards the ``BATCH`` chosen lessons."""
        self.gradient(lessons, chosen)
        _adam(self.state, self._gradient.view(np.float32), np.float32(rate))

    def gradient(self, lessons: NDArray[Any], chosen: NDArray[np.int64]) -> Record:
        """The gradient of the loss on those lessons."""
        weights, slope = self.state[WEIGHTS].view(NETWORK)[0], self._gradient[0]
        work = self._work[0]
        _gather(weights, lessons, chosen, work)
        table = np.maximum(work["table"] + work["pooled"] @ weights["column_to_table"], 0)
        top = np.maximum(table @ weights["table_to_top"] + weights["top_bias"], 0)
        chances = (1 + np.tanh((top @ weights["outputs"].T + work["first_guess"]) / 2)) / 2
        errors = (chances - work["targets"]) * work["taught"] / BATCH
        slope["outputs"] = errors.T @ top
        errors = errors @ weights["outputs"] * (top > 0)
        slope["top_bias"] = errors.sum(axis=0)
        slope["table_to_top"] = table.T @ errors
        np.multiply(errors @ weights["table_to_top"].T, table > 0, out=work["table"])
        slope["column_to_table"] = work["pooled"].T @ work["table"]
        np.matmul(work["table"], weights["column_to_table"].T, out=work["pooled"])
        _scatter(slope, lessons, chosen, work)
        return self._gradient


@lean_kernel
def _gather(network: Any, lessons: Any, chosen: Any, work: Any) -> None:
    """Sum the rows of each lesson's features."""
    work.pooled[:] = 0
    work.taught[:] = 0
    for item in range(BATCH):
        lesson = lessons[chosen[item]]
        start = 0
        for place in range(COLUMNS):
            layer = row(network.column_rows, lesson.features[start])
            for at in range(start + 1, lesson.ends[place]):
                layer += row(network.column_rows, lesson.features[at])
            put(work.columns, item * COLUMNS + place, layer)
            put(work.pooled, item, row(work.pooled, item) + where_positive(layer, layer))
            start = lesson.ends[place]
        table = row(network.table_rows, lesson.features[start])
        for at in range(start + 1, lesson.ends[COLUMNS]):
            table += row(network.table_rows, lesson.features[at])
        put(work.table, item, table)
        work.first_guess[item, 0] = lesson.first_guess
        for which in range(2):
            work.targets[item, lesson.output + which] = lesson.targets[which]
            work.taught[item, lesson.output + which] = 1


@lean_kernel
def _scatter(slope: Any, lessons: Any, chosen: Any, work: Any) -> None:
    """Hand the errors, now in ``pooled`` and ``table``, back to the rows that were summed."""
    for item in range(BATCH):
        lesson = lessons[chosen[item]]
        start = 0
        for place in range(COLUMNS):
            error = where_positive(
                row(work.columns, item * COLUMNS + place), row(work.pooled, item)
            )
            for at in range(start, lesson.ends[place]):
                feature = lesson.features[at]
                put(slope.column_rows, feature, row(slope.column_rows, feature) + error)
            start = lesson.ends[place]
        table_error = row(work.table, item)
        for at in range(start, lesson.ends[COLUMNS]):
            feature = lesson.features[at]
            put(slope.table_rows, feature, row(slope.table_rows, feature) + table_error)


@lean_kernel
def _adam(state: Any, gradient: Any, rate: np.float32) -> None:
    """Step, and clear the gradient."""
    weights, average, momentum, variance = state[0], state[1], state[2], state[3]
    # The tiny terms keep unused weights clear of subnormal numbers, which are very slow.
    tiny, keep = np.float32(1e-14), np.float32(1) - rate * np.float32(0.02)
    for at in range(len(gradient)):
        slope = gradient[at] + tiny
        gradient[at] = 0
        momentum[at] += np.float32(0.1) * (slope - momentum[at])
        variance[at] += np.float32(0.002) * (slope * slope - variance[at])
        step = momentum[at] / (np.sqrt(variance[at]) + _FLOOR)
        weights[at] = weights[at] * keep - rate * step
        average[at] += np.float32(0.01) * (weights[at] - average[at])
