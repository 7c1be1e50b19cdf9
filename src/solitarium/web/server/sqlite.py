"""How a worker waits for SQLite's one write lock.

SQLite sleeps longer after each try, up to 100 ms, so under load the move that has waited longest is
the least likely to go next. A worker tries at even intervals instead.
"""

import sqlite3
import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from solitarium.web.environment import DATABASE_TIMEOUT

_SECONDS_OF_A_MOVE = 0.0001  # about how long one holds the lock


def wait_evenly() -> None:
    connection_created.connect(_shorten_sleeps)


def _shorten_sleeps(connection: BaseDatabaseWrapper, **_: object) -> None:
    connection.connection.execute("PRAGMA busy_timeout=0")
    connection.execute_wrappers = [_retry]


def _retry(execute: Callable[..., Any], *query: Any) -> Any:
    """A transaction takes the lock as it begins, so a refused statement has done nothing."""
    start = time.monotonic()
    while True:
        try:
            return execute(*query)
        except OperationalError as error:
            code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
            if (
                code != sqlite3.SQLITE_BUSY
                or (waited := time.monotonic() - start) > DATABASE_TIMEOUT
            ):
                raise
            time.sleep(_SECONDS_OF_A_MOVE if waited < 0.01 else 0.001)
