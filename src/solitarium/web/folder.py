"""The data folder: the database, the secret key and the host's own decks."""

import os
from pathlib import Path

import platformdirs

DATA_VARIABLE = "SOLITARIUM_DATA"


def data_folder() -> Path:
    """The folder that ``--data`` or the environment names, or else the user's own."""
    named = os.environ.get(DATA_VARIABLE)
    return Path(named) if named else platformdirs.user_data_path("solitarium", appauthor=False)
