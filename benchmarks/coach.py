"""Spider's coach: its win rate, lines, time and memory, and how true its chances are.

    python -m benchmarks.coach [--suits 1 2 4] [--deals 2000] [--first 1] [--keep FOLDER]
                               [--against FOLDER] [--weights FOLDER] [--effort N ...] [--follow 5]

Training never sees a numbered deal. Times are processor seconds. With ``--keep``, games are noted
there, and a later run goes on from them. ``--against`` compares with the games kept in another
folder, deal by deal. The status is 1 if a target is missed.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import mean, median, stdev
from typing import NamedTuple

import numpy as np

from benchmarks.coach_luck import luck_of
from benchmarks.measuring import peak_megabytes, verdict
from solitarium import spider
from solitarium.core.confidence import wilson_interval
from solitarium.solvers.spider import coach
from solitarium.solvers.spider.coach import chances, network, planning
from solitarium.solvers.spider.coach.efforts import GAMES, Effort
from solitarium.solvers.spider.coach.parts import first_part

WIN_RATES = {1: 0.98, 2: 0.86, 4: 0.55}
#: At four suits: the median moves of a won game, and a line's 99th percentile and greatest length.
MOVES = (280, 35, 60)
SURE = 12  # log-odds


class Game(NamedTuple):
    number: int
    won: bool
    seconds: float
    lines: list[int]  #: the moves from each stop to the next, in parts if a hint would cut them
    odds: list[float]  #: the network's, at the start and each time that cards were turned or dealt
    luck: list[float]  #: of each of those times

    @property
    def skill(self) -> float:
        """The result less its luck, which has the same mean and a smaller spread."""
        return self.won - sum(self.luck)

    @property
    def skills(self) -> list[float]:
        """For each of ``odds``, the result less the luck that was still to come."""
        return [self.won - sum(self.luck[at:]) for at in range(len(self.odds))]


def measured(number: int, start: spider.Table, game: spider.BotGame) -> Game:
    tables = list(accumulate(game.moves, spider.Table.play, initial=start))
    shown = [at for at, (old, new) in enumerate(pairwise(tables)) if _unseen(new) < _unseen(old)]
    sets = [at for at, (old, new) in enumerate(pairwise(tables)) if new.sets != old.sets]
    lines = [
        length
        for last, end in pairwise(sorted({-1, *shown, *sets}))
        for length in _as_hints(tables[last + 1], game.moves[last + 1 : end + 1])
    ]
    odds = np.clip([chances.odds_of(tables[at + 1].view) for at in (-1, *shown)], -SURE, SURE)
    luck = [round(luck_of(tables[at], game.moves[at], 1000 * number + at), 4) for at in shown]
    return Game(number, game.won, game.seconds, lines, odds.round(3).tolist(), luck)


def _as_hints(table: spider.Table, line: Sequence[spider.Move]) -> Iterator[int]:
    while line:
        part = first_part(table.view, line)
        table, line = reduce(spider.Table.play, part, table), line[len(part) :]
        yield len(part)


def _unseen(table: spider.Table) -> int:
    return len(table.stock) + sum(len(column.face_down) for column in table.columns)


def kept_games(path: Path) -> dict[int, Game]:
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return {game.number: game for game in (Game(*json.loads(line)) for line in lines)}


def games_of(suits: int, numbers: range, effort: Effort, path: Path) -> Iterator[Game]:
    kept = kept_games(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", buffering=1, encoding="utf-8") as file:
        for number in numbers:
            if number not in kept:
                start, began = spider.deal(suits, number), time.process_time()
                game = coach.play(start, effort)
                seconds = round(time.process_time() - began, 3)
                kept[number] = measured(number, start, game)._replace(seconds=seconds)
                print(json.dumps(kept[number]), file=file)
            yield kept[number]


def _with_interval(shares: Sequence[float]) -> str:
    return f"{100 * mean(shares):.1f} ± {196 * stdev(shares) / len(shares) ** 0.5:.1f}"


def strength(suits: int, games: Sequence[Game]) -> bool:
    wins, seconds = sum(game.won for game in games), [game.seconds for game in games]
    low, high = wilson_interval(wins, len(games))
    print(
        f"{suits} suits: won {wins} of {len(games)} ({low:.1%} to {high:.1%}), "
        f"less luck {_with_interval([game.skill for game in games])}%, "
        f"{mean(seconds):.2f} s a game, at most {max(seconds):.1f} s"
    )
    return wins >= WIN_RATES[suits] * len(games) and max(seconds) <= 10


def comparison(games: Sequence[Game], others: dict[int, Game]) -> None:
    pairs = [(game, others[game.number]) for game in games if game.number in others]
    if len(pairs) < 2:
        raise SystemExit("The games to compare with are not of these deals.")
    print(
        f"  against the other, on {len(pairs)} deals: "
        f"{_with_interval([ours.won - theirs.won for ours, theirs in pairs])} points, "
        f"less luck {_with_interval([ours.skill - theirs.skill for ours, theirs in pairs])}"
    )


def lengths(suits: int, games: Sequence[Game]) -> bool:
    lines = [line for game in games for line in game.lines]
    won = median([sum(game.lines) for game in games if game.won] or [0])
    found = (won, np.percentile(lines, 99), max(lines))
    print("  moves: {:g} in the median win; in a line, p99 {:g} and at most {}".format(*found))
    return suits != 4 or all(moves <= most for moves, most in zip(found, MOVES, strict=True))


def calibration(suits: int, games: Sequence[Game]) -> bool:
    """Whether the estimate is within 5 points in each tenth that holds 100 positions or more."""
    odds = np.array([each for game in games for each in game.odds])
    won = np.array([game.won for game in games for _ in game.odds])
    skill = np.concatenate([game.skills for game in games])
    said = np.array([chances.corrected(each, suits) for each in odds])
    tenths, gaps = np.minimum(10 * said, 9).astype(int), []
    for tenth in np.unique(tenths):
        among = tenths == tenth
        gaps.append(abs(said[among].mean() - won[among].mean()) * (among.sum() >= 100))
        print(
            f"  said {said[among].mean():6.1%}, won {won[among].mean():6.1%} of {among.sum():,}, "
            f"less luck {skill[among].mean():.1%}"
        )
    print(f"  largest gap {100 * max(gaps):.1f} points")
    return bool(max(gaps) <= 0.05)


def hints(suits: int, numbers: range) -> bool:
    """Play games by asking for a hint after every move, each time with nothing remembered."""
    times, circles = [], 0
    for number in numbers:
        table, met = spider.deal(suits, number), set()
        while table not in met:
            met.add(table)
            planning.forget()
            began = time.process_time()
            advice = spider.hint(table.view)
            times.append(time.process_time() - began)
            if not advice.moves:
                break
            table = table.play(advice.moves[0])
        else:
            circles += 1
    print(
        f"  {len(times)} hints: median {median(times):.3f} s, longest {max(times):.2f} s; "
        f"{circles} of {len(numbers)} games went round in a circle"
    )
    return max(times) < 1 and not circles


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suits", type=int, nargs="+", default=list(WIN_RATES))
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--follow", type=int, default=5, help="games played hint by hint")
    parser.add_argument("--effort", type=int, nargs="+", help=str(Effort._fields))
    parser.add_argument("--weights", type=Path, default=network.WEIGHTS_FOLDER, metavar="FOLDER")
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    parser.add_argument("--against", type=Path, metavar="FOLDER")
    asked = parser.parse_args()
    network.WEIGHTS_FOLDER = asked.weights
    numbers, met = range(asked.first, asked.first + asked.deals), []
    coach.play(spider.deal(asked.suits[0], 1), Effort(search=10))  # loads all that games need
    with tempfile.TemporaryDirectory() as scratch:
        for suits in asked.suits:
            path = Path(asked.keep or scratch, f"{suits}.jsonl")
            effort = Effort(*asked.effort) if asked.effort else GAMES[suits]
            games = list(games_of(suits, numbers, effort, path))
            met.append(strength(suits, games))
            if asked.against:
                comparison(games, kept_games(asked.against / path.name))
            met += [lengths(suits, games), calibration(suits, games)]
            met += [hints(suits, numbers[: asked.follow])] if asked.follow else []
    print(f"peak memory of the process: {peak_megabytes():.0f} MB")
    return verdict([*met, peak_megabytes() <= 256])


if __name__ == "__main__":
    raise SystemExit(main())
