"""The step at which a game could no longer be won, as a search that sees every card judges it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from solitarium.solvers.advice import Outcome, Solution

_Position = TypeVar("_Position")

_PASSES = 3
_LEAST_SECONDS = 0.02


@dataclass(frozen=True)
class TurningPoint:
    """What is known of a line of positions, by their index. Of those between, nothing is."""

    last_winnable: int | None
    moves: tuple[str, ...]  #: a line that wins from there
    first_impossible: int | None


def find_turning_point(
    outlook: Callable[[_Position, float], Solution[object]],
    positions: Sequence[_Position],
    seconds: float,
) -> TurningPoint:
    """Narrow down the step at which a game could no longer be won.

    Each position follows from the one before, so the winnable ones all come first, and bisection
    applies. "Unknown" is taken for "no" within one pass, and later passes ask again with more time.
    """
    deadline = time.monotonic() + seconds
    winnable, impossible = -1, len(positions)
    moves: tuple[str, ...] = ()
    allowance = seconds / (2 * len(positions).bit_length())
    for _ in range(_PASSES):
        doubtful = impossible
        while doubtful - winnable > 1 and (left := deadline - time.monotonic()) > _LEAST_SECONDS:
            middle = (winnable + doubtful) // 2
            answer = outlook(positions[middle], min(allowance, left))
            if answer.outcome is Outcome.WINNABLE:
                winnable, moves = middle, tuple(map(str, answer.moves))
            else:
                doubtful = middle
                if answer.outcome is Outcome.IMPOSSIBLE:
                    impossible = middle
        allowance *= 2
    return TurningPoint(
        winnable if winnable >= 0 else None,
        moves,
        impossible if impossible < len(positions) else None,
    )
