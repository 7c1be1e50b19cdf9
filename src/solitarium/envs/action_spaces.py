"""Action spaces whose ``sample()`` draws among the legal actions, each as likely as another.

It also takes a mask as the environment gives it, which Gymnasium's own spaces would refuse.
"""

from typing import Any

import numpy as np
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
        return super().sample(None if mask is None else np.asarray(mask, np.int8), probability)


class VectorActions(spaces.MultiDiscrete):
    def __init__(self, tables: Tables) -> None:
        super().__init__([ACTIONS] * len(tables))
        self._tables = tables

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is None and probability is None:
            return self._tables.draw(self.np_random)
        rows = None if mask is None else tuple(np.asarray(mask, np.int8))
        return super().sample(rows, probability)
