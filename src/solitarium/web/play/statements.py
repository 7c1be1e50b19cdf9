"""The three statements that every action runs, as plain SQL.

Building them with the ORM would take longer than all the rest of the request.
"""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.db import connection

from solitarium.web.play.models import StoredGame

_FIELDS = [field.attname for field in StoredGame._meta.fields]
_SELECT = f"SELECT {', '.join(_FIELDS)} FROM play_storedgame WHERE id = %s AND player_id = %s"


def select_game(game_id: UUID, player_id: int) -> StoredGame | None:
    with connection.cursor() as cursor:
        cursor.execute(_SELECT, [game_id.hex, player_id])
        if (row := cursor.fetchone()) is None:
            return None
    stored = StoredGame.from_db("default", _FIELDS, in_utc(row))
    stored.id, stored.undone = game_id, json.loads(stored.undone)
    return stored


def update_game(stored: StoredGame, changes: Mapping[str, Any]) -> bool:
    """Write the changes, unless the row has had another revision since it was read."""
    columns = ", ".join(f"{name} = %s" for name in changes)
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE play_storedgame SET {columns} WHERE id = %s AND revision = %s",
            [*map(_as_stored, changes.values()), stored.id.hex, stored.revision],
        )
        return bool(cursor.rowcount)


def insert_actions(stored: StoredGame, rows: Sequence[Mapping[str, Any]]) -> None:
    """At most 200, with the same columns."""
    gaps = ", ".join([f"(%s{', %s' * len(rows[0])})"] * len(rows))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO play_action (game_id, {', '.join(rows[0])}) VALUES {gaps}",
            [_as_stored(value) for row in rows for value in (stored.id.hex, *row.values())],
        )


def in_utc(row: Sequence[Any]) -> list[Any]:
    """A row's values. SQLite gives its times with no zone."""
    return [value.replace(tzinfo=UTC) if type(value) is datetime else value for value in row]


def _as_stored(value: Any) -> Any:
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None))
    return json.dumps(value) if isinstance(value, list) else value
