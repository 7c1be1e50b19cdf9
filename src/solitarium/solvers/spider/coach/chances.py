"""The coach's chance of winning, playing on from a position."""

import math
from collections.abc import Mapping
from types import MappingProxyType

from solitarium.games.spider.cards import SETS
from solitarium.games.spider.rules import View

#: For each level, whether the estimate is called a chance. It must be true within 5 points.
CALIBRATED: Mapping[int, bool] = MappingProxyType({1: True, 2: False, 4: True})

#: The network learned the odds of the hasty player that trained it. At these log-odds of its own,
#: each level has those that ``python -m benchmarks.coach_chances`` found for the coach.
KNOTS = (-6.0, -2.0, 0.0, 2.0, 6.0)
_CORRECTIONS = {
    1: (-6.07, -2.16, -0.08, 2.14, 6.4),
    2: (-7.46, -1.63, 0.36, 2.44, 7.69),
    4: (-4.69, -1.61, 0.58, 2.51, 6.78),
}

EFFORT = 500


def chance(view: View) -> float:
    """The coach's chance of winning from here, from 0 to 1."""
    return 1.0 if len(view.sets) == SETS else corrected(odds_of(view), view.suits)


def odds_of(view: View) -> float:
    """The network's log-odds of winning from here, before they are :func:`corrected`."""
    from solitarium.solvers.spider.coach.engine import best_odds

    return best_odds(view, EFFORT)


def chance_before_luck(view: View) -> float:
    """The chance at the moment when a card is about to turn, or else a row to be dealt."""
    from solitarium.solvers.spider.coach.engine import stop_odds

    return corrected(stop_odds(view), view.suits)


def corrected(odds: float, suits: int) -> float:
    """The chance that the network's log-odds stand for."""
    from numpy import interp

    shifts = [true - said for true, said in zip(_CORRECTIONS[suits], KNOTS, strict=True)]
    return (1 + math.tanh((odds + interp(odds, KNOTS, shifts)) / 2)) / 2
