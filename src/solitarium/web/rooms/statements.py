"""The queries of a live board, as plain SQL. Every open page runs them each second or so."""

import json
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from solitarium.web import sql
from solitarium.web.rooms.models import Room, Round

_ROOM = [field.attname for field in Room._meta.fields]
_ROUND = [field.attname for field in Round._meta.fields]
_LAST_ROUND = f"""
    SELECT {", ".join(f"room.{name}" for name in _ROOM)},
        {", ".join(f"latest.{name}" for name in _ROUND)},
        EXISTS (SELECT 1 FROM rooms_member WHERE room_id = room.id AND player_id = %s)
    FROM rooms_room AS room
    JOIN rooms_round AS latest ON latest.room_id = room.id AND latest.number = room.last_round
    WHERE room.code = %s
"""
_ROWS = """
    SELECT member.id, nickname, member.player_id, game.id, status, score, moves, assisted, started,
        created, ended, deadline, false_lines
    FROM rooms_member AS member
    LEFT JOIN rooms_seat AS seat ON seat.member_id = member.id AND seat.round_id = %s
    LEFT JOIN play_storedgame AS game ON game.id = seat.game_id
    WHERE member.room_id = %s ORDER BY member.id
"""
_CODE = """
    SELECT code FROM rooms_seat
    JOIN rooms_member AS member ON member.id = member_id
    JOIN rooms_room AS room ON room.id = member.room_id
    WHERE game_id = %s
"""


class Row(NamedTuple):
    """A member, and the columns of their game. Those are null if they have not come for it."""

    id: int
    nickname: str
    player: int
    game: UUID | str | None  #: SQLite gives its digits
    status: str | None
    score: int | None
    moves: int | None
    assisted: bool | None
    started: bool | None
    created: datetime | None
    ended: datetime | None
    deadline: datetime | None
    false_lines: str | None  #: as JSON


def select_last_round(code: str, player_id: int) -> tuple[Round | None, bool]:
    """A room's last round, and whether the player is a member of the room."""
    for *values, is_member in sql.run(_LAST_ROUND, [player_id, code]):
        last = sql.instance(Round, _ROUND, values[len(_ROOM) :])
        last.room = sql.instance(Room, _ROOM, values[: len(_ROOM)])
        last.chosen = json.loads(last.chosen)
        return last, bool(is_member)
    return None, False


def select_rows(seen: Round) -> list[Row]:
    """In the order of joining."""
    return list(map(Row._make, sql.run(_ROWS, [seen.pk, seen.room_id])))


def select_code(game_id: UUID) -> str | None:
    """That of the room in which a game's player is still a member."""
    return next((code for (code,) in sql.run(_CODE, [game_id.hex])), None)
