"""Train a masked policy for Spider with NumPy alone, and compare it with random play.

The policy gives each legal action a score, a weighted sum of a few features, and takes the best
after adding noise. The cross-entropy method finds the weights: each table plays with its own, and
the next round's are drawn around those that did best.

    python examples/masked_policy.py
"""

import gymnasium
import numpy as np
from numpy.typing import NDArray

TABLES, STEPS, ROUNDS, FEATURES = 128, 200, 5, 7
UNSEEN, DEAL = 53, 1200


def features(observations: NDArray[np.int8], table: NDArray, action: NDArray) -> NDArray:
    count, source, target = action // 100 + 1, action // 10 % 10, action % 10
    moved, uncovered = observations[table, source, count - 1], observations[table, source, count]
    onto = observations[table, target, 0]
    was_in_order = (uncovered > 0) & (uncovered < UNSEEN) & ((uncovered - moved) % 13 == 1)
    of_a_move = [
        onto == moved + 1,  # it lands on its own suit
        onto == 0,  # it fills an empty column
        uncovered == UNSEEN,  # it turns a card
        uncovered == 0,  # it empties a column
        uncovered == moved + 1,  # it splits a run
        was_in_order,  # it lay on the next rank already
    ]
    return np.column_stack([*(each & (action != DEAL) for each in of_a_move), action == DEAL])


def play(envs: gymnasium.vector.VectorEnv, weights: NDArray, rng: np.random.Generator) -> NDArray:
    """The reward of one game at each table. ``weights`` has a row for each."""
    observations, info = envs.reset(seed=int(rng.integers(2**32)))
    earned, playing = np.zeros(TABLES), np.ones(TABLES, bool)
    while playing.any():
        table, action = np.nonzero(info["action_mask"].view(bool))
        scores = np.full(info["action_mask"].shape, -np.inf, np.float32)
        scores[table, action] = (features(observations, table, action) * weights[table]).sum(1)
        scores[table, action] += rng.gumbel(size=len(action))
        observations, rewards, ended, truncated, info = envs.step(scores.argmax(1))
        earned += rewards * playing
        playing &= ~(ended | truncated)
    return earned


def main(seed: int = 0) -> tuple[NDArray, NDArray]:
    """The rewards of random play and of the trained policy, on deals that training never saw."""
    envs = gymnasium.make_vec(
        "solitarium.envs:Spider-v0", TABLES, suits=1, card_reward=0.1, max_episode_steps=STEPS
    )
    rng, mean, spread = np.random.default_rng(seed), np.zeros(FEATURES), np.full(FEATURES, 3.0)
    for _ in range(ROUNDS):
        weights = rng.normal(mean, spread, (TABLES, FEATURES))
        best = weights[np.argsort(play(envs, weights, rng))[-TABLES // 8 :]]
        mean, spread = best.mean(0), best.std(0) + 0.5
    at_random = play(envs, np.zeros((TABLES, FEATURES)), np.random.default_rng(seed + 1))
    trained = play(envs, np.tile(mean, (TABLES, 1)), np.random.default_rng(seed + 1))
    print(f"Mean reward: {at_random.mean():.2f} at random, and {trained.mean():.2f} trained.")
    return at_random, trained


if __name__ == "__main__":
    main()
