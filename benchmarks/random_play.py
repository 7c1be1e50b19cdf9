"""The speed of random legal play, on one core, at two and at four suits. The targets:

- A loop of ``Table.play``, ``legal_moves`` and ``is_stuck`` has at least half the rate that it has
  without ``is_stuck``.
- The vector environment, with 256 tables, their observations and their masks, has at least 50 times
  the rate of that plain loop. Choosing the actions and dealing new games count in its time.

    python -m benchmarks.random_play [--games 100] [--steps 4000]

``is_stuck`` is measured in games that go on to the environment's limit of 1,000 moves, and in games
that end as soon as they are stuck. Each is compared with the same moves unasked.
Rates are in CPU time.
"""

import argparse
import random
import time
from collections.abc import Iterator

import gymnasium

from benchmarks.measuring import verdict
from solitarium import spider

TABLES, MOST_MOVES = 256, 1000


def game(suits: int, number: int, most: int, *, asks: bool, stops: bool) -> tuple[int, float]:
    """How many moves a random game had, and their seconds."""
    table, chance, made = spider.deal(suits, number), random.Random(number), 0
    began = time.process_time()
    while made < most and (moves := table.legal_moves):
        if asks and table.is_stuck and stops:
            break
        table, made = table.play(chance.choice(moves)), made + 1
    return made, time.process_time() - began


def loop_rates(suits: int, numbers: range, *, stops: bool) -> tuple[float, float]:
    """Steps a second without ``is_stuck``, and with it."""
    steps, plain, asking = 0, 0.0, 0.0
    for number in numbers:
        made, seconds = game(suits, number, MOST_MOVES, asks=True, stops=stops)
        steps, asking = steps + made, asking + seconds
        plain += game(suits, number, made, asks=False, stops=False)[1]
    return steps / plain, steps / asking


def vector_rate(suits: int, steps: int) -> float:
    envs = gymnasium.make_vec("solitarium.envs:Spider-v0", TABLES, suits=suits)
    envs.action_space.seed(0)
    envs.reset(seed=0)
    envs.step(envs.action_space.sample())  # which compiles
    began = time.process_time()
    for _ in range(steps):
        envs.step(envs.action_space.sample())
    return steps * TABLES / (time.process_time() - began)


def targets_met(suits: int, games: int, steps: int) -> Iterator[bool]:
    fastest = 0.0
    # The two kinds have different deals, as verdicts are remembered.
    for first, stops, kind in (0, False, "go on"), (games, True, "end when stuck"):
        plain, asking = loop_rates(suits, range(first, first + games), stops=stops)
        fastest = max(fastest, plain)
        print(
            f"{suits} suits, games that {kind}: {plain:,.0f} steps a second, "
            f"and {asking:,.0f} with is_stuck ({asking / plain:.2f} of it)"
        )
        yield asking >= plain / 2
    rate = vector_rate(suits, steps)
    print(f"{suits} suits, vector environment: {rate:,.0f} ({rate / fastest:.0f} times)")
    yield rate >= 50 * fastest


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--steps", type=int, default=4000)
    asked = parser.parse_args()
    return verdict(
        [met for suits in (2, 4) for met in targets_met(suits, asked.games, asked.steps)]
    )


if __name__ == "__main__":
    raise SystemExit(main())
