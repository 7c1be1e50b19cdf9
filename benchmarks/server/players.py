"""Players who replay recorded games. They cost little, since they share the server's cores."""

import asyncio
import json
import random
import re
import secrets
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from tests.support import postgres
from tests.support.site import Site

DATABASES = ("sqlite", "postgresql")

_DATA = Path(__file__).resolve().parents[2] / "tests" / "data"
_LENGTH = re.compile(rb"content-length: (\d+)")
_CSRF = secrets.token_hex(16)


@contextmanager
def running_site(database: str, workers: int) -> Iterator[Site]:
    """A new site as it comes, with its request log, but with no rate limits and no solver yet."""
    environment = {"SOLITARIUM_RATE_LIMITS": "off", "SOLITARIUM_WARM_UP": "off"}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = ""
        if database == "postgresql":
            server = stack.enter_context(postgres.server(durable=True))
            url = stack.enter_context(postgres.new_database(server))
        flags = ("--workers", str(workers))
        with Site(folder / "data", *flags, SOLITARIUM_DATABASE_URL=url, **environment) as site:
            yield site


@dataclass(frozen=True)
class Recording:
    """The body that starts a game, and the moves that win it."""

    start: dict[str, Any]
    moves: list[str]


def recordings(game: str) -> list[Recording]:
    name, level = {"spider": ("spider-deals.jsonl", "suits"), "roma": ("roma/game.jsonl", "level")}[
        game
    ]
    return [
        Recording({"game": game, "level": deal[level], "position": deal}, deal.pop("moves"))
        for deal in map(json.loads, (_DATA / name).read_text("utf-8").splitlines())
        if "moves" in deal
    ]


class Connection:
    """One kept-alive connection, whose requests carry a cookie and a CSRF token as a page's do."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def to(cls, site: Site) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", site.port))

    async def post(
        self, route: str, token: str = "", body: str = "", encoding: str = "gzip"
    ) -> tuple[int, bytes]:
        self._writer.write(
            f"POST /api/v1{route} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: {encoding}\r\n"
            f"Cookie: csrftoken={_CSRF}; solitarium_token={token}\r\nX-CSRFToken: {_CSRF}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        return int(head[9:12]), await self._reader.readexactly(int(length[1]) if length else 0)

    async def create(self, route: str, token: str = "", body: object = None) -> Any:
        status, content = await self.post(route, token, json.dumps(body), "identity")
        if status != 201:
            raise RuntimeError(f"POST {route}: {status} {content!r}")
        return json.loads(content)

    def close(self) -> None:
        self._writer.close()


@dataclass
class Player:
    recording: Recording
    token: str
    game: str = ""
    turn: int = 0

    @classmethod
    async def join(cls, connection: Connection, recording: Recording, moves: int = 0) -> Self:
        """A new guest, that many moves into the recorded game."""
        player = cls(recording, (await connection.create("/guests"))["token"])
        await player.begin(connection)
        for _ in range(moves):
            await player.move(connection)
        return player

    async def begin(self, connection: Connection) -> None:
        self.game = (await connection.create("/games", self.token, self.recording.start))["id"]
        self.turn = 0

    async def move(self, connection: Connection) -> None:
        """Make the next move, in a new game if the last was won."""
        if self.turn == len(self.recording.moves):
            await self.begin(connection)
        await self.act(connection, self.recording.moves[self.turn])

    async def act(self, connection: Connection, action: str) -> None:
        body = f'{{"action": "{action}", "turn": {self.turn}}}'
        await self._post(connection, f"/games/{self.game}/actions", body)
        self.turn += 1

    async def ping(self, connection: Connection) -> None:
        await self._post(connection, "/ping", "")

    async def _post(self, connection: Connection, route: str, body: str) -> None:
        status, content = await connection.post(route, self.token, body)
        if status != 200:
            raise RuntimeError(f"POST {route}: {status} {content!r}")


@dataclass
class Latencies:
    seconds: list[float] = field(default_factory=list)
    errors: int = 0

    def __add__(self, other: "Latencies") -> "Latencies":
        return Latencies(self.seconds + other.seconds, self.errors + other.errors)

    def add_since(self, start: float) -> None:
        self.seconds.append(time.perf_counter() - start)

    def milliseconds(self, percentile: int) -> float:
        return 1000 * sorted(self.seconds)[len(self.seconds) * percentile // 100]

    def __str__(self) -> str:
        figures = f"p50 {self.milliseconds(50):5.1f} ms  p99 {self.milliseconds(99):6.1f} ms"
        return f"{figures}  {self.errors} errors"


async def crowd(site: Site, size: int) -> list[Player]:
    """Four in five have just been dealt Spider. The rest are anywhere in a game of Roma."""
    spider, (roma, *_) = recordings("spider"), recordings("roma")
    players: list[Player] = []
    numbers = iter(range(size))

    async def enrol() -> None:
        connection = await Connection.to(site)
        for number in numbers:
            if number % 5:
                players.append(await Player.join(connection, spider[number % len(spider)]))
            else:  # a move of Roma costs more as the table fills
                players.append(await Player.join(connection, roma, number // 5 % len(roma.moves)))
        connection.close()

    await asyncio.gather(*(enrol() for _ in range(4)))
    return players


async def play_at_a_pace(site: Site, players: Sequence[Player], seconds: int) -> Latencies:
    """Each player moves every two seconds, from a random moment, on a connection of their own.

    Latency counts from when a move was due, so a server that falls behind cannot hide it.
    """
    connections = [await Connection.to(site) for _ in players]
    latencies, chance, start = Latencies(), random.Random(0), time.perf_counter() + 0.2

    async def play(player: Player, connection: Connection, first: float) -> None:
        for due in (first + second for second in range(0, seconds, 2)):
            await asyncio.sleep(due - time.perf_counter())
            try:
                await player.move(connection)
            except (RuntimeError, OSError, EOFError):
                latencies.errors += 1
            latencies.add_since(due)

    firsts = [start + chance.uniform(0, 2) for _ in players]
    await asyncio.gather(*map(play, players, connections, firsts))
    for connection in connections:
        connection.close()
    return latencies
