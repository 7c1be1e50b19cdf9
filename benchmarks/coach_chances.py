"""Fit the corrections in the coach's ``chances.py``, which turn the network's odds into chances.

    python -m benchmarks.coach_chances --suits 1 [--games 1500] [--weights FOLDER]
    python -m benchmarks.coach_chances --suits 1 --kept FOLDER

The first plays practice games with a long search. Most start from doubtful positions, which are
rare at one suit. The coach wins more than that player. So the second shifts the corrections in
place, to fit games that ``benchmarks.coach`` kept. Test the result on other deals than those.
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.coach import kept_games
from solitarium.solvers.spider.coach import network
from solitarium.solvers.spider.coach.chances import KNOTS, corrected
from solitarium.solvers.spider.coach.selfplay import CHOSEN, Practice, practise

_EFFORT, _AT_ONCE = 400, 250


def shifted(suits: int, path: Path) -> tuple[float, ...]:
    """Corrections whose mean is that of the games' results, less the luck still to come."""
    games = kept_games(path).values()
    said = np.array([corrected(odds, suits) for game in games for odds in game.odds])
    won = np.concatenate([game.skills for game in games]).mean()
    shift = min(
        np.arange(-1, 1, 0.01),
        key=lambda shift: abs(np.mean(said / (said + (1 - said) * np.exp(-shift))) - won),
    )
    knots = np.array([corrected(knot, suits) for knot in KNOTS])
    return tuple((np.log(knots / (1 - knots)) + shift).round(2).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suits", type=int, required=True)
    parser.add_argument("--games", type=int, default=1500, help="and as many again are revisits")
    parser.add_argument("--weights", type=Path, default=network.WEIGHTS_FOLDER, metavar="FOLDER")
    parser.add_argument("--kept", type=Path, metavar="FOLDER")
    asked = parser.parse_args()
    if asked.kept:
        print(f"{asked.suits}: {shifted(asked.suits, asked.kept / f'{asked.suits}.jsonl')}")
        return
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
