"""Fixtures that run a test on SQLite, and again on PostgreSQL."""

import os
from contextlib import closing, contextmanager

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connections, transaction
from django.db.utils import ConnectionHandler

from solitarium.web.environment import postgresql_database
from tests.support import postgres

DATABASES = ["sqlite", "postgresql"]


@pytest.fixture(scope="session")
def postgresql_server():
    if not postgres.is_available():
        missing = f"PostgreSQL is not installed, and {postgres.VARIABLE} names none"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(missing)
    with postgres.server() as url:
        yield url


@pytest.fixture
def postgresql(postgresql_server):
    """The environment for a ``Site`` on an empty PostgreSQL database."""
    with postgres.new_database(postgresql_server) as url:
        yield {"SOLITARIUM_DATABASE_URL": url}


@pytest.fixture(params=DATABASES)
def database(request):
    """The environment for a ``Site`` on each database: ``Site(folder, **database)``."""
    return {} if request.param == "sqlite" else request.getfixturevalue("postgresql")


@pytest.fixture(params=DATABASES)
def both_databases(request, db):
    """Like ``db``, for each. Ask for it with ``usefixtures``, so that it comes before any data."""
    if request.param == "sqlite":
        yield
        return
    with _as_default(request.getfixturevalue("_postgresql_connection")), transaction.atomic():
        yield
        connections["default"].check_constraints()
        transaction.set_rollback(True)


@pytest.fixture(scope="session")
def _postgresql_connection(postgresql_server, django_db_blocker):
    with postgres.new_database(postgresql_server) as url:
        connection = ConnectionHandler({"default": postgresql_database(url)})["default"]
        with django_db_blocker.unblock(), _as_default(connection):
            call_command("migrate", verbosity=0)
        with closing(connection):
            yield connection


@contextmanager
def _as_default(connection):
    usual, connections["default"] = connections["default"], connection
    ContentType.objects.clear_cache()
    try:
        yield
    finally:
        connections["default"] = usual
        ContentType.objects.clear_cache()
