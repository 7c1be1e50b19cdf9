"""What one client's requests do to the other players' moves."""

import argparse
import asyncio
from collections.abc import Awaitable, Callable, Sequence

from benchmarks.server.players import Connection, Latencies, Player, play_at_a_pace
from benchmarks.server.sites import DATABASES
from tests.support.site import Site

#: Makes one request, and any pause that follows it.
Nuisance = Callable[[Connection], Awaitable[object]]


def parser(description: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--database", choices=DATABASES, default="sqlite")
    options.add_argument("--workers", type=int, default=1)
    options.add_argument("--players", type=int, default=400)
    options.add_argument("--rounds", type=int, default=3)
    options.add_argument("--seconds", type=int, default=4)
    return options


async def is_harmless(
    case: str,
    site: Site,
    players: Sequence[Player],
    nuisances: Sequence[Nuisance],
    options: argparse.Namespace,
) -> bool:
    """Whether the players' p99 at most doubles. Calm and troubled rounds take turns."""

    async def repeat(nuisance: Nuisance, stop: asyncio.Event) -> None:
        connection = await Connection.to(site)
        while not stop.is_set():
            await nuisance(connection)
        connection.close()

    calm, troubled = Latencies(), Latencies()
    for _ in range(options.rounds):
        calm += await play_at_a_pace(site, players, options.seconds)
        stop = asyncio.Event()
        running = asyncio.gather(*(repeat(nuisance, stop) for nuisance in nuisances))
        await asyncio.sleep(0.3)
        troubled += await play_at_a_pace(site, players, options.seconds)
        stop.set()
        await running
    before, after = calm.milliseconds(99), troubled.milliseconds(99)
    errors = calm.errors + troubled.errors
    figures = f"{before:5.1f} ms, then {after:6.1f} ms: {after / before:5.2f} times"
    print(f"{case:46} others' p99 {figures}, {errors} errors", flush=True)
    return after <= 2 * before and not errors
