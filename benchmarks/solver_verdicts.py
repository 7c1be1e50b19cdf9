"""How often Spider's solver is not sure whether a casual player can still win.

    python -m benchmarks.solver_verdicts [--seconds 2] [--clock wall|cpu] [--positions FILE]

It asks just after each deal of a greedy player's games, half at two suits and half at four, on one
core with 256 MB. Nothing was tuned on these games. A file of positions, one to a line, can take
their place. On a busy machine use ``--clock cpu``. The status is 1 if a target is missed.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

from benchmarks.casual_player import after_each_deal
from benchmarks.measuring import peak_megabytes, verdict
from solitarium import spider
from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.advice import Outcome
from solitarium.solvers.spider.budget import Budget
from solitarium.solvers.spider.search import search

FIRST_DEAL = 900_001
CLOCKS = {"wall": time.perf_counter, "cpu": time.thread_time}
#: The most that may be undecided: 8 of 200 positions, and 2 of the 40 with the stock gone.
MOST_OF_ALL, MOST_WITHOUT_STOCK = 8 / 200, 2 / 40
SITE_SECONDS = 1.1  # what "Can I still win?" allows


def casual_positions(games: int) -> list[spider.Table]:
    deals = (spider.deal(4 if game % 2 else 2, FIRST_DEAL + game) for game in range(games))
    return [table for deal in deals for table in after_each_deal(deal)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--positions", type=Path, metavar="FILE")
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--clock", choices=CLOCKS, default="wall")
    asked = parser.parse_args()
    if asked.positions:
        lines = asked.positions.read_text("utf-8").splitlines()
        tables = [spider.read_position(json.loads(line)) for line in lines]
    else:
        tables = casual_positions(asked.games)
    budget = Budget(asked.seconds, clock=CLOCKS[asked.clock])
    answers = [(len(table.stock) // COLUMNS, search(table, budget)) for table in tables]

    print(f"{asked.seconds:g} s each, by the {asked.clock} clock")
    for deals in sorted({deals for deals, _ in answers}, reverse=True):
        counts = Counter(found.outcome for left, found in answers if left == deals)
        print(f"{deals} deals left:", ", ".join(f"{counts[each]} {each}" for each in Outcome))
    unsure = [deals for deals, found in answers if found.outcome is Outcome.UNKNOWN]
    ends = sum(deals == 0 for deals, _ in answers)
    print(f"not sure: {len(unsure)} of {len(answers)}; stock gone: {unsure.count(0)} of {ends}")
    if asked.seconds > SITE_SECONDS:  # the same searches run in the same order, whatever the time
        slow = [deals for deals, found in answers if found.seconds > SITE_SECONDS]
        print(f"not sure after {SITE_SECONDS} s: {len(slow)}; stock gone: {slow.count(0)}")
    print(f"peak memory of the process: {peak_megabytes():.0f} MB")
    return verdict(
        [
            len(unsure) <= MOST_OF_ALL * len(answers),
            unsure.count(0) <= MOST_WITHOUT_STOCK * ends,
            peak_megabytes() <= 256,
        ]
    )


if __name__ == "__main__":
    raise SystemExit(main())
