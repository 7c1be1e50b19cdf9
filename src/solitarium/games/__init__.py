"""The rules of each game. Standard library only.

Each folder here is a game, whose ``game`` module has ``create(folder)``.
"""

import importlib
import pkgutil
from pathlib import Path

from solitarium.core.game import Registry


def load_games(folder: Path | None = None) -> Registry:
    """Every game, with whatever the host has added to it in the data folder."""
    return Registry(
        importlib.import_module(f"{__name__}.{found.name}.game").create(folder)
        for found in pkgutil.iter_modules(__path__)
        if found.ispkg
    )
