"""The data folder: the database, the logs and the host's own decks."""

import os
import secrets
from pathlib import Path

import platformdirs

from solitarium.core.errors import SolitariumError
from solitarium.core.words import phrase

DATA_VARIABLE = "SOLITARIUM_DATA"


def data_folder() -> Path:
    """The folder that ``--data`` or the environment names, or else the user's own."""
    named = os.environ.get(DATA_VARIABLE)
    if named:
        return Path(named).expanduser().absolute()
    return platformdirs.user_data_path("solitarium", appauthor=False)


def try_writing(folder: Path) -> None:
    """Raise ``OSError`` if no file can be made there. On Windows, tempfile would try for hours."""
    probe = folder / f".probe-{secrets.token_hex(8)}"
    probe.touch()
    probe.unlink()


def create_data_folder() -> None:
    """Make the folder, for its owner alone, and make sure that it can be written."""
    folder = data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try_writing(folder)
    except OSError as error:
        reason = phrase(
            "The data folder {path} cannot be written ({cause}). Choose another with --data.",
            path=str(folder),
            cause=error.strerror,
        )
        raise SolitariumError("unwritable_folder", reason) from None
