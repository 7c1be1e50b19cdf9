"""Costs bred for one hard deal.

Such a deal turns on a few particular cards, which no general weights know about. So the price of
each pair of ranks is shaken hard, and the costs that got furthest are shaken again.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from solitarium.solvers.spider.beam import Attempt, Plan
from solitarium.solvers.spider.board import Array
from solitarium.solvers.spider.costs import randomized_weights, stage_costs

_WIDTH, _KINS, _PATIENCE = 1000, (10, 20), (15, 15, 40)
#: How hard new costs are shaken, and how hard a parent's are.
_NEW_NOISE, _CHILD_NOISE = 12, 4
#: The first so many beams have new costs. After that, every other one has.
_FOUNDERS = 40
_PARENTS = 6


class Breeder:
    """Gives plans for beams, and learns from how each one ended."""

    def __init__(self, widest: int) -> None:
        self._parents: list[tuple[int, Array]] = []
        self._on_trial: set[int] = set()  # the ``id`` of each plan that has yet to end
        self.plans = self._plans(min(_WIDTH, widest))

    def learn(self, plan: Plan, attempt: Attempt) -> None:
        """Keep the costs of its own plan, if among the best. Of equals, the newest stay."""
        if id(plan) in self._on_trial:
            self._on_trial.remove(id(plan))
            tried = [(attempt.load, plan.stages), *self._parents]
            self._parents = sorted(tried, key=lambda each: each[0])[:_PARENTS]

    def _plans(self, width: int) -> Iterator[Plan]:
        chance = np.random.default_rng(0)
        for seed in itertools.count():
            if seed < _FOUNDERS or seed % 2 or not self._parents:
                weights = {**randomized_weights(seed), "patience": _PATIENCE}
                costs = stage_costs(weights, _NEW_NOISE, seed)
            else:
                _, parent = self._parents[chance.integers(len(self._parents))]
                costs = _shaken(parent, chance)
            plan = Plan(costs, width, _KINS[seed // 2 % 2], thorough=True)
            self._on_trial.add(id(plan))
            yield plan


def _shaken(parent: Array, chance: np.random.Generator) -> Array:
    costs: Array = parent.copy()
    for table in (costs["link"], costs["face_down"]):
        noise = np.rint(chance.normal(0, _CHILD_NOISE, table.shape[1:]))
        table += (table != 0) * noise.astype(table.dtype)
    return costs
