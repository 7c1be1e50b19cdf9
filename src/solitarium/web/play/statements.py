"""The reading and the writing that every action does, as plain SQL."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db import connections, transaction
from pydantic_core import to_json

from solitarium.web import sql
from solitarium.web.play.models import StoredGame

_FIELDS = [field.attname for field in StoredGame._meta.fields if field.name != "id"]
_SELECT = f"SELECT {', '.join(_FIELDS)} FROM play_storedgame WHERE id = %s AND player_id = %s"
_ACTION = ("turn", "action", "position", "parent", "depth", "moves", "at", "milliseconds")
_INSERT = f"INSERT INTO play_action (game_id, {', '.join(_ACTION)})"


def select_game(game_id: UUID, player_id: int) -> StoredGame | None:
    rows = sql.run(_SELECT, [game_id.hex, player_id])
    return game_of(game_id, rows[0]) if rows else None


def game_of(game_id: UUID, row: Sequence[Any]) -> StoredGame:
    stored = sql.instance(StoredGame, _FIELDS, row)
    stored.id, stored.undone = game_id, json.loads(stored.undone)
    return stored


def row_of(stored: StoredGame) -> Sequence[Any]:
    """What ``game_of`` takes."""
    values = {**vars(stored), "undone": json.dumps(stored.undone)}
    return tuple(map(values.__getitem__, _FIELDS))


def write_game(
    stored: StoredGame, changes: Mapping[str, Any], actions: Sequence[Mapping[str, Any]]
) -> bool:
    """Write the changes and at most 200 actions, unless the game has had another revision."""
    database = connections["default"]
    update = _update(tuple(changes), database.vendor)
    values = [*map(_as_stored, changes.values()), stored.id.hex, stored.revision]
    # A kept copy may be from before a restore, after which its revision can come again.
    values.append(sql.time_text(stored.updated) if stored.may_be_stale else None)
    if database.vendor == "postgresql":
        return bool(sql.run(update, [*values, to_json(actions).decode()]))
    rows = ", ".join([f"(%s{', %s' * len(_ACTION)})"] * len(actions))
    logged = [
        value
        for action in actions
        for value in (stored.id.hex, *(_as_stored(action[name]) for name in _ACTION))
    ]
    with transaction.atomic(), database.cursor() as cursor:
        cursor.execute(update, values)
        if (is_written := bool(cursor.rowcount)) and actions:
            cursor.execute(f"{_INSERT} VALUES {rows}", logged)
    return is_written


@lru_cache(maxsize=256)
def _update(names: tuple[str, ...], vendor: str) -> str:
    """PostgreSQL logs the actions in the same statement, which saves three round trips."""
    columns = ", ".join(f"{name} = %s" for name in names)
    unchanged = "id = %s AND revision = %s AND updated = COALESCE(%s, updated)"
    update = f"UPDATE play_storedgame SET {columns} WHERE {unchanged}"
    if vendor == "sqlite":
        return update
    return f"""
        WITH game AS ({update} RETURNING id), logged AS (
            {_INSERT} SELECT game.id, {", ".join(_ACTION)}
            FROM game, json_populate_recordset(NULL::play_action, %s)
        ) SELECT 1 FROM game
    """


def _as_stored(value: Any) -> Any:
    if type(value) is datetime:
        return sql.time_text(value)
    return json.dumps(value) if type(value) is list else value
