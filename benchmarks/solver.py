"""Spider's solver: its wins, times and memory on one core, and the same beside a peer.

    python -m benchmarks.solver [--deals 1000] [--peer COMMAND] [--peer-deals 20]

A peer is run once for each deal, with the line of ``spider deal --json`` as its input. It prints
``{"moves": [...], "seconds": 1.5}``, with no moves if it found no win. It is killed after 10 s, and
its moves are replayed through the rules. The status is 1 if a target is missed.
"""

import argparse
import json
import shlex
import subprocess
import time
from collections.abc import Sequence
from functools import reduce
from statistics import mean, median
from typing import NamedTuple

from benchmarks.measuring import peak_megabytes, verdict
from solitarium import spider

SECONDS = 10
SHORTEN_SECONDS = 2


class Try(NamedTuple):
    moves: int  #: none, if it did not win
    seconds: float


def ours(table: spider.Table, seconds: float = SECONDS, *, shorten: bool = False) -> Try:
    """The time is the whole call's, with the replay through the rules."""
    began = time.perf_counter()
    found = spider.solve(table, seconds=seconds, shorten=shorten)
    return Try(len(found.moves), time.perf_counter() - began)


def peers(command: str, table: spider.Table) -> Try:
    position = json.dumps(spider.write_position(table))
    try:
        answer = json.loads(
            subprocess.check_output(shlex.split(command), input=position.encode(), timeout=SECONDS)
        )
    except subprocess.TimeoutExpired:
        return Try(0, SECONDS)
    won = reduce(spider.Table.play, answer["moves"], table).is_won
    return Try(len(answer["moves"]) * won, answer["seconds"])


def described(tries: Sequence[Try]) -> str:
    lengths, times = [each.moves for each in tries if each.moves], [each.seconds for each in tries]
    return (
        f"won {len(lengths)} of {len(tries)}, median {1000 * median(times):.1f} ms, "
        f"mean {1000 * mean(times):.1f} ms, median line {median(lengths or [0]):g} moves"
    )


def alone(suits: int, deals: int) -> bool:
    tries = [ours(spider.deal(suits, number)) for number in range(1, deals + 1)]
    print(f"{suits} suits: {described(tries)}", flush=True)
    won, times = mean(each.moves > 0 for each in tries), [each.seconds for each in tries]
    if suits < 4:
        return won == 1 and median(times) < 0.010
    return won >= 0.998 and median(times) < 0.015 and mean(times) < 0.15


def beside(command: str, suits: int, deals: int) -> bool:
    tables = [spider.deal(suits, number) for number in range(1, deals + 1)]
    theirs, quick = zip(*((peers(command, table), ours(table)) for table in tables), strict=True)
    pairs = [
        (ours(table, SHORTEN_SECONDS, shorten=True).moves, other.moves)
        for table, other in zip(tables, theirs, strict=True)
        if other.moves
    ]
    ratio = median(each.seconds for each in theirs) / median(each.seconds for each in quick)
    short, long = (median(lengths) for lengths in zip(*pairs or [(0, 0)], strict=True))
    print(
        f"{suits} suits, peer: {described(theirs)}\n"
        f"{suits} suits, ours: {described(quick)}: {ratio:.0f} times as fast\n"
        f"{suits} suits, shortened, on the peer's wins: median {short:g} moves to its {long:g}, "
        f"shorter on {sum(0 < a < b for a, b in pairs)} of {len(pairs)}",
        flush=True,
    )
    return bool(ratio >= 100 and short < long)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suits", type=int, nargs="+", default=[1, 2, 4])
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--peer", metavar="COMMAND")
    parser.add_argument("--peer-deals", type=int, default=20)
    asked = parser.parse_args()
    ours(spider.deal(1, 1))
    met = [alone(suits, asked.deals) for suits in asked.suits]
    if asked.peer:
        met += [beside(asked.peer, suits, asked.peer_deals) for suits in asked.suits]
    ours(spider.deal(4, 1), SECONDS, shorten=True)  # its beams widen until the memory is used
    print(f"peak memory of the process: {peak_megabytes():.0f} MB")
    return verdict([*met, peak_megabytes() <= 256])


if __name__ == "__main__":
    raise SystemExit(main())
