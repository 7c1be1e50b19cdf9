"""The costliest requests that the limits allow, and clients that stall.

The targets: a request takes at most 1 s of a web worker and 100 MB, a reply is at most 2 MB before
compression, an action stores at most 2 kB on average, and the other players' p99 at most doubles.
A client repeats its request as soon as it is answered, as far as a player's rate limit allows.
"""

import argparse
import asyncio
import json
import socket
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from itertools import cycle
from typing import NamedTuple

from benchmarks.measuring import verdict
from benchmarks.server import bystanders
from benchmarks.server.players import Connection, Player, Recording, crowd, run
from benchmarks.server.sites import cpu_seconds, running_site
from solitarium.web.server.ports import allow_many_connections
from tests.support import long_games
from tests.support.site import Site

_SECONDS_BETWEEN_REQUESTS = 60 / 1200
_STALLED = 1000


class Case(NamedTuple):
    game: Callable[[], long_games.LongGame]
    clients: int
    requests: tuple[str, ...]  #: ``METHOD route`` or an action; by default the game's last actions
    resigned: bool = False


_LOOKS = ("GET line", "GET replay")
_REVIEWS = ("POST review", "POST coach-review")
CASES = {
    "a Roma block's line and replay": Case(partial(long_games.roma_block, 4000), 6, _LOOKS, True),
    "a whole line of that block": Case(partial(long_games.roma_block, 250), 2, _LOOKS, True),
    "undo 19,000": Case(partial(long_games.to_and_fro, 19_001), 1, ("undo 19000", "redo 19000")),
    "reviews of chains": Case(partial(long_games.to_and_fro, 80, 250), 2, _REVIEWS),
    "reviews of 3,000 moves": Case(partial(long_games.to_and_fro, 12, 250), 2, _REVIEWS),
    "20,000 steps: line, replay, reviews": Case(
        partial(long_games.to_and_fro, 20_000), 2, _LOOKS + _REVIEWS, True
    ),
    "a whole line of 3,000 steps": Case(partial(long_games.to_and_fro, 3000), 2, _LOOKS, True),
    "Roma's lines of powers": Case(partial(long_games.roma_powers, 500), 1, ()),
    "Roma's 250 huge cards": Case(partial(long_games.roma_huge_deal, 300), 1, ()),
}


async def request(player: Player, what: str, connection: Connection, encoding: str = "gzip") -> int:
    """The length of the reply."""
    method, _, route = what.partition(" ")
    address, body = f"/games/{player.game}/{route}", ""
    if method not in ("GET", "POST"):
        method, address = "POST", f"/games/{player.game}/actions"
        body = json.dumps({"action": what, "turn": player.turn})
        player.turn += 1
    status, content = await connection.send(method, address, player.token, body, encoding)
    if status not in (200, 503) and b"too_long_to_review" not in content:
        raise RuntimeError(f"{what}: {status} {content!r}")
    return len(content)


def stored_bytes(site: Site) -> int:
    with closing(sqlite3.connect(site.folder / "solitarium.sqlite3")) as database:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(database.execute(query).fetchone()[0])


async def cost_of(site: Site, asking: Awaitable[int]) -> tuple[float, float, float]:
    """The web workers' seconds, the most that one grew in MB, and the reply's MB."""
    workers = [process for process in site.processes() if process.nice() < 19]
    sizes, before, grown = [each.memory_info().rss for each in workers], cpu_seconds(site), 0
    task = asyncio.ensure_future(asking)
    while not (await asyncio.wait([task], timeout=0.005))[0]:
        grown = max(grown, *(w.memory_info().rss - s for w, s in zip(workers, sizes, strict=True)))
    return cpu_seconds(site) - before, grown / 1e6, task.result() / 1e6


async def try_case(
    name: str, site: Site, others: list[Player], options: argparse.Namespace
) -> bool:
    case, connection, is_sqlite = (
        CASES[name],
        await Connection.to(site),
        options.database == "sqlite",
    )
    start, actions = case.game()
    player = await Player.join(connection, Recording(start, actions), batches=True)
    size = stored_bytes(site) if is_sqlite else 0
    step = min(200, 50_000 // max(map(len, actions)))
    for at in range(0, len(actions), step):
        player.held = actions[at : at + step]
        await player.flush(connection)
    stored = (stored_bytes(site) - size) / len(actions) / 1000 if is_sqlite else 0
    if case.resigned:
        await player.act(connection, "resign")
    asked = case.requests or actions[-100:]
    costs = [
        await cost_of(site, request(player, what, connection, "identity")) for what in asked[:4]
    ]
    seconds, grown, reply = map(max, zip(*costs, strict=True))
    print(
        f"{name}: {seconds:.2f} s, {grown:.0f} MB, a reply of {reply:.2f} MB, "
        f"{stored:.2f} kB an action"
    )
    in_turn = cycle(asked)

    async def nuisance(connection: Connection) -> None:
        pause = asyncio.sleep(_SECONDS_BETWEEN_REQUESTS * case.clients)
        await asyncio.gather(request(player, next(in_turn), connection), pause)

    harmless = await bystanders.is_harmless("", site, others, [nuisance] * case.clients, options)
    return harmless and seconds <= 1 and grown <= 100 and reply <= 2 and stored <= 2


async def stall(site: Site, seconds: int, _: Connection) -> None:
    """Open many connections that send part of a body and go quiet."""
    head = b"POST /api/v1/guests HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 99\r\n\r\n{"
    end, sockets = time.perf_counter() + seconds + 1, []
    for _count in range(_STALLED):
        sockets.append(socket.create_connection(("127.0.0.1", site.port)))
        sockets[-1].sendall(head)
        await asyncio.sleep(0.001)
    await asyncio.sleep(end - time.perf_counter())
    for each in sockets:
        each.close()
    await asyncio.sleep(0.5)


async def measure(site: Site, options: argparse.Namespace) -> list[bool]:
    others = await crowd(site, range(options.players), batches=True)
    met = [await try_case(name, site, others, options) for name in CASES if options.only in name]
    if options.only in (name := f"{_STALLED:,} stalled clients"):
        stalling = [partial(stall, site, options.seconds)]
        met.append(await bystanders.is_harmless(name, site, others, stalling, options))
    return met


def main() -> int:
    parser = bystanders.parser(__doc__)
    parser.add_argument("--only", default="", help="the cases whose names hold these words")
    options = parser.parse_args()
    allow_many_connections()
    with running_site(options.database, options.workers) as site:
        return verdict(run(measure(site, options)))


if __name__ == "__main__":
    raise SystemExit(main())
