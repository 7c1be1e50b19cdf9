"""The games that this process has lately stored an action of, so that the next needs no reading.

A copy may be out of date, as other workers write too. ``store`` believes one only once a write
from it has succeeded, which shows that its row had not changed.
"""

from collections import OrderedDict

from solitarium.web.play.models import StoredGame

_MOST_GAMES = 4096
_LARGEST = 3000  # bytes, roughly

_games: OrderedDict[tuple[int, str, int], StoredGame] = OrderedDict()


def keep(stored: StoredGame) -> None:
    size = len(stored.deal) + len(stored.position) + 40 * len(stored.undone)
    if not stored.is_over and size <= _LARGEST:
        stored.may_be_stale = True
        stored.drop_unpacked()
        _games[stored.player_id, str(stored.id), stored.turn] = stored
        if len(_games) > _MOST_GAMES:
            _games.popitem(last=False)


def take(player_id: int, game_id: str, turn: int) -> StoredGame | None:
    """The copy, if it is at that turn. Nobody else is then given it."""
    return _games.pop((player_id, game_id, turn), None)
