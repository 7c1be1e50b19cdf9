"""How a request shares its worker's few connections to the database, and how long it waits."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection

from solitarium.web.environment import DATABASE_TIMEOUT

#: The seconds that a worker waits for PostgreSQL to answer a query.
query_timeout: ContextVar[float] = ContextVar("query_timeout", default=DATABASE_TIMEOUT)

_last_failure = float("-inf")


@contextmanager
def long_queries() -> Iterator[None]:
    """For work that grows with the data, such as deleting all of a player's games."""
    earlier = query_timeout.set(120)
    try:
        yield
    finally:
        query_timeout.reset(earlier)


def release_connection() -> None:
    """Let other requests use this thread's connection while it does something long without it."""
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()


def note_failure() -> None:
    global _last_failure
    _last_failure = time.perf_counter()


def has_failed_since(moment: float) -> bool:
    """Whether the database has failed a request since that moment of ``time.perf_counter``."""
    return _last_failure > moment
