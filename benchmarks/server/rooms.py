"""30 rooms of 30 players, each room with its live board open.

The targets, on each database:

- Moves' p99 is under 100 ms, with no error. Each player moves every 2 s, and sends each move at
  once, as the page does in a room. One room in five plays Roma.
- A board is current within 2 s: it asks every second, so its answer's p99 is under 1 s.
"""

import argparse
import asyncio
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.measuring import verdict
from benchmarks.server.players import (
    SECONDS_A_MOVE,
    Connection,
    Latencies,
    Player,
    Recording,
    play_at_a_pace,
    run,
)
from benchmarks.server.sites import DATABASES, cpu_seconds, running_site
from solitarium import roma, spider
from solitarium.web.server.ports import allow_many_connections
from tests.support.site import Site

_NUMBER = 7


@dataclass
class Room:
    path: str
    owner: str
    players: list[Player]


def numbered_games() -> dict[str, Recording]:
    """A room takes no typed position, so these are the solver's wins of a numbered deal."""
    won = {
        "spider": list(map(str, spider.solve(spider.deal(2, _NUMBER)).moves)),
        "roma": list(map(str, roma.solve(roma.deal(2, _NUMBER)).moves)),
    }
    return {
        game: Recording({"game": game, "level": 2, "number": _NUMBER}, moves)
        for game, moves in won.items()
    }


async def fill_room(site: Site, recording: Recording, size: int, moves_to_come: int) -> Room:
    """Its players are anywhere in their games, and none runs out of moves."""
    connection, chance = await Connection.to(site), random.Random(size)
    owner = (await connection.create("/guests"))["token"]
    code = (await connection.create("/rooms", owner, recording.start))["code"]
    room = Room(f"/rooms/{code}", owner, [])
    for number in range(size):
        player = Player(recording, (await connection.create("/guests"))["token"], batches=True)
        body = {"nickname": f"Pupil {number}"}
        player.game = (await connection.create(f"{room.path}/players", player.token, body))["id"]
        player.made = min(chance.randint(0, max(len(recording.moves) - moves_to_come, 0)), 200)
        player.held = recording.moves[: player.made]
        if player.held:
            await player.flush(connection)
        room.players.append(player)
    connection.close()
    return room


async def watch_boards(site: Site, rooms: Sequence[Room], seconds: int) -> Latencies:
    latencies, start = Latencies(), time.perf_counter() + 0.2

    async def watch(room: Room, first: float) -> None:
        connection = await Connection.to(site)
        for due in (first + second for second in range(seconds)):
            await asyncio.sleep(due - time.perf_counter())
            status, _ = await connection.send("GET", room.path, room.owner)
            latencies.add_since(due)
            latencies.errors += status != 200
        connection.close()

    await asyncio.gather(*(watch(room, start + at / len(rooms)) for at, room in enumerate(rooms)))
    return latencies


async def measure(site: Site, games: dict[str, Recording], options: argparse.Namespace) -> bool:
    moves_to_come = -(-options.seconds // SECONDS_A_MOVE)
    rooms = [
        await fill_room(site, games["spider" if at % 5 else "roma"], options.players, moves_to_come)
        for at in range(options.rooms)
    ]
    players, before = [player for room in rooms for player in room.players], cpu_seconds(site)
    moves, boards = await asyncio.gather(
        play_at_a_pace(site, players, options.seconds), watch_boards(site, rooms, options.seconds)
    )
    cost = 1000 * (cpu_seconds(site) - before) / len(moves.seconds)
    print(f"  moves   {moves}\n  boards  {boards}\n  {cost:.2f} ms of CPU a move, boards included")
    is_quick = moves.milliseconds(99) < 100 and boards.milliseconds(99) < 1000
    return is_quick and not moves.errors and not boards.errors


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, nargs="+", default=DATABASES)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--rooms", type=int, default=30)
    parser.add_argument("--players", type=int, default=30, help="in each room")
    parser.add_argument("--seconds", type=int, default=20, help="at most 80")
    options = parser.parse_args()
    allow_many_connections()
    games, met = numbered_games(), []
    for database in options.database:
        print(f"{database}, {options.rooms} rooms of {options.players}", flush=True)
        with running_site(database, options.workers) as site:
            met.append(run(measure(site, games, options)))
    return verdict(met)


if __name__ == "__main__":
    raise SystemExit(main())
