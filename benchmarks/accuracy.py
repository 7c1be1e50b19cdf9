"""Whether accuracy measures skill and not luck: two players of the same deals, each reviewed.

The targets: the stronger player has the higher accuracy, and the gap between the players is wider
than either's gap between choices that follow a good card and those that follow a bad one.
"""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from statistics import mean

from benchmarks.measuring import verdict
from solitarium.games.spider.dealing import deal
from solitarium.games.spider.rules import Table
from solitarium.solvers.spider import coach
from solitarium.solvers.spider.coach.efforts import Effort
from solitarium.solvers.spider.puzzles.aims import shows_card
from solitarium.solvers.spider.puzzles.practice import shares_kept

WEAK, STRONG = 1, 1000  # positions that the coach's search judges


def choices(start: Table, effort: int) -> Iterator[tuple[float, float]]:
    """For each choice after the first: the luck of the card before it, and the percentage kept."""
    moves = coach.play(start, Effort(search=effort)).moves
    views = [table.view for table in accumulate(moves, Table.play, initial=start)]
    review = coach.review(views, moves)
    shown = [at for at in range(1, len(views)) if shows_card(views[at - 1], views[at])]
    for first, end in pairwise(shown):
        rest = replace(review, estimates=review.estimates[first:], choice=review.choice[first:])
        for kept in shares_kept(views[first : end + 1], rest):
            yield review.luck[first - 1], 100 * kept


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suits", type=int, default=4)
    parser.add_argument("--deals", type=int, default=48)
    parser.add_argument("--first", type=int, default=25, help="the formula was chosen on 1 to 24")
    options = parser.parse_args()
    deals = [deal(options.suits, options.first + at) for at in range(options.deals)]
    accuracy, gaps = {}, []
    for effort in (WEAK, STRONG):
        kept = [share for _, share in sorted(c for each in deals for c in choices(each, effort))]
        bad, good = mean(kept[: len(kept) // 2]), mean(kept[len(kept) // 2 :])
        accuracy[effort] = mean(kept)
        gaps.append(abs(good - bad))
        print(
            f"effort {effort}: {mean(kept):.1f}% in {len(kept)} choices;"
            f" {good:.1f}% after the luckier half of the cards, and {bad:.1f}% after the others"
        )
    return verdict([accuracy[STRONG] - accuracy[WEAK] > max(gaps)])


if __name__ == "__main__":
    sys.exit(main())
