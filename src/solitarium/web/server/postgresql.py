"""A worker's pool of connections to PostgreSQL, on which no wait is endless."""

from typing import Any, Self

import psycopg
from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from psycopg.pq import TransactionStatus

from solitarium.web.connections import query_timeout
from solitarium.web.environment import DATABASE_TIMEOUT

CONNECTIONS = 3  #: so that thirty workers fit in PostgreSQL's default of 100

# The second frees the rows of a worker that has frozen, or lost its network, in a transaction.
_LIMITS = "SET lock_timeout = '2s'; SET idle_in_transaction_session_timeout = '60s'"


def use_pool() -> None:
    """Call it with no connection open. Commands do without, since a migration may be long."""
    database: dict[str, Any] = settings.DATABASES["default"]
    database.update(CONN_MAX_AGE=0, DISABLE_SERVER_SIDE_CURSORS=True)
    database["OPTIONS"]["pool"] = {
        "connection_class": _Connection,
        "min_size": 1,
        "max_size": CONNECTIONS,
        "timeout": DATABASE_TIMEOUT,
        "reconnect_timeout": 0,  # each request tries anew, so play resumes when the database does
    }
    connection_created.connect(_replace_if_dropped)


class _Connection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *arguments: Any, **options: Any) -> Self:
        connection = super().connect(*arguments, **options)
        connection.execute(_LIMITS)
        return connection

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """A frozen server enforces no timeout of its own, so the limit is kept on this side."""
        try:
            return super().wait(gen, interval, timeout or query_timeout.get())
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == TransactionStatus.ACTIVE:
                self.close()
            raise

    def rollback(self) -> None:
        if not self.closed:  # if this failed, Django would wait all over again for a new connection
            super().rollback()


def _replace_if_dropped(connection: BaseDatabaseWrapper, **_: object) -> None:
    """Notice a restart of PostgreSQL without the round trip of Django's health check."""
    try:
        for _read in ("its farewell", "the end of the stream"):
            connection.connection.pgconn.consume_input()
    except psycopg.OperationalError:
        connection.close()
        connection.connect()
