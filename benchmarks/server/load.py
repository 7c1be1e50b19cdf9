"""How many players and actions the server takes, beside the first release in the same run.

The targets, on each database:

- 1.5 times that release's players at once, with p99 under 100 ms and no error. The goal is 4,000.
- 0.7 times its actions a second, one to a request, with undos and wins among them.
- Each worker under 400 MB.
"""

import argparse
import asyncio
import itertools
import time
from collections.abc import Sequence

from benchmarks.measuring import verdict
from benchmarks.server.players import Connection, Player, crowd, play_at_a_pace, run
from benchmarks.server.sites import DATABASES, cpu_seconds, running_site
from solitarium.web.server.ports import allow_many_connections
from tests.support.site import Site

_CLIENTS = 16
_ROUNDS, _ROUND_SECONDS = 3, 2
_MOVES_TO_AN_UNDO = 10
_STEP = 250  # players


async def flat_out(site: Site, players: Sequence[Player]) -> int:
    """How many actions a round takes, if each client sends one as soon as the last is answered."""
    actions, end = itertools.count(), time.perf_counter() + _ROUND_SECONDS

    async def send(player: Player) -> None:
        connection = await Connection.to(site)
        while time.perf_counter() < end:
            await player.move(connection)
            next(actions)
            if player.made % _MOVES_TO_AN_UNDO == 0 and player.made < len(player.recording.moves):
                for action in ("undo", player.recording.moves[player.made - 1]):
                    await player.act(connection, action)
                    next(actions)
        connection.close()

    await asyncio.gather(*map(send, players))
    return next(actions)


async def action_rates(sites: dict[str, Site]) -> list[float]:
    """The sites take turns, so that noise falls on both."""
    players = {
        name: await crowd(site, range(_CLIENTS), batches=False) for name, site in sites.items()
    }
    taken, before = dict.fromkeys(sites, 0), {name: cpu_seconds(sites[name]) for name in sites}
    for _, name in itertools.product(range(_ROUNDS), sites):
        taken[name] += await flat_out(sites[name], players[name])
    rates = [count / (_ROUNDS * _ROUND_SECONDS) for count in taken.values()]
    for name, rate in zip(sites, rates, strict=True):
        cost = 1000 * (cpu_seconds(sites[name]) - before[name]) / taken[name]
        print(f"  {name:8}{rate:6,.0f} actions a second, {cost:.2f} ms of CPU each", flush=True)
    return rates


async def capacity(
    name: str, site: Site, size: int, seconds: int, machine: asyncio.Lock, *, batches: bool
) -> int:
    """The largest crowd that is served well, in steps up or down from ``size``."""
    players: list[Player] = []
    served: dict[int, bool] = {0: True}
    while size not in served:
        async with machine:  # the sites take turns here too
            players += await crowd(site, range(len(players), size), batches=batches)
            latencies = await play_at_a_pace(site, players[:size], seconds)
        print(f"  {name:8}{size:6,} players  {latencies}", flush=True)
        served[size] = latencies.milliseconds(99) < 100 and not latencies.errors
        size += _STEP if served[size] else -_STEP
    return max(size for size, well in served.items() if well)


async def measure(sites: dict[str, Site], options: argparse.Namespace) -> list[bool]:
    old_rate, rate = await action_rates(sites)
    print(f"  actions a second: {rate / old_rate:.2f} times")
    met = [rate >= 0.7 * old_rate]
    if options.seconds:
        (old_name, old_site), (name, site) = sites.items()
        # At two seconds a move, a site serves somewhat fewer players than twice its rate.
        guess, machine = max(round(1.5 * old_rate / _STEP), 1), asyncio.Lock()
        old, new = await asyncio.gather(
            capacity(old_name, old_site, guess * _STEP, options.seconds, machine, batches=False),
            capacity(name, site, 3 * guess // 2 * _STEP, options.seconds, machine, batches=True),
        )
        largest = max(process.memory_info().rss for process in site.processes()[1:]) / 1e6
        print(f"  players at once: {new:,} to {old:,}. Largest worker: {largest:.0f} MB")
        met += [new >= 1.5 * old, largest < 400]
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, nargs="+", default=DATABASES)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--beside", default="24fda96", help="a commit whose page sent no batches")
    parser.add_argument("--seconds", type=int, default=12, help="for each crowd; 0 for no crowds")
    options = parser.parse_args()
    allow_many_connections()
    met = []
    for database in options.database:
        print(f"{database}, --workers {options.workers}")
        with (
            running_site(database, options.workers, options.beside) as old,
            running_site(database, options.workers) as new,
        ):
            met += run(measure({options.beside: old, "this": new}, options))
    return verdict(met)


if __name__ == "__main__":
    raise SystemExit(main())
