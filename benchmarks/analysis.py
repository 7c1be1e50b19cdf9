"""How long the analysis board waits for the coach, through a real server on loopback.

At each level a player follows the coach's best plan, but one time in three makes a random move
instead. After each, it asks what the page asks: the plans, and the verdict on a move of its own.

It also counts the taps that the editor would need for each position.

Targets: each answer within 1 s, and 90 taps for the median position, which is a minute at three
taps in two seconds.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import Any

from benchmarks.measuring import verdict
from solitarium import spider
from solitarium.games.spider.positions import write_position
from tests.support.site import Site

TARGET = 1.0
MOST_TAPS = 90
LEVELS = (1, 2, 4)


class Board:
    """Asks a site about positions, and keeps the times and the answers."""

    def __init__(self, site: Site) -> None:
        self.site, self.token = site, site.call("POST", "/guests")[1]["token"]
        self.times: dict[str, list[float]] = {"plans": [], "verdict": []}
        self.plan_counts: Counter[int] = Counter()
        self.taps: list[int] = []

    def ask(self, question: str, table: spider.Table, **more: str) -> Any:
        body = {"position": write_position(spider.Table.from_view(table.view)), **more}
        began = time.perf_counter()
        status, answer = self.site.call("POST", f"/study/{question}", body, self.token)
        self.times[question].append(time.perf_counter() - began)
        assert status == 200, answer
        return answer

    def play(self, table: spider.Table, positions: int, chance: random.Random) -> None:
        for _ in range(positions):
            if not (plans := self.ask("plans", table)["plans"]):
                return
            self.plan_counts[len(plans)] += 1
            self.taps.append(taps_to_enter(table.view))
            moves = plans[0]["moves"]
            if chance.random() < 1 / 3:
                moves = [str(chance.choice(table.legal_moves))]
                self.ask("verdict", table, move=moves[0])
            for move in moves:
                table = table.play(move)


def taps_to_enter(view: spider.View) -> int:
    """A card takes one tap at one suit, or if it lies in order, and otherwise two."""
    taps = 2 * (view.deals != 5) + 2 * bool(view.sets) + 2 * len(set(view.sets))
    for at, (hidden, cards) in enumerate(view.columns):
        in_order = sum(under.rank == card.rank + 1 for under, card in pairwise(cards))
        taps += len(cards) + (view.suits > 1) * (len(cards) - in_order)
        taps += (hidden != (5 if at < 4 else 4)) + 1  # and one to go on
    return taps


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=5, help="at each level")
    parser.add_argument("--positions", type=int, default=120, help="of each deal, at most")
    options = parser.parse_args()
    met = []
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder, "site")) as site:
        Board(site).play(spider.deal(4, 10**6), 4, random.Random(0))  # it compiles or loads
        for suits in LEVELS:
            board = Board(site)
            for number in range(1, options.deals + 1):
                board.play(spider.deal(suits, number), options.positions, random.Random(number))
            for question, times in board.times.items():
                late = sum(seconds > TARGET for seconds in times)
                print(
                    f"{suits} suits, {question:7}: {len(times)} answers, median "
                    f"{statistics.median(times or [0]):.2f} s, longest {max(times, default=0):.2f} "
                    f"s, {late} over {TARGET} s"
                )
                met.append(not late)
            print(f"  positions by their count of plans: {dict(sorted(board.plan_counts.items()))}")
            print(f"  taps: median {statistics.median(board.taps):.0f}, most {max(board.taps)}")
            met.append(statistics.median(board.taps) <= MOST_TAPS)
    return verdict(met)


if __name__ == "__main__":
    sys.exit(main())
