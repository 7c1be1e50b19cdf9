"""How many actions a second the server takes, and how it answers a crowd of players.

The target: 1,000 players, each moving every 2 s, with p99 under 100 ms, no error, and each worker
under 400 MB. The goal is 2,000.
"""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from benchmarks.server.players import (
    DATABASES,
    Connection,
    Latencies,
    Player,
    crowd,
    play_at_a_pace,
    running_site,
)
from solitarium.web.server.ports import allow_many_connections
from tests.support.site import Site

_CLIENTS = 16
_FLAT_OUT_SECONDS = 3

_Request = Callable[[Player, Connection], Awaitable[None]]


async def flat_out(site: Site, players: Sequence[Player], request: _Request) -> Latencies:
    """Each client sends its next request as soon as the last is answered."""
    latencies, end = Latencies(), time.perf_counter() + _FLAT_OUT_SECONDS

    async def send(player: Player) -> None:
        connection = await Connection.to(site)
        while (start := time.perf_counter()) < end:
            await request(player, connection)
            latencies.add_since(start)
        connection.close()

    await asyncio.gather(*map(send, players))
    return latencies


def cpu_seconds(site: Site) -> float:
    """Spent by the server's processes, which leaves out PostgreSQL's."""
    return sum(sum(process.cpu_times()[:2]) for process in site.processes())


async def measure(site: Site, sizes: Sequence[int], seconds: int) -> None:
    players = await crowd(site, max(sizes))
    for case, request in (("empty POSTs", Player.ping), ("actions", Player.move)):
        before = cpu_seconds(site)
        latencies = await flat_out(site, players[:_CLIENTS], request)
        cost = 1000 * (cpu_seconds(site) - before) / len(latencies.seconds)
        rate = len(latencies.seconds) / _FLAT_OUT_SECONDS
        print(f"  {f'{rate:,.0f} {case} a second':28}{latencies}  {cost:.2f} ms of CPU each")
    for size in sizes:
        print(f"  {f'{size:,} players':28}{await play_at_a_pace(site, players[:size], seconds)}")
    largest = max(process.memory_info().rss for process in site.processes()[1:])
    print(f"  largest worker: {largest / 1e6:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, nargs="+", default=DATABASES)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--players", type=int, nargs="+", default=[1000, 1500, 2000])
    parser.add_argument("--seconds", type=int, default=20)
    options = parser.parse_args()
    allow_many_connections()
    for database in options.database:
        print(f"{database}, --workers {options.workers}")
        with running_site(database, options.workers) as site:
            asyncio.run(measure(site, options.players, options.seconds))


if __name__ == "__main__":
    main()
