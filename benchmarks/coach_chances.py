"""Fit the corrections in the coach's ``chances.py``, which turn the network's odds into chances.

    python -m benchmarks.coach_chances --suits 1 [--games 1500] [--weights FOLDER]

It plays practice games with a long search. Most start from doubtful positions, which are rare at
one suit. No numbered deal is used, so ``benchmarks.coach`` is a fair test of the result.
"""

import argparse
from pathlib import Path

import numpy as np

from solitarium.solvers.spider.coach import network
from solitarium.solvers.spider.coach.chances import KNOTS
from solitarium.solvers.spider.coach.selfplay import CHOSEN, Practice, practise

_EFFORT, _AT_ONCE = 400, 250


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suits", type=int, required=True)
    parser.add_argument("--games", type=int, default=1500, help="and as many again are revisits")
    parser.add_argument("--weights", type=Path, default=network.WEIGHTS_FOLDER, metavar="FOLDER")
    asked = parser.parse_args()
    weights = network.load_weights(asked.weights / f"{asked.suits}.npz")
    played = [
        practise(weights, Practice(asked.suits, _AT_ONCE, _EFFORT, seed, _AT_ONCE)).lessons
        for seed in range(0, asked.games, _AT_ONCE)
    ]
    stops = np.concatenate([lessons[lessons["taught"][:, CHOSEN] > 0] for lessons in played])
    said, won = stops["said"][:, 0].astype(float), stops["won"].astype(float)
    odds = np.log((said + 1e-7) / (1 - said + 1e-7))
    inside = (odds > KNOTS[0]) & (odds < KNOTS[-1])
    terms = np.column_stack([np.interp(odds[inside], KNOTS, knot) for knot in np.eye(len(KNOTS))])
    fit = np.array(KNOTS)
    for _ in range(50):  # Newton's method for a logistic regression, in half steps
        fitted = 1 / (1 + np.exp(-terms @ fit))
        curvature = terms.T * (fitted * (1 - fitted)) @ terms + np.eye(len(KNOTS))
        fit += np.linalg.solve(curvature, terms.T @ (won[inside] - fitted)) / 2
    print(f"{asked.suits}: {tuple(fit.round(2).tolist())}, from {inside.sum():,} stops")


if __name__ == "__main__":
    main()
