"""The three statements of a move, in SQL that is written once.

Building a query with the ORM costs several times what running it does. The columns and their
conversions still come from the models, so a new field needs no change here.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

from solitarium.web.play.models import Action, StoredGame


def read_games(ids: Sequence[UUID]) -> dict[UUID, StoredGame]:
    """Those of the games that exist, whoever's they are."""
    database, fields = connections[DEFAULT_DB_ALIAS], _fields(StoredGame)
    keys = [fields["id"].get_db_prep_value(key, database) for key in ids]
    with database.cursor() as cursor:
        cursor.execute(_select(len(keys)), keys)
        found = [list(row) for row in cursor.fetchall()]
    for index, column, convert in _converters(database.vendor):
        for row in found:
            row[index] = convert(row[index], column, database)
    games = (StoredGame.from_db(DEFAULT_DB_ALIAS, list(fields), row) for row in found)
    return {stored.id: stored for stored in games}


def update_game(stored: StoredGame, changes: Mapping[str, Any]) -> bool:
    """Write the changes, unless the row has had another revision since it was read."""
    values = _as_stored(StoredGame, changes)
    values += _as_stored(StoredGame, {"id": stored.id, "revision": stored.revision})
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(_update(tuple(changes)), values)
        return bool(cursor.rowcount)


def insert_action(values: Mapping[str, Any]) -> None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(_insert(tuple(values)), _as_stored(Action, values))


def _as_stored(model: type[Model], values: Mapping[str, Any]) -> list[Any]:
    database, fields = connections[DEFAULT_DB_ALIAS], _fields(model)
    return [
        value if type(value) in (int, str, bool) else fields[name].get_db_prep_save(value, database)
        for name, value in values.items()
    ]


@cache
def _fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.concrete_fields}


@cache
def _converters(vendor: str) -> list[tuple[int, Any, Callable[..., Any]]]:
    """What turns a row's values into Python's, which differs by database."""
    database = connections[DEFAULT_DB_ALIAS]
    columns = [field.cached_col for field in _fields(StoredGame).values()]
    return [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]


@cache
def _select(count: int) -> str:
    columns = ", ".join(f'"{name}"' for name in _fields(StoredGame))
    gaps = ", ".join(["%s"] * count)
    return f"SELECT {columns} FROM {StoredGame._meta.db_table} WHERE id IN ({gaps})"


@cache
def _update(names: tuple[str, ...]) -> str:
    changes = ", ".join(f'"{name}" = %s' for name in names)
    return f"UPDATE {StoredGame._meta.db_table} SET {changes} WHERE id = %s AND revision = %s"


@cache
def _insert(names: tuple[str, ...]) -> str:
    columns, gaps = ", ".join(f'"{name}"' for name in names), ", ".join("%s" for _ in names)
    return f"INSERT INTO {Action._meta.db_table} ({columns}) VALUES ({gaps})"
