"""Every change to a stored game. Each is committed before it returns, and safe in a race."""

import uuid
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from solitarium.core.errors import IllegalMoveError, SolitariumError
from solitarium.core.session import Session, Status, tidy_action
from solitarium.core.words import phrase
from solitarium.web.accounts.models import Player
from solitarium.web.http.refusals import ConflictError, NotFoundError
from solitarium.web.play import rows
from solitarium.web.play.models import StoredGame

MAX_TURNS = 20_000

#: Sent with ``stored`` once for each game, inside the transaction that ends it.
game_ended = Signal()

_Fields = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Change:
    """What is to be written of a game, unless another change comes first."""

    stored: StoredGame
    fields: _Fields
    action: _Fields | None = None  #: what to add to the log
    position: object = None  #: where the action leads


def find(player: Player, game_id: str) -> StoredGame:
    """One of the player's games. Another's is as unknown as one that does not exist."""
    try:
        key = uuid.UUID(game_id)
    except ValueError:
        raise _no_such_game() from None
    stored = rows.read_games([key]).get(key)
    if stored is None or stored.player_id != player.pk:
        raise _no_such_game()
    return stored


def start(new: StoredGame) -> StoredGame:
    """Store a new game, and end the player's open one of the same game, level and kind."""
    position = new.rules.unpack(new.deal)
    if new.rules.is_won(position):
        raise IllegalMoveError("already_won", phrase("That position is already won."))
    new.position, new.score = new.deal, new.rules.score(position)
    with transaction.atomic():
        # Taking the player's row makes racing requests start their games one after another.
        Player.objects.lock(new.player)
        for earlier in StoredGame.objects.filter(
            player=new.player_id,
            game=new.game,
            level=new.level,
            kind=new.kind,
            status=Status.PLAYING,
        ):
            abandon(earlier)
        new.save(force_insert=True)
    return new


def act(stored: StoredGame, action: str, turn: int) -> StoredGame:
    """Take the action, if ``turn`` is the game's. A repeat of an accepted one changes nothing."""
    while turn == stored.turn:
        if turn >= MAX_TURNS and tidy_action(action) != "resign":
            reason = phrase("A game takes at most {limit} actions.", limit=MAX_TURNS)
            raise IllegalMoveError("too_many_actions", reason)
        if _commit(_change_to(stored, *stored.session().act(action))):
            return stored
    if not _is_repeat(stored, action, turn):
        raise ConflictError(
            "wrong_turn", phrase("The game has moved on: it is at turn {turn}.", turn=stored.turn)
        )
    return stored


def commit_together(changes: Collection[Change]) -> set[Change]:
    """Write changes to different games in one commit. Return those that no other came before."""
    if not changes:
        return set()
    # Two transactions that take their rows in the same order cannot deadlock.
    in_order = sorted(changes, key=lambda change: change.stored.id)
    with transaction.atomic():
        return {change for change in in_order if _write(change)}


def abandon(stored: StoredGame) -> StoredGame:
    """End an open game: lost if a move was made, and skipped if not."""
    return _change(stored, lambda: {"status": Status.LOST if stored.started else Status.SKIPPED})


def set_paused(stored: StoredGame, paused: bool) -> StoredGame:
    """Stop the clock of an open game, or let it run again."""
    return _change(stored, lambda: {"paused": paused})


def mark_assisted(stored: StoredGame, **fields: str) -> StoredGame:
    """Record that the player of an open game was helped."""
    return _change(stored, lambda: {"assisted": True, **fields})


def _change(stored: StoredGame, fields: Callable[[], _Fields]) -> StoredGame:
    while not stored.is_over and not _commit(Change(stored, fields())):
        pass
    return stored


def _change_to(stored: StoredGame, session: Session[Any], action: str) -> Change:
    step = {
        "position": stored.rules.pack(session.position),
        "parent": session.step.parent,
        "depth": session.step.depth,
        "moves": session.step.moves,
        "turn": session.turn,
    }
    snapshot = {
        **step,
        "step_turn": session.step.turn,
        "undone": list(session.undone),
        "status": session.status.value,
        "assisted": session.assisted,
        "started": session.started,
        "score": stored.rules.score(session.position),
        "paused": False,
    }
    return Change(stored, snapshot, {**step, "action": action}, session.position)


def _commit(change: Change) -> bool:
    """Write the change, unless another came first. Either way its game is then up to date."""
    if commit_together([change]):
        return True
    try:
        change.stored.refresh_from_db()
    except StoredGame.DoesNotExist:
        raise _no_such_game() from None
    return False


def _write(change: Change) -> bool:
    stored, now = change.stored, timezone.now()
    ends = change.fields.get("status", Status.PLAYING) != Status.PLAYING
    fields = {
        **change.fields,
        "milliseconds": stored.clock(now),
        "updated": now,
        "ended": now if ends else None,
        "revision": stored.revision + 1,
    }
    # Leaving out what stays the same spares the database a look at the indexes that hold it.
    changed = {name: value for name, value in fields.items() if value != getattr(stored, name)}
    if not rows.update_game(stored, changed):
        return False
    vars(stored).update(changed)
    if change.action is not None:
        when = {"at": now, "milliseconds": stored.milliseconds}
        rows.insert_action({"game_id": stored.id, **change.action, **when})
    if ends:
        game_ended.send(StoredGame, stored=stored)
    return True


def _no_such_game() -> NotFoundError:
    return NotFoundError("unknown_game_id", phrase("You have no such game."))


def _is_repeat(stored: StoredGame, action: str, turn: int) -> bool:
    if not 0 <= turn < stored.turn:
        return False
    accepted = stored.actions.get(turn=turn + 1)
    with suppress(SolitariumError):
        action = tidy_action(action)
        if action != accepted.action and accepted.parent is not None:
            # The log is in full notation, and the request may use a shorter one.
            action = stored.rules.play(stored.recall(accepted.parent).position, action).move
    return action == accepted.action
