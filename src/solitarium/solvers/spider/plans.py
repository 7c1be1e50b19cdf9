"""Which beams are tried, and in what order."""

import itertools
from collections.abc import Iterator
from functools import lru_cache

from solitarium.solvers.spider.beam import ANY_KIN, Plan
from solitarium.solvers.spider.board import Array
from solitarium.solvers.spider.breeding import Breeder
from solitarium.solvers.spider.costs import STAGES, randomized_weights, shipped_weights, stage_costs

_FIRST_WIDTH = {1: 3, 2: 4, 4: 16}
_GROWTH = 1.5
#: Once a beam this wide has failed, other weights do more good than more width.
_HARD_WIDTH = 500
#: The widths that randomized beams take in turn.
_RANDOMIZED_WIDTHS = (300, 600, 1200)
#: Their work as a multiple of a wide beam's, by the deals left.
_RANDOMIZED_SHARES = (0, 0.3, 1, 4, 4, 4)
#: Past this width, in a game with its whole stock, beams with bred costs get this multiple too.
_BREEDING_WIDTH, _BRED_SHARE = 1000, 8
#: A game under way that narrow beams fail to win is cramped. Its way out is a long shuffle that
#: looks no better until the end. So past this width, it gets another beam, which is this many
#: times as wide, by the deals left.
_CRAMPED_WIDTH, _CRAMPED_SHARES = 100, (1, 1, 1, 3, 3)
#: In that beam a family may take this share of a layer, and the last stage waits this many layers
#: for a cheaper position.
_CRAMPED_KIN, _CRAMPED_PATIENCE = 1 / 60, 60
#: How far the weights of such beams go, in turn, from the tuned ones to randomized ones.
_CRAMPED_MIXES = (0.2, 0.5, 0.9)
#: Dearer moves give shorter lines, but fail on harder deals. So their price varies by attempt.
_MOVE_PRICES = (1.0, 0.7, 1.1, 0.9, 1.0, 1.2)


def plans_to_win(suits: int, deals: int, widest: int, breeder: Breeder) -> Iterator[Plan]:
    """Ever wider beams, each with other weights, without end."""
    growing, randomized = float(_FIRST_WIDTH[suits]), _randomized_plans(widest)
    under_way = deals < STAGES - 1
    for number in itertools.count():
        width = min(int(growing), widest)
        cramped = under_way and width >= min(_CRAMPED_WIDTH, widest)
        if deals > 1 or not cramped:
            yield Plan(tuned_costs("quick", number), width, thorough=number % 4 == 3)
        if cramped:
            yield _cramped_plan(number, min(width * _CRAMPED_SHARES[deals], widest))
        if width >= min(_HARD_WIDTH, widest):
            yield from _share(randomized, width * _RANDOMIZED_SHARES[deals])
        if not under_way and width >= min(_BREEDING_WIDTH, widest):
            yield from _share(breeder.plans, width * _BRED_SHARE)
        growing = min(growing * _GROWTH, widest)


def plans_to_shorten(widest: int) -> Iterator[Plan]:
    for number in itertools.count():
        width = min(150 * (number + 1) ** 2, widest)
        yield Plan(tuned_costs("short", number), width, kin=ANY_KIN)


def _randomized_plans(widest: int) -> Iterator[Plan]:
    for seed, width in enumerate(itertools.cycle(_RANDOMIZED_WIDTHS)):
        costs = stage_costs(randomized_weights(seed), noise=2, seed=seed)
        yield Plan(costs, min(width, widest), kin=1 + seed % 4, thorough=seed % 5 < 2)


def _share(plans: Iterator[Plan], work: float) -> Iterator[Plan]:
    """The next plans, until their widths add up to that much."""
    while work > 0:
        plan = next(plans)
        work -= plan.width
        yield plan


def _cramped_plan(number: int, width: int) -> Plan:
    """Its weights lie between the tuned ones and randomized ones."""
    tuned, far = shipped_weights("quick"), randomized_weights(number)
    mix = _CRAMPED_MIXES[number % len(_CRAMPED_MIXES)]
    weights = {
        name: [a + mix * (b - a) for a, b in zip(values, far[name], strict=True)]
        for name, values in tuned.items()
    }
    weights["patience"][-1] = _CRAMPED_PATIENCE
    kin = min(1 + int(width * _CRAMPED_KIN), ANY_KIN)
    return Plan(stage_costs(weights, noise=2, seed=number), width, kin, thorough=True)


@lru_cache(maxsize=128)
def tuned_costs(aim: str, number: int) -> Array:
    """The costs for the attempt with that number: the first has them as tuned."""
    weights = dict(shipped_weights(aim))
    if aim == "short":
        weights["move"] = [
            price * _MOVE_PRICES[number % len(_MOVE_PRICES)] for price in weights["move"]
        ]
    return stage_costs(weights, noise=min(number, 2), seed=number)
