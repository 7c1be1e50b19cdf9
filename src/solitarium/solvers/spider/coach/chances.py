"""The coach's chance of winning, playing on from a position."""

import math
from collections.abc import Mapping
from types import MappingProxyType

from solitarium.games.spider.cards import SETS
from solitarium.games.spider.rules import View

#: For each level, whether ``python -m benchmarks.coach`` found the estimates to be true chances.
CALIBRATED: Mapping[int, bool] = MappingProxyType({1: False, 2: False, 4: True})

# The network learned the odds of the hasty player that trained it. For each level, a slope and a
# shift turn its log-odds into those of the coach at full effort.
_CORRECTIONS = {1: (0.66, 1.59), 2: (1.01, 0.79), 4: (0.97, 0.21)}

EFFORT = 500


def chance(view: View) -> float:
    """The coach's chance of winning from here, from 0 to 1."""
    from solitarium.solvers.spider.coach.planning import best_odds

    if len(view.sets) == SETS:
        return 1.0
    return corrected(best_odds(view, EFFORT), view.suits)


def chance_before_luck(view: View) -> float:
    """The chance at the moment when a card is about to turn, or else a row to be dealt."""
    from solitarium.solvers.spider.coach.planning import stop_odds

    return corrected(stop_odds(view), view.suits)


def corrected(odds: float, suits: int) -> float:
    """The chance that the network's log-odds stand for."""
    slope, shift = _CORRECTIONS[suits]
    return (1 + math.tanh((slope * odds + shift) / 2)) / 2
