"""Make the table of winnable Spider deals: ``python -m tools.grade_deals``."""

import argparse
import json
import textwrap
import time
from functools import cache
from pathlib import Path

from solitarium.games.spider.cards import LEVEL_SUITS
from solitarium.games.spider.dealing import deal
from solitarium.solvers.advice import Outcome
from solitarium.solvers.spider.beam import Attempt, Plan
from solitarium.solvers.spider.board import encode
from solitarium.solvers.spider.budget import Budget
from solitarium.solvers.spider.costs import shipped_weights, stage_costs
from solitarium.solvers.spider.search import search
from solitarium.solvers.spider.winnable import QUICK_SEARCHES, TABLE, UNSOLVED

#: At each level, the width and noise with which a quick search wins about half of the deals.
WIDTH_AND_NOISE = {1: (1, 6), 2: (4, 4), 4: (13, 2)}


def mark(suits: int, number: int, seconds: float = 1) -> str:
    """The deal's character in the table."""
    table = deal(suits, number)
    if search(table, Budget(seconds, clock=time.thread_time)).outcome is not Outcome.WINNABLE:
        return UNSOLVED
    start = encode(table)
    return f"{sum(bool(Attempt(start, plan).finish().line) for plan in _plans(suits)):x}"


@cache
def _plans(suits: int) -> list[Plan]:
    width, noise = WIDTH_AND_NOISE[suits]
    weights = shipped_weights("quick")
    return [Plan(stage_costs(weights, noise, seed), width) for seed in range(QUICK_SEARCHES)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=4000, help="at each level")
    numbers = range(1, parser.parse_args().deals + 1)
    table = {
        suits: textwrap.wrap("".join(mark(suits, number) for number in numbers), 100)
        for suits in LEVEL_SUITS
    }
    Path(str(TABLE)).write_text(json.dumps(table, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
