"""One attempt to win by beam search. If it fails, that proves nothing."""

from typing import NamedTuple, Self

import numpy as np

from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.spider.board import BOARD, DEALING, Array, Start
from solitarium.solvers.spider.children import CHILD, MOST_CHILDREN
from solitarium.solvers.spider.layers import BEAM, RUNNING, STEP, WON, advance

#: Steps between looks at the clock: about five milliseconds.
_STEPS = 25_000

# How long each array is, for each unit of width.
_BOARDS, _CHILDREN, _TRAIL, _SEEN, _CENSUS = 2, 32, 480, 96, 16

BYTES_PER_WIDTH = (
    3 * _BOARDS * BOARD.itemsize
    + _CHILDREN * CHILD.itemsize
    + _TRAIL * STEP.itemsize
    + _SEEN * 4
    + _CENSUS
)

#: A search for a short line does best with no real limit on one family's share of a layer.
ANY_KIN = 255


class Plan(NamedTuple):
    """How an attempt searches. ``layers.BEAM`` explains the fields."""

    stages: Array  #: from ``costs.stage_costs``
    width: int
    kin: int = 1
    thorough: bool = False
    limit: int = 1000


class Attempt:
    """A search in progress. When it ends, ``line`` holds the moves if it won."""

    def __init__(self, start: Start, plan: Plan) -> None:
        self.line: list[int] | None = None
        width = plan.width
        beams = np.zeros(1, BEAM)
        self._beam = beam = beams[0]
        for field in plan._fields[1:]:
            beam[field] = getattr(plan, field)
        beam["mask"], beam["deals"] = start.mask, len(start.stock) // COLUMNS
        beam["layer"], beam["size"] = -1, 1
        self._boards = boards = np.empty((3, _BOARDS * width), BOARD)
        boards[0, :1] = start.board
        trail = np.empty(_TRAIL * (width + 2), STEP)
        trail[0] = (0, DEALING, 0)
        children = np.empty(_CHILDREN * width + 2 * MOST_CHILDREN, CHILD)
        seen = np.zeros(_SEEN * (width + 16), np.uint32)
        census = np.empty(_CENSUS * (width + 16), np.uint8)
        self._arrays = (beams, plan.stages, start.stock, boards, children, trail, seen, census)

    @property
    def positions(self) -> int:
        """How many it has kept so far."""
        return int(self._beam["start"])

    @property
    def load(self) -> int:
        """Once it has failed, how many runs and face-down cards it ended with."""
        last_but_one = self._boards[~self._beam["layer"] & 1]  # the last may be empty
        return int(last_but_one[0]["load"].sum())

    def advance(self) -> bool:
        """Search for a few milliseconds. Returns whether there is more to do."""
        state, length = advance(*self._arrays, _STEPS)
        if state == WON:
            self.line = self._beam["path"][:length][::-1].tolist()
        return state == RUNNING

    def finish(self) -> Self:
        """Search to the end, however long that takes."""
        while self.advance():
            pass
        return self
