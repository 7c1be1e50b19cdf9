"""What a move costs the server beside an empty logged-in POST, early and late in a long game.

The targets: at most 2.5 times the empty POST, and at action 2,000 within a fifth of action 20.
"""

import argparse
import time
from collections import defaultdict
from dataclasses import replace

from benchmarks.measuring import verdict
from benchmarks.server.players import Connection, Latencies, Player, recordings, run
from benchmarks.server.sites import DATABASES, running_site
from tests.support.site import Site

EMPTY = "empty POST"


async def measure(site: Site, game: str, samples: int) -> dict[str, Latencies]:
    """The cases take turns, one request at a time, so that noise falls on all alike."""
    connection, recording = await Connection.to(site), replace(recordings(game)[-1], tables=())
    times: dict[str, Latencies] = defaultdict(Latencies)
    twentieth = recording.moves[19]
    veteran = await Player.join(connection, recording, 19)
    while veteran.turn < 1999:
        await veteran.act(connection, twentieth)
        await veteran.act(connection, "undo")
    steady = await Player.join(connection, recording)
    for sample in range(samples):
        if sample % 10 == 0:  # so "action 20" is from 20 to 38, always on the same table
            novice = await Player.join(connection, recording, 19)
        for case, player in (("action 20", novice), ("action 2,000", veteran)):
            start = time.perf_counter()
            await player.act(connection, twentieth)
            times[case].add_since(start)
            await player.act(connection, "undo")
        start = time.perf_counter()
        await steady.move(connection)
        times["whole games"].add_since(start)
        start = time.perf_counter()
        await steady.ping(connection)
        times[EMPTY].add_since(start)
    connection.close()
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, nargs="+", default=DATABASES)
    parser.add_argument("--samples", type=int, default=300)
    options = parser.parse_args()
    met = []
    for database in options.database:
        with running_site(database, workers=1) as site:
            for game in ("spider", "roma"):
                times = run(measure(site, game, options.samples))
                for case, latencies in times.items():
                    median = latencies.milliseconds(50)
                    ratio = median / times[EMPTY].milliseconds(50)
                    print(
                        f"{database:11}{game:7}{case:13}{median:5.2f} ms {ratio:5.2f} x", flush=True
                    )
                    met.append(ratio <= 2.5)
                early, late = (times[f"action {n}"].milliseconds(50) for n in ("20", "2,000"))
                met.append(late <= 1.2 * early)
    return verdict(met)


if __name__ == "__main__":
    raise SystemExit(main())
