"""Other players' latency while the solver has more questions than it can take.

The target: their p99 at most doubles. Rounds with and without the questions take turns.
"""

import argparse
import asyncio
from collections import Counter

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
from solitarium.web.hosting.ports import allow_many_connections
from tests.support.site import Site

_ASKERS = 12
_SECONDS_AFTER_BUSY = 0.1


async def keep_asking(site: Site, asker: Player, stop: asyncio.Event, told: Counter[int]) -> None:
    connection = await Connection.to(site)
    while not stop.is_set():
        status, _ = await connection.post(f"/games/{asker.game}/outlook", asker.token)
        told[status] += 1
        if status != 200:
            await asyncio.sleep(_SECONDS_AFTER_BUSY)
    connection.close()


async def measure(site: Site, size: int, rounds: int, seconds: int) -> None:
    connection, askers = await Connection.to(site), []
    for number in range(1, _ASKERS + 1):
        deal = Recording({"game": "spider", "level": 4, "number": number}, [])
        askers.append(await Player.join(connection, deal))
    connection.close()
    players, idle, saturated = await crowd(site, size), Latencies(), Latencies()
    told: Counter[int] = Counter()
    for _ in range(rounds):
        stop, before = asyncio.Event(), told[200]
        asking = asyncio.gather(*(keep_asking(site, asker, stop, told) for asker in askers))
        while told[200] < before + _ASKERS and not asking.done():  # the first answer may compile
            await asyncio.sleep(0.1)
        saturated += await play_at_a_pace(site, players, seconds)
        stop.set()
        await asking
        idle += await play_at_a_pace(site, players, seconds)
    print(f"solver idle       {idle}\nsolver saturated  {saturated}")
    print(f"p99 is {saturated.milliseconds(99) / idle.milliseconds(99):.2f} times as long")
    print(f"{told[200]} questions were answered, and {told[503]} were told that it is busy")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--players", type=int, default=400)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=6)
    options = parser.parse_args()
    allow_many_connections()
    with running_site(options.database, options.workers) as site:
        asyncio.run(measure(site, options.players, options.rounds, options.seconds))


if __name__ == "__main__":
    main()
