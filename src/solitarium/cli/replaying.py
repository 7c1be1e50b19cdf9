"""Playing a record's ``moves`` through the rules, in any game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from solitarium.core.errors import SolitariumError, UnreadableError
from solitarium.core.game import Game, Position
from solitarium.core.session import History, Session, Status
from solitarium.core.words import phrase, quoted

MAX_MOVES = 50_000


def replayed(game: Game[Position], deal: Position, record: Mapping[str, Any]) -> Session[Position]:
    """The game after the record's moves."""
    session = history_of(game, deal, record).session
    # A given position may be won before any move is made.
    return replace(session, status=Status.WON) if game.is_won(session.position) else session


def history_of(
    game: Game[Position], deal: Position, record: Mapping[str, Any]
) -> History[Position]:
    """Each step of the record's moves. An error has the bad one's ``move_index``, from 0."""
    moves = [] if record.get("moves") is None else record["moves"]
    if not isinstance(moves, list) or len(moves) > MAX_MOVES:
        raise UnreadableError(
            "bad_moves", phrase("“moves” must be a list of at most {limit}.", limit=MAX_MOVES)
        )
    history = History(game, deal)
    for index, move in enumerate(moves):
        try:
            history.act(str(move))
        except SolitariumError as error:
            which = index + 1 if "move" in error.facts else f"{index + 1}, {quoted(move)}"
            reason = phrase(
                "Move {number}: {reason}", number=which, reason=error.reason, move_index=index
            )
            raise type(error)(error.code, reason) from None
    return history
