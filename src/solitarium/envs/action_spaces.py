"""Action spaces whose ``sample()`` draws among the legal actions, each as likely as another."""

from typing import Any

from gymnasium import spaces

from solitarium.envs.encoding import ACTIONS
from solitarium.envs.tables import Tables


class Sampled(int):
    """An action that ``sample()`` drew, which is no error if the table has changed since.

    Gymnasium's own checker draws an action, resets, and only then takes it.
    """

    __slots__ = ()


class Actions(spaces.Discrete):
    def __init__(self, tables: Tables) -> None:
        super().__init__(ACTIONS)
        self._tables = tables

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is None and probability is None:
            return Sampled(self._tables.draw(self.np_random)[0])
        return super().sample(mask, probability)


class VectorActions(spaces.MultiDiscrete):
    def __init__(self, tables: Tables) -> None:
        super().__init__([ACTIONS] * len(tables))
        self._tables = tables

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is None and probability is None:
            return self._tables.draw(self.np_random)
        return super().sample(mask, probability)
