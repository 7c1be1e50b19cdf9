"""Other players' latency while the solver has more questions than it can take.

The target: their p99 at most doubles. Rounds with and without the questions take turns.

The questions are about positions that take the solver all its time. With ``--easy`` they are about
fresh deals, which take milliseconds: that floods the web worker and leaves the solver partly idle.
"""

import argparse
import asyncio
import itertools
from collections import Counter
from collections.abc import Iterator

from benchmarks.measuring import verdict
from benchmarks.server.players import (
    DATABASES,
    Connection,
    Latencies,
    Player,
    Recording,
    crowd,
    play_at_a_pace,
    running_site,
)
from solitarium import spider
from solitarium.web.server.ports import allow_many_connections
from tests.support.site import Site

_ASKERS = 12


def questions(easy: bool) -> Iterator[Recording]:
    for number in itertools.count(1):
        table, moves = spider.deal(4, number), [] if easy else ["deal"] * 4
        for move in moves:
            table = table.play(move)
        if easy or spider.solve(table, seconds=1).outcome.value == "unknown":
            yield Recording({"game": "spider", "level": 4, "number": number}, moves)


async def keep_asking(
    site: Site, asker: Player, retry: float, stop: asyncio.Event, told: Counter[int]
) -> None:
    connection = await Connection.to(site)
    while not stop.is_set():
        status, _ = await connection.post(f"/games/{asker.game}/outlook", asker.token)
        told[status] += 1
        if status != 200:
            await asyncio.sleep(retry)
    connection.close()


async def measure(site: Site, asked: list[Recording], options: argparse.Namespace) -> bool:
    connection = await Connection.to(site)
    askers = [await Player.join(connection, each, len(each.moves)) for each in asked]
    connection.close()
    players, idle, saturated = await crowd(site, options.players), Latencies(), Latencies()
    told: Counter[int] = Counter()
    for _ in range(options.rounds):
        stop, before = asyncio.Event(), told[200]
        asking = asyncio.gather(
            *(keep_asking(site, asker, options.retry, stop, told) for asker in askers)
        )
        while told[200] < before + _ASKERS and not asking.done():  # the first answer may compile
            await asyncio.sleep(0.1)
        saturated += await play_at_a_pace(site, players, options.seconds)
        stop.set()
        await asking
        idle += await play_at_a_pace(site, players, options.seconds)
    print(f"solver idle       {idle}\nsolver saturated  {saturated}")
    print(f"p99 is {saturated.milliseconds(99) / idle.milliseconds(99):.2f} times as long")
    print(f"{told[200]} questions were answered, and {told[503]} were told that it is busy")
    return saturated.milliseconds(99) <= 2 * idle.milliseconds(99)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--players", type=int, default=400)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--seconds", type=int, default=6)
    parser.add_argument("--retry", type=float, default=1, help="seconds; Retry-After says 1")
    parser.add_argument("--easy", action="store_true")
    options = parser.parse_args()
    asked = list(itertools.islice(questions(options.easy), _ASKERS))
    allow_many_connections()
    with running_site(options.database, options.workers) as site:
        met = asyncio.run(measure(site, asked, options))
    return verdict([met])


if __name__ == "__main__":
    raise SystemExit(main())
