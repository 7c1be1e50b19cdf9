"""The games that this site offers."""

from functools import cache

from django.conf import settings

from solitarium.core.game import Registry
from solitarium.games import load_games


@cache
def games() -> Registry:
    """The games, with the host's additions as they were when the server started."""
    return load_games(settings.DATA_FOLDER)
