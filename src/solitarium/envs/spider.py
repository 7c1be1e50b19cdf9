"""The environment, for one table and for many."""

from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted
from solitarium.envs.action_spaces import Actions, Sampled, VectorActions
from solitarium.envs.encoding import ACTIONS, SHAPE, UNSEEN
from solitarium.envs.picture import picture
from solitarium.envs.tables import Tables, plain
from solitarium.games.spider.dealing import DEFAULT_SUITS
from solitarium.games.spider.rules import View
from solitarium.solvers.spider.board import Array

MOST_STEPS = 1000

_RENDERERS: dict[str, Callable[[View], object]] = {"ansi": str, "rgb_array": picture}
_METADATA = {"render_modes": list(_RENDERERS), "render_fps": 4}


class SpiderEnv(gymnasium.Env[Array, Any]):
    """One game of Spider, as a player sees it. It ends when it is won, or no move is legal.

    The reward is 1 for each finished set, and ``card_reward`` for each face-down card that turns.
    A masked action raises ``IllegalMoveError``, or with ``ignore_masked`` changes nothing.
    """

    metadata = _METADATA

    def __init__(
        self,
        suits: int = DEFAULT_SUITS,
        *,
        card_reward: float = 0,
        ignore_masked: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._tables = Tables(1, suits, card_reward)
        self._ignore_masked, self._is_started = ignore_masked, False
        self.render_mode = _checked(render_mode)
        self.observation_space, self.action_space = _observation_space(), Actions(self._tables)

    @property
    def view(self) -> View:
        """What the player sees, as the rest of the library takes it."""
        _require_reset(self._is_started)
        return self._tables.views()[0]

    def action_masks(self) -> Array:
        """Whether each action is legal, under the name that masked learners look for."""
        _require_reset(self._is_started)
        return np.asarray(self._tables.observe().masks[0], bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start a random deal, or with ``options={"number": 7}`` a numbered one."""
        super().reset(seed=seed)
        self._tables.start(options, lambda _: self.np_random)
        seen, self._is_started = self._tables.observe(), True
        return seen.observations[0], {"action_mask": seen.masks[0]}

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        _require_reset(self._is_started)
        is_lenient = self._ignore_masked or isinstance(action, Sampled)
        self._tables.act([action], np.zeros(1, bool), ignore_masked=is_lenient)
        seen = self._tables.observe()
        info = {"action_mask": seen.masks[0], "is_success": bool(seen.won[0])}
        return seen.observations[0], float(seen.rewards[0]), bool(seen.ended[0]), False, info

    def render(self) -> Any:
        return _RENDERERS[self.render_mode](self.view) if self.render_mode else None


class SpiderVectorEnv(VectorEnv[Array, Array, Array]):
    """Many games as in :class:`SpiderEnv`, which step together in compiled code.

    At the step after its game ends, a table ignores its action and starts a random deal.
    """

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        suits: int = DEFAULT_SUITS,
        *,
        max_episode_steps: int | None = MOST_STEPS,
        card_reward: float = 0,
        ignore_masked: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs, self._tables = num_envs, Tables(num_envs, suits, card_reward)
        self._ignore_masked, self._is_started = ignore_masked, False
        # As in gymnasium.make, -1 means no limit.
        self._most_steps = np.inf if max_episode_steps in (None, -1) else max_episode_steps
        self._steps, self._is_over = np.zeros(num_envs, np.int64), np.zeros(num_envs, bool)
        self._own_chances: dict[int, np.random.Generator] = {}
        self.render_mode = _checked(render_mode)
        self.single_observation_space = _observation_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.single_action_space = spaces.Discrete(ACTIONS)
        self.action_space = VectorActions(self._tables)

    @property
    def views(self) -> list[View]:
        """What the player sees of each table."""
        _require_reset(self._is_started)
        return self._tables.views()

    def action_masks(self) -> Array:
        """Whether each action is legal, with a row for each table."""
        _require_reset(self._is_started)
        return np.asarray(self._tables.observe().masks, bool)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, dict[str, Any]]:
        """Start random deals. The option ``number`` gives one deal for all, or one for each.

        With a seed for each table, each is dealt what a :class:`SpiderEnv` with its seed would be.
        """
        if isinstance(seed, Sequence | np.ndarray):
            self._seed_each(seed)
        elif seed is not None:
            super().reset(seed=seed)
            self._own_chances.clear()
        self._tables.start(options, self._chance_of)
        self._steps[:], self._is_over[:], self._is_started = 0, False, True
        seen = self._tables.observe()
        return seen.observations, self._info(action_mask=seen.masks)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        _require_reset(self._is_started)
        self._tables.act(actions, self._is_over, ignore_masked=self._ignore_masked)
        self._tables.shuffle(np.flatnonzero(self._is_over), self._chance_of)
        self._steps = np.where(self._is_over, 0, self._steps + 1)
        seen, truncated = self._tables.observe(), self._steps >= self._most_steps
        self._is_over = seen.ended | truncated
        info = self._info(action_mask=seen.masks, is_success=seen.won)
        return seen.observations, seen.rewards, seen.ended, truncated, info

    def render(self) -> Any:
        return tuple(map(_RENDERERS[self.render_mode], self.views)) if self.render_mode else None

    def _seed_each(self, seeds: Sequence[int | None] | Array) -> None:
        """A table whose seed is None goes on with the generator that it has."""
        if len(seeds) != self.num_envs:
            raise UnreadableError("bad_seed", phrase("Give one seed, or one for each table."))
        self._own_chances |= {
            at: seeding.np_random(seed)[0]
            for at, seed in enumerate(map(plain, seeds))
            if seed is not None
        }

    def _chance_of(self, table: int) -> np.random.Generator:
        return self._own_chances.get(table) or self.np_random

    def _info(self, **arrays: Array) -> dict[str, Any]:
        """Under ``_key``, Gymnasium expects to be told which tables have that key."""
        return arrays | {f"_{key}": np.ones(self.num_envs, bool) for key in arrays}


def _observation_space() -> spaces.Box:
    return spaces.Box(0, UNSEEN, SHAPE, np.int8)


def _require_reset(is_started: bool) -> None:
    if not is_started:
        raise gymnasium.error.ResetNeeded("Call reset() first.")


def _checked(render_mode: str | None) -> str | None:
    if render_mode not in (None, *_RENDERERS):
        reason = phrase(
            "There is no render mode {mode}. The modes are: {modes}.",
            mode=quoted(render_mode),
            modes=", ".join(_RENDERERS),
        )
        raise UnreadableError("unknown_render_mode", reason)
    return render_mode
