"""Spider's coach: its win rate, time and memory, how true its chances are, and its hints' time.

    python -m benchmarks.coach [--suits 1 2 4] [--deals 1000] [--first 1] [--keep FOLDER]

Training never sees a numbered deal. Times are processor seconds. With ``--keep``, games are noted
there, and a later run goes on from them. The status is 1 if a target is missed.
"""

import argparse
import json
import random
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import numpy as np

from benchmarks.measuring import peak_megabytes, verdict
from solitarium import spider
from solitarium.core.confidence import wilson_interval
from solitarium.solvers.spider.coach import chances, planning

TARGETS = {1: 0.99, 2: 0.85, 4: 0.30}
SURE = 12  # log-odds


class Game(NamedTuple):
    number: int
    won: bool
    moves: int
    seconds: float
    odds: list[float]  #: the network's, each time that cards were turned or dealt


def play(suits: int, number: int) -> Game:
    start, began = spider.deal(suits, number), time.process_time()
    game = spider.bot(start)
    seconds = time.process_time() - began
    views = [table.view for table in accumulate(game.moves, spider.Table.play, initial=start)]
    news = [views[0], *(new for old, new in pairwise(views) if _unseen(new) < _unseen(old))]
    odds = np.clip([planning.best_odds(view, chances.EFFORT) for view in news], -SURE, SURE)
    return Game(number, game.won, len(game.moves), seconds, odds.round(3).tolist())


def _unseen(view: spider.View) -> int:
    return view.deals + sum(column.hidden for column in view.columns)


def games_of(suits: int, numbers: range, path: Path) -> Iterator[Game]:
    with path.open("a+", buffering=1, encoding="utf-8") as file:
        file.seek(0)
        kept = {game.number: game for game in (Game(*json.loads(line)) for line in file)}
        for number in numbers:
            if number not in kept:
                kept[number] = play(suits, number)
                print(json.dumps(kept[number]), file=file)
            yield kept[number]


def strength(suits: int, games: Sequence[Game]) -> bool:
    wins, seconds = sum(game.won for game in games), mean(game.seconds for game in games)
    low, high = wilson_interval(wins, len(games))
    print(
        f"{suits} suits: won {wins} of {len(games)} ({low:.1%} to {high:.1%}), "
        f"{seconds:.2f} s a game, median {median(game.moves for game in games):g} moves"
    )
    return wins >= TARGETS[suits] * len(games) and seconds <= 10


def calibration(suits: int, games: Sequence[Game]) -> bool:
    """Whether the product's word for the estimate, "chance" or not, is the right one."""
    odds = np.array([each for game in games for each in game.odds])
    won = np.array([game.won for game in games for _ in game.odds])
    said = np.array([chances.corrected(each, suits) for each in odds])
    tenths, gaps = np.minimum(10 * said, 9).astype(int), []
    for tenth in np.unique(tenths):
        among = tenths == tenth
        gaps.append(abs(said[among].mean() - won[among].mean()))
        print(f"  said {said[among].mean():6.1%}, won {won[among].mean():6.1%} of {among.sum():,}")
    terms, fit = np.column_stack([odds, np.ones_like(odds)]), np.array([1.0, 0.0])
    for _ in range(50):  # Newton's method for a logistic regression, in half steps
        fitted = 1 / (1 + np.exp(-terms @ fit))
        curvature = terms.T * (fitted * (1 - fitted)) @ terms + np.eye(2)
        fit += np.linalg.solve(curvature, terms.T @ (won - fitted)) / 2
    print(f"  largest gap {100 * max(gaps):.1f} points; best correction here {fit.round(2)}")
    return bool(max(gaps) <= 0.05) or not chances.CALIBRATED[suits]


def hints(suits: int, count: int) -> bool:
    """Time hints on positions from the coach's games, spoilt by a few random moves."""
    times = []
    for number in range(1, count // 10 + 1):
        chance, start = random.Random(number), spider.deal(suits, number)
        tables = list(accumulate(spider.bot(start).moves, spider.Table.play, initial=start))
        for table in chance.choices(tables, k=10):
            for _ in range(chance.randint(1, 6)):
                table = table.play(chance.choice(table.legal_moves)) if table.legal_moves else table
            began = time.process_time()
            spider.hint(table.view)
            times.append(time.process_time() - began)
    print(f"  {len(times)} hints: median {median(times):.3f} s, longest {max(times):.2f} s")
    return max(times) < 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suits", type=int, nargs="+", default=list(TARGETS))
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--hints", type=int, default=200, help="at each level")
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    asked = parser.parse_args()
    numbers, met = range(asked.first, asked.first + asked.deals), []
    spider.hint(spider.deal(1, 1).view)
    with tempfile.TemporaryDirectory() as scratch:
        for suits in asked.suits:
            games = list(games_of(suits, numbers, Path(asked.keep or scratch, f"{suits}.jsonl")))
            met += [strength(suits, games), calibration(suits, games)]
            met += [hints(suits, asked.hints)] if asked.hints else []
    print(f"peak memory of the process: {peak_megabytes():.0f} MB")
    return verdict([*met, peak_megabytes() <= 256])


if __name__ == "__main__":
    raise SystemExit(main())
