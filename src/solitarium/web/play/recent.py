"""The games that this process has lately stored an action of, so that the next needs no reading.

A copy may be out of date, as other workers write too. ``store`` believes one only once a write
from it has succeeded, which shows that its row had not changed.
"""

from collections import OrderedDict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from solitarium.web.play import statements
from solitarium.web.play.models import StoredGame

_MOST_GAMES = 4096
_LARGEST = 3000  # characters, roughly

# Rows, since the garbage collector would stall every move to look through thousands of objects.
_rows: OrderedDict[tuple[int, str, int], Sequence[Any]] = OrderedDict()


def keep(stored: StoredGame) -> None:
    size = len(stored.deal) + len(stored.position) + 7 * len(stored.undone)
    if not stored.is_over and size <= _LARGEST:
        _rows[stored.player_id, str(stored.id), stored.turn] = statements.row_of(stored)
        if len(_rows) > _MOST_GAMES:
            _rows.popitem(last=False)


def take(player_id: int, game_id: str, turn: int) -> StoredGame | None:
    """The copy, if it is at that turn."""
    if (row := _rows.pop((player_id, game_id, turn), None)) is None:
        return None
    stored = statements.game_of(UUID(game_id), row)
    stored.may_be_stale = True
    return stored
