"""Making the database ready to serve from, or saying plainly why it is not."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, Error, connection, connections
from django.db.migrations.executor import MigrationExecutor

from solitarium.core.errors import SolitariumError
from solitarium.core.words import phrase
from solitarium.web.environment import setting
from solitarium.web.folder import create_data_folder
from solitarium.web.ops.models import SecretKey

# One release runs with several versions of these, so their migrations say nothing of ours.
_LIBRARY_APPS = {"admin", "auth", "axes", "contenttypes", "sessions"}
_ADVISORY_LOCK = 0x5011_7A21
_LOCK_PATIENCE = 24 * 60 * 60  # another server's migration may be long


def prepare() -> None:
    """Create or upgrade the database, and take the site's secret key from it."""
    create_data_folder()
    with plain_database_errors(), exclusively():
        if connection.vendor == "sqlite":
            create_sqlite_file()
            # The file keeps this mode. Setting it would not wait for another writer.
            connection.cursor().execute("PRAGMA journal_mode=WAL")
        migrate()
        adopt_secret_key()


def create_sqlite_file() -> None:
    """It will hold password hashes and the key, and SQLite would let every user read it."""
    if not settings.SQLITE_FILE.exists():
        settings.SQLITE_FILE.touch(mode=0o600)


def require_site() -> None:
    """Refuse to go on with a data folder that was never served from: it is probably mistyped."""
    if connection.vendor == "sqlite" and not settings.SQLITE_FILE.is_file():
        reason = phrase("There is no site in {path}.", path=str(settings.DATA_FOLDER))
        raise SolitariumError("no_site", reason)


def adopt_secret_key() -> None:
    """Sign with the key in the database, storing ours if it has none, unless the host gave one."""
    if not setting("SECRET_KEY"):
        stored, _ = SecretKey.objects.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})
        settings.SECRET_KEY = stored.value


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    if is_behind(alias):
        call_command("migrate", database=alias, verbosity=0, skip_checks=True)


def is_behind(alias: str = DEFAULT_DB_ALIAS) -> bool:
    """Whether the database lacks a migration of this release. One of a later release is refused."""
    executor = MigrationExecutor(connections[alias])
    unknown = executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys()
    if {app for app, _ in unknown} - _LIBRARY_APPS:
        reason = phrase("This data was written by a newer release. Upgrade solitarium to open it.")
        raise SolitariumError("newer_database", reason)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def exclusively() -> Iterator[None]:
    """Wait until no other process is migrating or restoring. The lock ends with its process."""
    if connection.vendor == "sqlite":
        # An empty database serves as a file lock that works on every system.
        with closing(sqlite3.connect(settings.DATA_FOLDER / "lock", _LOCK_PATIENCE)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
    else:
        with closing(connection.copy()) as other:
            other.cursor().execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
            yield


@contextmanager
def plain_database_errors() -> Iterator[None]:
    try:
        yield
    except (Error, sqlite3.Error) as error:
        cause = " ".join(str(error).split())
        if connection.vendor != "sqlite":
            reason = phrase(
                "PostgreSQL cannot be used ({cause}). Check it, and SOLITARIUM_DATABASE_URL.",
                cause=cause,
            )
        elif is_damage(error):
            reason = phrase(
                "The database {path} is damaged ({cause}). Use solitarium restore with a backup.",
                path=str(connection.settings_dict["NAME"]),
                cause=cause,
            )
        else:
            reason = phrase(
                "The database {path} cannot be used: {cause}",
                path=str(connection.settings_dict["NAME"]),
                cause=cause,
            )
        raise SolitariumError("database_unavailable", reason) from None


def is_damage(error: BaseException) -> bool:
    """Whether SQLite found a file to be corrupt, or no database at all."""
    code = getattr(error.__cause__ or error, "sqlite_errorcode", 0)
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
