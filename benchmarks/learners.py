"""Roma for learners: making crosswords and worksheets, and how short games go.

    python -m benchmarks.learners [--puzzles 100] [--pupils 30] [--deals 50]

It exits with status 1 if a target is missed:

- Every crossword, of any level and size, is made in 0.2 s of processor time.
- Chromium makes and lays out 30 worksheets with their key in 5 s, at any level and size.
- The solver wins 99% of short games, and the bot, whose moves are the hints, 97%.
"""

import argparse
import statistics
import tempfile
import time
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.measuring import verdict
from solitarium import roma
from solitarium.games.roma.goals import SHORT_GOALS
from solitarium.games.roma.puzzles.puzzle import SIZES
from tests.support.browser import chromium_path
from tests.support.site import Site

LEVELS = (1, 2, 3, 4)

_MAKE = """async () => {
  const began = performance.now();
  document.querySelector("#wishes").requestSubmit();
  while (!document.querySelector(".key")) await new Promise(requestAnimationFrame);
  await new Promise((wake) => requestAnimationFrame(() => setTimeout(wake)));
  return (performance.now() - began) / 1000;
}"""


def _puzzles(equalities: int, count: int) -> bool:
    seconds = []
    for level, number in product(LEVELS, range(count)):
        began = time.process_time()
        roma.puzzle(level, equalities, number=number)
        seconds.append(time.process_time() - began)
    median, longest = statistics.median(seconds), max(seconds)
    print(f"crosswords of {equalities} equalities: median {median:.3f} s, longest {longest:.3f} s")
    return longest < 0.2


def _worksheets(pupils: int) -> bool:
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder) / "data") as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium_path())
        page = browser.new_page(service_workers="block")
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable")

        def processor_time() -> float:
            metrics = devtools.send("Performance.getMetrics")["metrics"]
            return float(next(each["value"] for each in metrics if each["name"] == "ProcessTime"))

        seconds, worked = [], []
        for level, size in product(LEVELS, ("small", "medium", "large")):
            page.goto(f"{site.url}/roma/worksheets")
            page.select_option("#level", str(level))
            page.select_option("#size", size)
            page.fill("#count", str(pupils))
            began = processor_time()
            seconds.append(float(page.evaluate(_MAKE)))
            worked.append(processor_time() - began)
    median, longest = statistics.median(seconds), max(seconds)
    print(f"{pupils} worksheets: median {median:.2f} s, longest {longest:.2f} s")
    print(f"  processor time: median {statistics.median(worked):.2f} s, most {max(worked):.2f} s")
    return longest < 5


def _short_games(goal: int, count: int) -> list[bool]:
    met = []
    for player, least in ((roma.solve, 0.99), (roma.bot, 0.97)):
        results = [player(roma.deal(level, n, goal)) for level, n in product(LEVELS, range(count))]
        won = statistics.mean(result.won for result in results)
        exact = statistics.mean(result.won and result.score == goal for result in results)
        steps = statistics.mean(len(result.moves) for result in results)
        print(
            f"{player.__name__:5} goal {goal}: won {won:.1%}, with no more equalities than that "
            f"{exact:.1%}, mean steps {steps:.0f}",
            flush=True,
        )
        met.append(won >= least)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=100, help="of each level and size")
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--deals", type=int, default=50, help="of each level and goal")
    asked = parser.parse_args()
    met = [_puzzles(equalities, asked.puzzles) for equalities in SIZES]
    met.append(_worksheets(asked.pupils))
    met += [each for goal in SHORT_GOALS for each in _short_games(goal, asked.deals)]
    return verdict(met)


if __name__ == "__main__":
    raise SystemExit(main())
