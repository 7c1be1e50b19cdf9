"""Plain SQL, for the few statements that run on every move. The ORM would take four times as long.

They run through Django's cursor, so its transactions and errors are as usual.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, TypeVar

from django.db import connections
from django.db.models import Model
from django.db.models.base import ModelState

_Model = TypeVar("_Model", bound=Model)

_MOST_PREPARED = 100  # on each connection, as psycopg keeps


def run(statement: str, values: Sequence[Any]) -> Sequence[Sequence[Any]]:
    """The rows of a query, with times in UTC and JSON as text."""
    database: Any = connections["default"]
    if database.vendor == "sqlite":
        with database.cursor() as cursor:
            cursor.execute(statement, values)
            return list(map(_in_utc, cursor.fetchall()))
    if database.connection is None:
        database.ensure_connection()
    if not hasattr(driver := database.connection, "cursor_for"):
        driver.cursor_for = _preparing(driver)
    with database.wrap_database_errors:
        prepared = driver.cursor_for(statement)
        database._prepare_cursor(prepared).execute(statement, values)
        rows: Sequence[Sequence[Any]] = prepared.fetchall()
    return rows


def time_text(moment: datetime) -> str:
    """A time as Django stores it in SQLite. PostgreSQL reads that too."""
    return str(moment.astimezone(UTC).replace(tzinfo=None))


def instance(model: type[_Model], names: Iterable[str], row: Iterable[Any]) -> _Model:
    """A stored object, made as unpickling does. Any field that is not named loads when read."""
    found = model.__new__(model)
    found._state = ModelState()
    found._state.adding, found._state.db = False, "default"
    vars(found).update(zip(names, row, strict=True))
    return found


def _in_utc(row: Sequence[Any]) -> list[Any]:
    return [value.replace(tzinfo=UTC) if type(value) is datetime else value for value in row]


def _preparing(driver: Any) -> Callable[[str], Any]:
    """A cursor for each statement. PostgreSQL then plans it once, and psycopg finds its types once.

    Django's own cursors never prepare a statement, and read times in Python.
    """
    import psycopg

    driver.prepare_threshold = 0
    times = psycopg.adapters.types["timestamptz"].oid
    read_time: Any = psycopg.adapters.get_loader(times, psycopg.pq.Format.TEXT)

    @lru_cache(_MOST_PREPARED)
    def cursor_for(_statement: str) -> Any:
        cursor = psycopg.Cursor(driver)
        cursor.adapters.register_loader(times, read_time)
        return cursor

    return cursor_for
