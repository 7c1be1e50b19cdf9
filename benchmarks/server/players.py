"""Players who replay recorded games. They cost little, since they share the server's cores."""

import asyncio
import gc
import json
import random
import re
import secrets
import time
from collections.abc import Awaitable, Coroutine, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, Self, TypeVar

import uvloop
from pydantic_core import to_json

from solitarium.games import load_games
from tests.support.site import Site

SECONDS_A_MOVE = 2
SECONDS_HELD = 5  #: how long the page keeps an action that shows no card

_DATA = Path(__file__).resolve().parents[2] / "tests" / "data"
_LENGTH = re.compile(rb"content-length: (\d+)")
_CSRF = secrets.token_hex(16)

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Recording:
    """The body that starts a game, and its moves. The page sends all but the ``quiet`` at once."""

    start: dict[str, Any]
    moves: list[str]
    quiet: frozenset[int] = frozenset()
    tables: Sequence[dict[str, Any]] = ()  #: before each move, where a game can start from them

    def held_after(self, made: int) -> int:
        """How many of those moves the page has yet to send. A crowd that began with none would
        send its first batches all in the same two seconds, as no real one does."""
        last_shown = max((at for at in range(made) if at not in self.quiet), default=-1)
        return (made - last_shown - 1) % (SECONDS_HELD // SECONDS_A_MOVE + 1)


@cache
def recordings(game: str) -> list[Recording]:
    """Whole games that are won."""
    name, key = {"spider": ("spider-deals.jsonl", "suits"), "roma": ("roma/game.jsonl", "level")}[
        game
    ]
    deals = map(json.loads, (_DATA / name).read_text("utf-8").splitlines())
    return [
        _recording(game, deal[key], deal, deal.pop("moves")) for deal in deals if "moves" in deal
    ]


def _recording(game: str, level: int, deal: dict[str, Any], moves: list[str]) -> Recording:
    start = {"game": game, "level": level, "position": deal}
    if game == "roma":
        return Recording(start, moves)
    rules = load_games()[game]
    tables = list(
        accumulate(moves, lambda table, move: table.play(move), initial=rules.read(level, deal))
    )
    unseen = [len(table.stock) + sum(len(down) for down, _ in table.columns) for table in tables]
    quiet = {at for at, (before, after) in enumerate(pairwise(unseen)) if before == after}
    return Recording(
        start, moves, frozenset(quiet - {0, len(moves) - 1}), list(map(rules.write, tables))
    )


def run(clients: Coroutine[Any, Any, _Result]) -> _Result:
    """With no collection of garbage, whose pauses would be counted as the server's."""
    gc.disable()
    try:
        return uvloop.run(clients)
    finally:
        gc.enable()


class Connection(asyncio.Protocol):
    """One kept-alive connection, whose requests carry a cookie and a CSRF token as a page's do."""

    _transport: asyncio.Transport
    _reply: asyncio.Future[tuple[int, bytes]] | None = None

    def __init__(self) -> None:
        self._read = bytearray()

    @classmethod
    async def to(cls, site: Site) -> Self:
        loop = asyncio.get_running_loop()
        transport, connection = await loop.create_connection(cls, "127.0.0.1", site.port)
        connection._transport = transport
        return connection

    def data_received(self, data: bytes) -> None:
        self._read += data
        start = self._read.find(b"\r\n\r\n") + 4
        length = _LENGTH.search(self._read, 0, start)
        if self._reply and start > 3 and len(self._read) >= start + int(length[1] if length else 0):
            self._reply.set_result((int(self._read[9:12]), bytes(self._read[start:])))
            self._read.clear()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_exception(exc or EOFError())

    def send(
        self, method: str, route: str, token: str = "", body: str = "", encoding: str = "gzip"
    ) -> Awaitable[tuple[int, bytes]]:
        if self._transport.is_closing():
            raise EOFError
        self._reply = asyncio.get_running_loop().create_future()
        self._transport.write(
            f"{method} /api/v1{route} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Accept-Encoding: {encoding}\r\n"
            f"Cookie: csrftoken={_CSRF}; solitarium_token={token}\r\nX-CSRFToken: {_CSRF}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        return self._reply

    async def create(self, route: str, token: str = "", body: object = None) -> Any:
        status, content = await self.send("POST", route, token, _compact(body), "identity")
        if status not in (200, 201):
            raise RuntimeError(f"POST {route}: {status} {content!r}")
        return json.loads(content)

    def close(self) -> None:
        self._transport.close()


@dataclass
class Player:
    recording: Recording
    token: str
    batches: bool = False  #: whether the site's page sends several actions in a request
    game: str = ""
    turn: int = 0
    made: int = 0  #: how many of the recording's moves
    held: list[str] = field(default_factory=list)

    @classmethod
    async def join(
        cls, connection: Connection, recording: Recording, moves: int = 0, *, batches: bool = False
    ) -> Self:
        """A new guest, that many moves into the recorded game."""
        player = cls(recording, (await connection.create("/guests"))["token"], batches)
        await player.begin(connection, max(moves - 1, 0) if recording.tables else 0)
        while player.made < moves:
            player.held = recording.moves[player.made : moves][: 200 if batches else 1]
            player.made += len(player.held)
            await player.flush(connection)
        return player

    async def begin(self, connection: Connection, skipped: int = 0) -> None:
        start = self.recording.start
        if skipped:
            start = {**start, "position": self.recording.tables[skipped]}
        self.game = (await connection.create("/games", self.token, start))["id"]
        self.turn, self.made = 0, skipped

    async def move(self, connection: Connection) -> bool:
        """Make the next move, in a new game if the last was won. Say whether it was sent."""
        if self.made == len(self.recording.moves):
            await self.begin(connection)
        self.held.append(self.recording.moves[self.made])
        self.made += 1
        if not (self.batches and self.made - 1 in self.recording.quiet):
            await self.flush(connection)
        return not self.held

    async def act(self, connection: Connection, action: str) -> int:
        """Send an action at once, and return the length of the reply."""
        self.held.append(action)
        return await self.flush(connection)

    async def flush(self, connection: Connection) -> int:
        actions, self.held = self.held, []
        body: dict[str, object] = {"action": actions[0]}
        if self.batches:
            clocks = [SECONDS_A_MOVE * (self.turn + at) for at in range(len(actions))]
            body = {"actions": actions, "seconds": clocks, "ago": 0, "legal": False}
        route, text = f"/games/{self.game}/actions", _compact({"turn": self.turn, **body})
        status, content = await connection.send("POST", route, self.token, text)
        while b'"send_again"' in content[:30]:
            status, content = await connection.send("POST", route, self.token, text)
        if status != 200:
            raise RuntimeError(f"POST {route}: {status} {content!r}")
        self.turn += len(actions)
        return len(content)

    async def ping(self, connection: Connection) -> None:
        await connection.create("/ping", self.token)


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


async def crowd(site: Site, numbers: range, *, batches: bool) -> list[Player]:
    """Players who are anywhere in their games. Four in five play Spider, and the rest Roma."""
    players: list[Player] = []
    waiting = iter(numbers)

    async def enrol() -> None:
        connection = await Connection.to(site)
        for number in waiting:
            chance = random.Random(number)
            recording = chance.choice(recordings("spider" if number % 5 else "roma"))
            made = chance.randrange(len(recording.moves))
            sent = made - recording.held_after(made) * batches
            player = await Player.join(connection, recording, sent, batches=batches)
            player.held, player.made = recording.moves[sent:made], made
            players.append(player)
        connection.close()

    await asyncio.gather(*(enrol() for _ in range(8)))
    return players


async def play_at_a_pace(site: Site, players: Sequence[Player], seconds: int) -> Latencies:
    """Each player moves every two seconds, from a random moment, on a connection of their own.

    Latency counts from when a request was due, so a server that falls behind cannot hide it.
    """
    connections = [await Connection.to(site) for _ in players]
    latencies, chance, start = Latencies(), random.Random(0), time.perf_counter() + 0.2

    async def play(player: Player, connection: Connection, first: float) -> None:
        timer = first - SECONDS_A_MOVE * len(player.held) + SECONDS_HELD
        timer = timer if timer > start else first  # for what the last round left
        for due in (first + second for second in range(0, seconds, SECONDS_A_MOVE)):
            try:
                if player.held and timer < due:
                    await asyncio.sleep(timer - time.perf_counter())
                    await player.flush(connection)
                    latencies.add_since(timer)
                timer = timer if player.held else due + SECONDS_HELD
                await asyncio.sleep(due - time.perf_counter())
                if await player.move(connection):
                    latencies.add_since(due)
            except (RuntimeError, OSError, EOFError):
                latencies.errors += 1

    firsts = [start + chance.uniform(0, SECONDS_A_MOVE) for _ in players]
    await asyncio.gather(*map(play, players, connections, firsts))
    for connection in connections:
        connection.close()
    return latencies


def _compact(body: object) -> str:
    return to_json(body).decode()
