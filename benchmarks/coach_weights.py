"""Compare two of the coach's weights files by practice games, which are far quicker than play.

    python -m benchmarks.coach_weights --suits 4 NEW.npz [--against OLD.npz] [--games 25000]

The status is 1 unless the new weights win more, by more than luck would explain.
"""

import argparse
from pathlib import Path

from benchmarks.measuring import verdict
from solitarium.solvers.spider.coach.network import WEIGHTS_FOLDER, load_weights
from solitarium.solvers.spider.coach.selfplay import Practice, practise

_AT_ONCE = 250


def win_rate(path: Path, suits: int, batches: int, effort: int) -> float:
    weights = load_weights(path)
    practices = (Practice(suits, _AT_ONCE, effort, seed) for seed in range(batches))
    return sum(practise(weights, practice).wins for practice in practices) / batches / _AT_ONCE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", type=Path)
    parser.add_argument("--suits", type=int, required=True)
    parser.add_argument("--against", type=Path, help="by default, the weights that ship")
    parser.add_argument("--games", type=int, default=25_000)
    parser.add_argument("--effort", type=int, default=40)
    asked = parser.parse_args()
    batches = max(asked.games // _AT_ONCE, 1)
    new, old = (
        win_rate(path, asked.suits, batches, asked.effort)
        for path in (asked.new, asked.against or WEIGHTS_FOLDER / f"{asked.suits}.npz")
    )
    margin = 1.96 * ((new * (1 - new) + old * (1 - old)) / batches / _AT_ONCE) ** 0.5
    print(f"won {new:.1%} against {old:.1%}: {100 * (new - old):+.1f} ± {100 * margin:.1f} points")
    return verdict([new - old > margin])


if __name__ == "__main__":
    raise SystemExit(main())
