"""How fast boards and statistics answer with a million stored games, and in how much memory.

Run ``python -m benchmarks.records [sqlite] [postgresql]``. Each database takes 1.5 GB meanwhile.
"""

import hashlib
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from benchmarks.measuring import verdict
from benchmarks.million_games import GAMES, VETERANS_GAMES, fill
from tests.support import postgres
from tests.support.site import Site

TARGET_MILLISECONDS = 50
TARGET_FIRST_MILLISECONDS = 1000  # achievements read each of the veteran's games, once
TARGET_MEGABYTES = 400
REPEATS = 30

_VETERANS_LAST_GAME = f"{VETERANS_GAMES:032x}"
_BOARD = "boards?game=spider&level=2&period=all&by="
_LAST_PLACE = {
    "points": "points",
    "time": "milliseconds DESC",
    "moves": "moves DESC",
    "clean_win_rate": "rating",
    "daily": "rating",
}
_VETERANS_PAGES = (
    "/api/v1/me/stats",
    "/api/v1/me/trend?game=spider&level=2",
    "/api/v1/me/history",
    f"/api/v1/me/history?before={100:032x}",
    "/api/v1/me/history?game=roma",
    "/api/v1/me/achievements",
    "/api/v1/me/calendar?game=spider&level=2",
    f"/api/v1/games/{_VETERANS_LAST_GAME}/news",
    "/achievements",
    "/stats",
    "/history",
)


@contextmanager
def crowded_site(database: str) -> Iterator[tuple[Site, dict[str, str]]]:
    """A running site with a million games, and each address to time with the token to use."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "site"
        environment = {"SOLITARIUM_WARM_UP": "off", "SOLITARIUM_RATE_LIMITS": "off"}
        if database == "postgresql":
            url = stack.enter_context(postgres.new_database(stack.enter_context(postgres.server())))
            environment["SOLITARIUM_DATABASE_URL"] = url
        site = stack.enter_context(Site(folder, **environment))
        if database == "postgresql":
            import psycopg

            connection: Any = psycopg.connect(url)
        else:
            connection = sqlite3.connect(folder / "solitarium.sqlite3")
        with closing(connection):
            fill(connection, postgresql=database == "postgresql")
            requests = _requests(connection)
            if database == "postgresql":
                connection.autocommit = True
                connection.execute("VACUUM ANALYZE")  # as autovacuum would have, over time
        yield site, requests


def measure(database: str, site: Site, requests: dict[str, str]) -> bool:
    """Print the times, and say whether the targets were met."""
    print(
        f"{database}, {GAMES:,} games: first, then median and slowest of {REPEATS}, in milliseconds"
    )
    slowest = slowest_first = 0.0
    with closing(site.connect()) as connection:
        for address, token in requests.items():
            times = []
            for _ in range(REPEATS + 1):
                start = time.perf_counter()
                connection.request("GET", address, headers={"Authorization": f"Bearer {token}"})
                reply = connection.getresponse()
                body = reply.read()
                times.append(1000 * (time.perf_counter() - start))
                if reply.status != 200:
                    raise RuntimeError(f"{address}: {reply.status} {body!r}")
            first = times.pop(0)  # it also loads templates and catalogs
            slowest, slowest_first = max(slowest, *times), max(slowest_first, first)
            print(f"{first:7.1f} {statistics.median(times):7.1f} {max(times):7.1f}  {address}")
    megabytes = max(process.memory_info().rss for process in site.processes()) / 1e6
    print(f"The largest process holds {megabytes:.0f} MB.")
    is_quick = slowest < TARGET_MILLISECONDS and slowest_first < TARGET_FIRST_MILLISECONDS
    return is_quick and megabytes < TARGET_MEGABYTES


def _requests(connection: Any) -> dict[str, str]:
    """Each board as seen from last place, which is the most work, and the veteran's pages."""
    players = dict.fromkeys(_VETERANS_PAGES, 1)
    for by, order in _LAST_PLACE.items():
        (last,) = connection.execute(
            "SELECT player_id FROM competition_standing WHERE clean_won > 0 "
            f"ORDER BY {order} LIMIT 1"
        ).fetchone()
        players[f"/api/v1/{_BOARD}{by}"] = last
        players["/daily?level=2" if by == "daily" else f"/{_BOARD}{by}"] = last
    for player in set(players.values()):
        digest = hashlib.sha256(f"token-{player}".encode()).hexdigest()
        connection.execute(
            "INSERT INTO accounts_token (digest, player_id, device, created, last_used) "
            f"VALUES ('{digest}', {player}, '', CURRENT_TIMESTAMP, CURRENT_TIMESTAMP)"
        )
    connection.commit()
    return {address: f"token-{player}" for address, player in sorted(players.items())}


def main() -> int:
    met = []
    for database in sys.argv[1:] or ("sqlite", "postgresql"):
        with crowded_site(database) as (site, requests):
            met.append(measure(database, site, requests))
    return verdict(met)


if __name__ == "__main__":
    raise SystemExit(main())
