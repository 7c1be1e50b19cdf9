"""How a survey scales. The target: two workers do 1.8 times as much as one.

    python -m benchmarks.survey [--deals 1000] [--rounds 2]

Rounds of one worker and of two take turns on the same deals. Starting the workers is not counted.
"""

import argparse
import tempfile
import time
from pathlib import Path

from benchmarks.measuring import verdict
from solitarium.survey import cluster, running
from solitarium.survey.playing import Player, Settings, warm_up

# With a short limit no single deal is a large share of so small a survey.
SETTINGS = Settings(suits=4, player=Player.SOLVER, limit=0.2)


def seconds_for(deals: int, workers: int) -> float:
    with tempfile.TemporaryDirectory() as folder, cluster.connect(workers=workers) as client:
        client.run(warm_up, SETTINGS)
        began = time.perf_counter()
        list(running.run(client, SETTINGS, range(1, deals + 1), Path(folder, "survey.jsonl")))
        return time.perf_counter() - began


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=2)
    asked = parser.parse_args()
    warm_up(SETTINGS)
    rounds = [[seconds_for(asked.deals, n) for n in (1, 2)] for _ in range(asked.rounds)]
    one, two = map(sum, zip(*rounds, strict=True))
    print(f"one worker {one:.1f} s, two workers {two:.1f} s: {one / two:.2f} times as fast")
    return verdict([one / two >= 1.8])


if __name__ == "__main__":
    raise SystemExit(main())
