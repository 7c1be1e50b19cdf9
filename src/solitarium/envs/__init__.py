"""Spider for Gymnasium. It needs the ``gym`` extra.

>>> import gymnasium
>>> env = gymnasium.make("solitarium.envs:Spider-v0", suits=2)
>>> observation, info = env.reset(options={"number": 7})
>>> [move_of(action) for action in info["action_mask"].nonzero()[0]][:3]
[<Move 1-5x1>, <Move 4-9x1>, <Move 6-7x1>]
"""

from solitarium.core.extras import require_extra

require_extra("gym", "gymnasium", "PIL")

import gymnasium  # noqa: E402

from solitarium.envs.encoding import (  # noqa: E402
    action_of,
    mask_of,
    move_of,
    observation_of,
    view_of,
)
from solitarium.envs.spider import MOST_STEPS, SpiderEnv, SpiderVectorEnv  # noqa: E402

__all__ = [
    "SpiderEnv",
    "SpiderVectorEnv",
    "action_of",
    "mask_of",
    "move_of",
    "observation_of",
    "view_of",
]

gymnasium.register(
    "Spider-v0",
    entry_point="solitarium.envs:SpiderEnv",
    vector_entry_point="solitarium.envs:SpiderVectorEnv",
    max_episode_steps=MOST_STEPS,
)
