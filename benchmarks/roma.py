"""Roma's solver, bot and hints: how often they win, what they score and how long they take.

    python -m benchmarks.roma [--deals 200] [--tables 40] [--first 1]

Times are processor seconds. It exits with status 1 if a target is missed:

- The solver scores 15 on 99% of deals, in a median of under 0.3 s.
- The bot wins 99% (97% at level 4), with a mean score of 12, each game in under 5 s.
- 99% of the tables that either wins are within 15 rows and 21 columns, which is what a 1024×700
  screen shows with cells of 36 px.
- No hint takes 1 s.
"""

import argparse
import contextlib
import random
import statistics
import time
from collections.abc import Callable
from functools import reduce

from benchmarks.measuring import verdict
from solitarium import IllegalMoveError, roma

LEVELS = (1, 2, 3, 4)
ROWS, COLUMNS = 15, 21


def scattered(table: roma.Table, chance: random.Random, cards: int = 20) -> roma.Table:
    """Cards from all three piles, laid anyhow near the middle."""
    wanted = len(table.layout) + cards
    while len(table.layout) < wanted:
        pile = chance.choices(["number", "operation", "equals"], [4, 2, 1])[0]
        with contextlib.suppress(IllegalMoveError):
            table = table.play(f"{pile} {chance.randint(-5, 5)},{chance.randint(-5, 5)}")
    return table


def half_built(table: roma.Table, chance: random.Random) -> roma.Table:
    """Some of a solution's cards in their places, with holes and no equals signs."""
    return reduce(roma.Table.play, roma.solve(table).moves[: chance.randint(10, 45)], table)


def cluttered(table: roma.Table, chance: random.Random) -> roma.Table:
    """The first part of the bot's game, with six more cards dropped about it."""
    moves = roma.bot(table).moves[: chance.randint(20, 50)]
    return scattered(reduce(roma.Table.play, moves, table), chance, 6)


def muddled(table: roma.Table, chance: random.Random) -> roma.Table:
    """A table that would win, had two pairs of cards not been swapped."""
    table = reduce(roma.Table.play, roma.solve(table).moves[:-1], table)
    for _ in range(2):
        table = table.play("swap {} {}".format(*chance.sample(list(table.layout), 2)))
    return table


UNTIDY = (scattered, half_built, cluttered, muddled)


def follow_hints(table: roma.Table) -> tuple[roma.Table, list[float]]:
    """The table when the hints run out, and how long each took."""
    seconds = []
    while True:
        began = time.process_time()
        moves = roma.hint(table.view).moves
        seconds.append(time.process_time() - began)
        if not moves:
            return table, seconds
        table = reduce(roma.Table.play, moves, table)


def size(table: roma.Table) -> tuple[int, ...]:
    """The rows and columns that the cards span."""
    return tuple(max(axis) - min(axis) + 1 for axis in zip(*table.layout, strict=True))


def _compactness(deals: list[roma.Table], results: list[roma.Result]) -> bool:
    sizes = [
        size(reduce(roma.Table.play, result.moves, deal))
        for deal, result in zip(deals, results, strict=True)
        if result.won
    ]
    compact = statistics.mean(rows <= ROWS and columns <= COLUMNS for rows, columns in sizes)
    rows, columns = (statistics.mean(axis) for axis in zip(*sizes, strict=True))
    print(f"      won tables: mean {rows:.1f} by {columns:.1f}, compact {compact:.1%}", flush=True)
    return compact >= 0.99


def _games(player: Callable[[roma.Table], roma.Result], level: int, numbers: range) -> bool:
    deals = [roma.deal(level, number) for number in numbers]
    results, seconds = [], []
    for deal in deals:
        began = time.process_time()
        results.append(player(deal))
        seconds.append(time.process_time() - began)
    won = statistics.mean(result.won for result in results)
    full = statistics.mean(result.won and result.score >= 15 for result in results)
    score = statistics.mean(result.score for result in results)
    moves = statistics.mean(sum(move.cost for move in result.moves) for result in results)
    print(
        f"{player.__name__:5} level {level}: won {won:.1%}, with 15 points {full:.1%}, "
        f"mean score {score:.2f}, mean moves {moves:.1f}, "
        f"median {statistics.median(seconds):.3f} s, longest {max(seconds):.2f} s",
        flush=True,
    )
    if not _compactness(deals, results):
        return False
    if player is roma.solve:
        return full >= 0.99 and statistics.median(seconds) < 0.3
    return won >= (0.97 if level == 4 else 0.99) and score >= 12 and max(seconds) < 5


def _hints(untidy: Callable[[roma.Table, random.Random], roma.Table], numbers: range) -> bool:
    won, seconds = 0, []
    for number in numbers:
        deal = roma.deal(LEVELS[number % len(LEVELS)], number)
        end, times = follow_hints(untidy(deal, random.Random(number)))
        won += end.is_won
        seconds += times
    print(
        f"hints on {untidy.__name__} tables: won {won} of {len(numbers)}, "
        f"median {statistics.median(seconds):.3f} s, longest {max(seconds):.2f} s",
        flush=True,
    )
    return max(seconds) < 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200, help="at each level")
    parser.add_argument("--tables", type=int, default=40, help="of each untidy sort")
    parser.add_argument("--first", type=int, default=1, help="the first deal's number")
    asked = parser.parse_args()
    deals = range(asked.first, asked.first + asked.deals)
    tables = range(asked.first, asked.first + asked.tables)
    met = [_games(player, level, deals) for player in (roma.solve, roma.bot) for level in LEVELS]
    met += [_hints(untidy, tables) for untidy in UNTIDY]
    return verdict(met)


if __name__ == "__main__":
    raise SystemExit(main())
