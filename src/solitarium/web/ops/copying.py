"""Copying every row of the site from one database to another, of either kind."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model
from django.db.utils import ConnectionHandler

from solitarium.web.environment import sqlite_database

_BATCH = 2000


@contextmanager
def attached(path: Path) -> Iterator[str]:
    """The alias under which Django knows an SQLite file, for the length of the block."""
    alias = "attached"
    known = ConnectionHandler({DEFAULT_DB_ALIAS: {}, alias: sqlite_database(path)})
    connections[alias] = known[alias]
    try:
        with closing(connections[alias]):
            yield alias
    finally:
        del connections[alias]


def copy_rows(source: str, target: str) -> None:
    """Replace all the target's rows by the source's, as they were at one moment, or change nothing.

    Both must have this release's tables. Foreign keys are checked only at the commit, so the order
    of the tables does not matter.
    """
    models = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models]
    operations = connections[target].ops
    with transaction.atomic(source), transaction.atomic(target):
        if connections[source].vendor == "postgresql":
            # By default each query would see the moves made since the one before.
            connections[source].cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        # A later django-axes may have left a table that refers to these.
        operations.execute_sql_flush(operations.sql_flush(no_style(), tables, allow_cascade=True))
        for model in models:
            _copy_table(model, source, target)
        for statement in operations.sequence_reset_sql(no_style(), models):
            connections[target].cursor().execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    # bulk_create would set each auto_now field to the present.
    connection, fields = connections[target], model._meta.concrete_fields
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    gaps = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({gaps})"
    stored = model._base_manager.using(source).values_list(*(field.attname for field in fields))
    rows = (
        [
            field.get_db_prep_save(value, connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in stored.order_by().iterator(_BATCH)
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(insert, batch)
