"""A backup is a zip file of an SQLite database and the host's decks, whichever database is in use.

The zip's checksums find damage that SQLite's own check would miss, such as a changed card.
"""

import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from django import db
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection
from django.utils import timezone

from solitarium.core.errors import SolitariumError, UnreadableError
from solitarium.core.words import phrase
from solitarium.web.folder import create_data_folder, try_writing
from solitarium.web.ops import database, restored
from solitarium.web.ops.copying import attached, copy_rows

_DATABASE = "solitarium.sqlite3"
_DECKS = "decks"
_SQLITE_HEADER = b"SQLite format 3\0"
_FIRST_MIGRATION = "SELECT 1 FROM django_migrations WHERE app = 'play' AND name = '0001_initial'"


def back_up(file: Path) -> None:
    """Write the site as it is at one moment. Play goes on meanwhile."""
    database.require_site()
    if not file.parent.is_dir():
        raise SolitariumError(
            "no_folder", phrase("There is no folder {path}.", path=str(file.parent))
        )
    if file.exists() and not _may_be_replaced(file):
        reason = phrase("{path} exists and is not a backup. Choose another name.", path=str(file))
        raise SolitariumError("not_replaced", reason)
    try:
        try_writing(file.parent)
    except OSError as error:
        reason = phrase(
            "The folder {path} cannot be written ({cause}).",
            path=str(file.parent),
            cause=error.strerror,
        )
        raise SolitariumError("unwritable_folder", reason) from None
    with database.plain_database_errors():
        _write(file)


def restore(file: Path, *, keep_ranked: bool = False) -> Path | None:
    """Replace the site by a backup, once that is found sound. Return where the old site is kept.

    ``keep_ranked`` is the host's word that nobody has played since the backup was made.
    """
    create_data_folder()
    with tempfile.TemporaryDirectory(dir=settings.DATA_FOLDER, prefix=".restore-") as folder:
        scratch = Path(folder)
        _unpack(file, scratch)
        with database.plain_database_errors(), database.exclusively():
            with attached(scratch / _DATABASE) as alias, db.transaction.atomic(alias):
                restored.retire_secrets(alias, keep_ranked=keep_ranked)
                restored.drop_bad_addresses(alias)
            kept = _keep_present_site()
            if connection.vendor == "sqlite":
                database.create_sqlite_file()
                _copy_sqlite(scratch / _DATABASE, settings.SQLITE_FILE)
            else:
                with attached(scratch / _DATABASE) as alias:
                    copy_rows(alias, DEFAULT_DB_ALIAS)
                connection.cursor().execute("ANALYZE")
        if (scratch / _DECKS).is_dir():
            shutil.copytree(scratch / _DECKS, settings.DATA_FOLDER / _DECKS, dirs_exist_ok=True)
    return kept


def _may_be_replaced(file: Path) -> bool:
    if not zipfile.is_zipfile(file):
        return file.is_file() and not file.stat().st_size
    with zipfile.ZipFile(file) as archive:
        return _DATABASE in archive.namelist()


def _write(file: Path) -> None:
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
        copy, packed = Path(folder, _DATABASE), Path(folder, "packed")
        if connection.vendor == "sqlite":
            _copy_sqlite(settings.SQLITE_FILE, copy)
            _check(copy)
        elif database.is_behind():
            reason = phrase("This database is of an earlier release. Back it up with that release.")
            raise SolitariumError("older_database", reason)
        else:
            with attached(copy) as alias:
                database.migrate(alias)
                copy_rows(DEFAULT_DB_ALIAS, alias)
        packed.touch(mode=0o600)
        with packed.open("wb") as stream:
            with zipfile.ZipFile(
                stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as archive:
                archive.write(copy, _DATABASE)
                for deck in sorted((settings.DATA_FOLDER / _DECKS).glob("*")):
                    archive.write(deck, f"{_DECKS}/{deck.name}")
            stream.flush()
            os.fsync(stream.fileno())
        packed.replace(file)  # so an earlier backup of that name stays until this one is whole


def _unpack(file: Path, scratch: Path) -> None:
    """Leave the file's contents in the folder, checked and upgraded to this release."""
    copy = scratch / _DATABASE
    with file.open("rb") as stream:
        is_bare_database = stream.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    try:
        if is_bare_database:
            for ending in ("", "-wal"):  # the latest moves may be in the second file
                if Path(f"{file}{ending}").exists():
                    shutil.copyfile(f"{file}{ending}", f"{copy}{ending}")
        else:
            with zipfile.ZipFile(file) as archive:
                decks = [name for name in archive.namelist() if name.startswith(f"{_DECKS}/")]
                archive.extractall(scratch, [_DATABASE, *decks])
        _check(copy)
        with attached(copy) as alias:
            if not db.connections[alias].cursor().execute(_FIRST_MIGRATION).fetchone():
                raise KeyError
            database.migrate(alias)
            db.connections[alias].check_constraints()
    # zipfile raises the last three for a missing, cut or encrypted member.
    except (
        zipfile.BadZipFile,
        zlib.error,
        sqlite3.Error,
        db.Error,
        KeyError,
        EOFError,
        RuntimeError,
    ):
        reason = phrase(
            "{path} is not a backup of solitarium, or it is damaged. Nothing was changed.",
            path=str(file),
        )
        raise UnreadableError("bad_backup", reason) from None


def _keep_present_site() -> Path | None:
    kept: Path = settings.DATA_FOLDER / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"
    if connection.vendor != "sqlite":
        is_empty = not connection.introspection.table_names()
        database.migrate()
    else:
        is_empty = not settings.SQLITE_FILE.exists()
    if is_empty:
        return None
    try:
        _write(kept)
    except sqlite3.Error as error:
        if not database.is_damage(error):
            raise
        kept = kept.with_suffix(".damaged")
        for ending in ("", "-wal", "-shm"):
            if (part := Path(f"{settings.SQLITE_FILE}{ending}")).exists():
                part.replace(f"{kept}{ending}")
    return kept


def _copy_sqlite(source: Path, target: Path) -> None:
    """Copy in one step, which reads one moment of the source and is one commit to the target."""
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)


def _check(path: Path) -> None:
    with closing(sqlite3.connect(path)) as opened:
        (verdict,) = opened.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        error = sqlite3.DatabaseError(verdict)
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error
