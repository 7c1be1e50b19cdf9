"""Tune the weights of Spider's solver: ``python -m tools.tune_solver quick|short``.

Each round shakes every weight, plays a few deals with the shake and with its opposite, and moves
towards whichever did better. It starts from the shipped weights, and replaces them.
"""

import argparse
import itertools
import json
import math
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from solitarium.games.spider.dealing import deal
from solitarium.solvers.spider import costs
from solitarium.solvers.spider.beam import ANY_KIN, Attempt, Plan
from solitarium.solvers.spider.board import Array, Start, encode

WEIGHTS_FILE = Path(costs.__file__).with_name("weights.json")
DEALS_A_ROUND = 6
HARD_DEALS = 1500
#: How far a weight is shaken, and the range that it must stay in.
USUAL = (3.0, -120, 120)
SPECIAL = {
    "move": (1.0, 0, 60),
    "set": (6.0, -120, 120),
    "foresight": (4.0, -64, 64),
    "hindsight": (6.0, -64, 120),
    "patience": (1.2, 4, 60),
    "width": (6.0, 12, 64),
    "roots": (9.0, 8, 128),
}


def reward(aim: str, start: Start, plan: Plan) -> float:
    """What an attempt was worth. Effort is priced at what a wider beam would buy with it."""
    attempt = Attempt(start, plan).finish()
    effort = math.log(attempt.positions + 1000)
    if aim == "quick":
        return (1 - (len(attempt.line) - 180) / 400 if attempt.line else 0) - 0.2 * effort
    return (max(0, 190 - len(attempt.line)) / 60 if attempt.line else 0) - 0.12 * effort


def practice(aim: str, width: int, first: int) -> Iterator[Start]:
    """Four-suit deals from that number up. Quick wins are practised on the harder ones."""
    starts = (encode(deal(4, number)) for number in itertools.count(first))
    if aim == "short":
        return starts
    plans = [Plan(costs.stage_costs(costs.shipped_weights(aim), 2, seed), width) for seed in (1, 2)]
    hard = (start for start in starts if not any(Attempt(start, p).finish().line for p in plans))
    return itertools.cycle(itertools.islice(hard, HARD_DEALS))


def tune(aim: str, width: int, seconds: float, rate: float, first: int) -> costs.Weights:
    """Tune for that much CPU time."""
    names = list(costs.shipped_weights(aim))
    weights = np.array(list(costs.shipped_weights(aim).values()), float)
    shake, least, most = np.array([SPECIAL.get(name, USUAL) for name in names]).T[..., None]
    random, deals = np.random.default_rng(first), practice(aim, width // 2, first)

    def named(values: Array) -> costs.Weights:
        return dict(zip(names, values.clip(least, most).round(1).tolist(), strict=True))

    def worth(values: Array, starts: list[Start]) -> float:
        plan = Plan(costs.stage_costs(named(values)), width, ANY_KIN if aim == "short" else 1)
        return sum(reward(aim, start, plan) for start in starts)

    until = time.process_time() + seconds
    while (left := until - time.process_time()) > 0:
        starts = list(itertools.islice(deals, DEALS_A_ROUND))
        step = shake * random.choice((-1, 1), weights.shape)
        gain = worth(weights + step, starts) - worth(weights - step, starts)
        weights = (weights + rate * left / seconds * gain * step).clip(least, most)
    return named(weights)


def save(aim: str, weights: costs.Weights) -> None:
    """Write the file with one weight to a line."""
    text = json.dumps({**json.loads(WEIGHTS_FILE.read_bytes()), aim: weights}, indent=1)
    text = text.replace("[\n   ", "[").replace(",\n   ", ", ").replace("\n  ]", "]")
    WEIGHTS_FILE.write_text(text + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("aim", choices=("quick", "short"))
    parser.add_argument("--width", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=300, help="of CPU time")
    parser.add_argument("--rate", type=float, default=0.015)
    parser.add_argument("--first", type=int, default=1_000_000, help="the first deal's number")
    given = parser.parse_args()
    save(given.aim, tune(given.aim, given.width, given.seconds, given.rate, given.first))


if __name__ == "__main__":
    main()
