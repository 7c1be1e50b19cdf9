"""Other players' latency while the solver has more questions than it can take.

The target: their p99 at most doubles, in each of four cases. Hard questions take the solver all its
time, and easy ones milliseconds. After a 503 the askers wait 1 s, as they are told, or 0.1 s.
"""

import argparse
import asyncio
import itertools
from collections import Counter
from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import verdict
from benchmarks.server import bystanders
from benchmarks.server.players import Connection, Player, Recording, crowd, run
from benchmarks.server.sites import running_site
from solitarium import spider
from solitarium.web.server.ports import allow_many_connections
from tests.support.site import Site

_ASKERS = 12


def questions(kind: str) -> Iterator[Recording]:
    for number in itertools.count(1):
        table, moves = spider.deal(4, number), [] if kind == "easy" else ["deal"] * 4
        for move in moves:
            table = table.play(move)
        if kind == "easy" or spider.solve(table, seconds=1).outcome.value == "unknown":
            yield Recording({"game": "spider", "level": 4, "number": number}, moves)


async def ask(asker: Player, retry: float, told: Counter[int], connection: Connection) -> None:
    status, _ = await connection.send("POST", f"/games/{asker.game}/outlook", asker.token)
    told[status] += 1
    if status != 200:
        await asyncio.sleep(retry)


async def measure(
    site: Site, asked: dict[str, list[Recording]], options: argparse.Namespace
) -> list[bool]:
    players, met = await crowd(site, range(options.players), batches=True), []
    for (kind, games), retry in itertools.product(asked.items(), options.retry):
        connection = await Connection.to(site)
        askers = [await Player.join(connection, each, len(each.moves)) for each in games]
        others = [await Connection.to(site) for _ in range(2)]  # each solver's process loads once
        await asyncio.gather(*map(ask, askers, (0, 0), (Counter(), Counter()), others))
        told: Counter[int] = Counter()
        nuisances = [partial(ask, asker, retry, told) for asker in askers]
        case = f"{kind} questions, asked again in {retry} s"
        met.append(await bystanders.is_harmless(case, site, players, nuisances, options))
        print(f"  {told[200]} were answered, and {told[503]} were told that it is busy")
    return met


def main() -> int:
    parser = bystanders.parser(__doc__)
    parser.add_argument(
        "--questions", choices=("hard", "easy"), nargs="+", default=("hard", "easy")
    )
    parser.add_argument("--retry", type=float, nargs="+", default=(1, 0.1))
    options = parser.parse_args()
    asked = {kind: list(itertools.islice(questions(kind), _ASKERS)) for kind in options.questions}
    allow_many_connections()
    with running_site(options.database, options.workers) as site:
        return verdict(run(measure(site, asked, options)))


if __name__ == "__main__":
    raise SystemExit(main())
