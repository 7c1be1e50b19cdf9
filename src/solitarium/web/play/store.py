"""Every change to a stored game. Each is committed before it returns, and safe in a race."""

import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from solitarium.core.errors import IllegalMoveError, SolitariumError
from solitarium.core.session import Session, Status, tidy_action
from solitarium.core.words import phrase
from solitarium.web.accounts.models import Player
from solitarium.web.http.refusals import BusyError, ConflictError, NotFoundError
from solitarium.web.play import statements
from solitarium.web.play.help import Help
from solitarium.web.play.log import Log, no_such_game
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.priority import give_way

MAX_TURNS = 20_000  #: each move of a chain counts
#: How much processor time the actions of one request may take.
SECONDS_TO_JUDGE = 0.4

#: Sent with ``stored`` once for each game, inside the transaction that ends it.
game_ended = Signal()
#: Sent with ``stored`` and ``steps``, before a room's game's moves are stored. Each step is the
#: position before a move, the move, and the position after it. A receiver that has something to
#: write returns a function, which is called in the transaction that stores them.
room_moves_judged = Signal()

_Fields = dict[str, Any]


def find(player: Player, game_id: str) -> StoredGame:
    """One of the player's games. Another's is as unknown as one that does not exist."""
    with suppress(ValueError):
        if stored := statements.select_game(UUID(game_id), player.pk):
            return end_if_overdue(stored)
    raise no_such_game()


def games_of(player: Player) -> QuerySet[StoredGame]:
    """All the player's games. Those whose time has run out are ended, and so tallied, first."""
    end_overdue(player.games.all())
    return player.games.all()


def start(new: StoredGame) -> StoredGame:
    """Store a new game, and end the player's open one of the same game, level and kind.

    A room's game, or one that was begun on a device, neither ends another nor is ended by one. A
    study ends only another study.
    """
    position = new.rules.unpack(new.deal)
    if new.rules.is_won(position):
        raise IllegalMoveError("already_won", phrase("That position is already won."))
    new.position, new.score = new.deal, new.rules.score(position)
    with transaction.atomic():
        # Taking the player's row makes racing requests start their games one after another.
        Player.objects.lock(new.player)
        rivals = StoredGame.objects.filter(
            player=new.player_id,
            game=new.game,
            level=new.level,
            kind=new.kind,
            study=new.study,
            ended=None,
            synced=False,
        )
        for earlier in () if new.synced or new.kind == Kind.ROOM else rivals:
            abandon(earlier)
        new.save(force_insert=True)
    return new


def act(
    stored: StoredGame,
    actions: Sequence[str],
    turn: int,
    seconds: Sequence[float] = (),
    ago: float = 0,
) -> StoredGame:
    """Judge and store actions, the first of which is for ``turn``. Every action comes this way.

    Those that were accepted before are skipped. Those before a refused one stand: otherwise a
    request could test a guess about the card that it turns, at no cost. ``seconds`` has the
    player's own clock at each action, which is believed as far as that much time has passed. The
    last action waited for ``ago`` seconds before it was sent.
    """
    deadline = time.thread_time() + SECONDS_TO_JUDGE
    while True:
        log, now = Log(end_if_overdue(stored)), timezone.now()
        done = _count_repeats(log, actions, turn, deadline)
        session, taken, chained, refusal = _judge(log, actions[done:], deadline)
        _set_times(stored, taken, seconds[done:], now)
        if not taken and stored.may_be_stale:
            _read_again(stored)
            continue
        if not taken:
            break
        # The clock runs on from when the last of these was taken, not from when it arrived.
        waited = ago + seconds[-1] - seconds[done + len(taken) - 1] if seconds else 0
        waited = max(min(waited, (now - stored.updated).total_seconds()), 0)
        updated = now - timedelta(seconds=waited)
        writes = _room_writes(log, taken) if stored.kind == Kind.ROOM else ()
        snapshot = {**_snapshot(stored, session, chained), "updated": updated}
        if _commit(stored, snapshot, taken, writes):
            break
    if refusal:
        raise refusal
    return stored


def abandon(stored: StoredGame) -> StoredGame:
    """End an open game: lost if a move was made, and skipped if not."""
    return _change(stored, lambda: {"status": Status.LOST if stored.started else Status.SKIPPED})


def end_if_overdue(stored: StoredGame) -> StoredGame:
    """End a room's game whose time has run out, as it stood at that moment."""
    while stored.deadline and stored.is_past_deadline and not stored.is_over:
        status = Status.LOST if stored.started else Status.SKIPPED
        clock = stored.clock(stored.deadline)
        _commit(stored, {"status": status, "ended": stored.deadline, "milliseconds": clock})
    return stored


def end_overdue(games: QuerySet[StoredGame]) -> None:
    """The same for any of these. No timer ends a game: whoever reads it next does."""
    for stored in games.filter(deadline__lte=timezone.now(), ended=None):
        give_way()
        with suppress(NotFoundError):  # its player has been deleted meanwhile
            end_if_overdue(stored)


def set_paused(stored: StoredGame, paused: bool, seconds: float | None = None) -> StoredGame:
    """Stop the clock of an open game, or let it run again, from the player's own ``seconds``."""
    if seconds is None or not stored.started:
        return _change(stored, lambda: {"paused": paused})
    return _change(
        stored,
        lambda: {"paused": paused, "milliseconds": _believed(stored, seconds, timezone.now())},
    )


def mark_assisted(stored: StoredGame, **fields: str) -> StoredGame:
    """Record that the player of an open game was helped."""
    if stored.assisted and not fields:
        return stored
    return _change(stored, lambda: {"assisted": True, **fields})


def _change(stored: StoredGame, fields: Callable[[], _Fields]) -> StoredGame:
    while not stored.is_over and not _commit(stored, fields()):
        pass
    return stored


def _count_repeats(log: Log, actions: Sequence[str], turn: int, deadline: float) -> int:
    """How many of the actions are in the log already. Any that differs from it is a conflict."""
    stored = log.stored
    if turn == stored.turn:
        return 0
    if 0 <= turn < stored.turn:
        rows = stored.actions.filter(turn__gt=turn, turn__lte=stored.turn).order_by("turn")
        accepted = rows.values_list("action", "parent")[: len(actions)]
        if all(
            action == logged
            or (time.thread_time() < deadline and _is_same(log, action, logged, parent))
            for action, (logged, parent) in zip(actions, accepted, strict=False)
        ):
            return len(accepted)
    raise ConflictError(
        "wrong_turn", phrase("The game has moved on: it is at turn {turn}.", turn=stored.turn)
    )


def _is_same(log: Log, action: str, accepted: str, parent: int | None) -> bool:
    with suppress(SolitariumError):
        action = tidy_action(action)
        if action != accepted and parent is not None:
            # The log is in full notation, and the request may use a shorter one.
            action = log.stored.rules.play(log.recall(parent).position, action).move
    return action == accepted


def _judge(
    log: Log, actions: Sequence[str], deadline: float
) -> tuple[Session[Any], list[_Fields], int, SolitariumError | None]:
    """The game after the actions that can be taken, their rows, and why the next was refused."""
    stored, session, chained = log.stored, log.session(), log.stored.chained
    taken: list[_Fields] = []
    for action in actions:
        give_way()
        try:
            if taken and time.thread_time() > deadline:
                reason = phrase("Only some of the actions were taken in time. Send them again.")
                raise BusyError("send_again", reason)
            if stored.kind == Kind.ROOM:
                _check_room_rules(stored, action)
            after, logged = session.act(action)
            if stored.kind == Kind.ROOM:
                # The room reads each position's verdict, which this works out within the deadline.
                stored.rules.score(after.position)
            is_move = after.step.turn == after.turn
            more = max(after.step.moves - session.step.moves - 1, 0) if is_move else 0
            if after.turn + chained + more > MAX_TURNS and logged != "resign":
                reason = phrase("A game takes at most {limit} actions.", limit=MAX_TURNS)
                raise IllegalMoveError("too_many_actions", reason)
        except SolitariumError as error:
            return session, taken, chained, error
        session, step, chained = after, log.remember(after.step), chained + more
        packed = stored.rules.pack(step.position, stored.deal) if is_move else ""
        place = {"parent": step.parent, "depth": step.depth, "moves": step.moves}
        taken.append({"turn": after.turn, "action": logged, "position": packed, **place})
    return session, taken, chained, None


def _check_room_rules(stored: StoredGame, action: str) -> None:
    stored.check_opened()
    if stored.ran_out_of_time:
        raise ConflictError("time_up", phrase("Time is up for this round."))
    if tidy_action(action).startswith(("undo", "restart")):
        stored.check_allows(Help.UNDO)


def _room_writes(log: Log, taken: Sequence[_Fields]) -> list[Callable[[], object]]:
    steps = [
        (log.recall(row["parent"]).position, row["action"], log.recall(row["turn"]).position)
        for row in taken
        if row["position"]
    ]
    told: Sequence[tuple[object, Any]] = room_moves_judged.send(
        StoredGame, stored=log.stored, steps=steps
    )
    return [write for _, write in told if write]


def _set_times(
    stored: StoredGame, taken: Sequence[_Fields], seconds: Sequence[float], now: datetime
) -> None:
    """Actions of one request arrive at one moment, which is all that a ranked time goes by."""
    clock = stored.milliseconds
    for at, action in enumerate(taken):
        clock = max(clock, _believed(stored, seconds[at], now)) if seconds else stored.clock(now)
        action.update(at=now, milliseconds=clock)


def _believed(stored: StoredGame, seconds: float, now: datetime) -> int:
    """The player's clock in milliseconds, unless it has gone back, or run faster than time."""
    passed = max((now - stored.updated) // timedelta(milliseconds=1), 0)
    return max(stored.milliseconds, round(min(1000 * seconds, stored.milliseconds + passed)))


def _snapshot(stored: StoredGame, session: Session[Any], chained: int) -> _Fields:
    return {
        "position": stored.packed(session.position),
        "parent": session.step.parent,
        "depth": session.step.depth,
        "moves": session.step.moves,
        "turn": session.turn,
        "chained": chained,
        "step_turn": session.step.turn,
        "undone": list(session.undone),
        "status": session.status.value,
        "assisted": session.assisted,
        "started": session.started,
        "score": stored.rules.score(session.position),
        "paused": False,
    }


def _commit(
    stored: StoredGame,
    fields: _Fields,
    actions: Sequence[_Fields] = (),
    writes: Sequence[Callable[[], object]] = (),
) -> bool:
    """Write the change, unless another came first. Either way the game is then up to date."""
    now = actions[-1]["at"] if actions else timezone.now()
    ends = fields.get("status", Status.PLAYING) != Status.PLAYING
    # No board takes a chosen game, so it may end when its player says that it did.
    ended = fields.get("updated", now) if stored.kind == Kind.CHOSEN else now
    fields = {
        "milliseconds": actions[-1]["milliseconds"] if actions else stored.clock(now),
        "updated": now,
        "ended": ended if ends else None,
        "revision": stored.revision + 1,
        **fields,
    }
    # Leaving out what stays the same spares the database a look at the indexes that hold it.
    changed = {name: value for name, value in fields.items() if value != getattr(stored, name)}
    with transaction.atomic() if writes or ends else nullcontext():
        if statements.write_game(stored, changed, actions):
            vars(stored).update(changed, may_be_stale=False)
            for write in writes:
                write()
            if ends:
                game_ended.send(StoredGame, stored=stored)
            return True
    _read_again(stored)
    return False


def _read_again(stored: StoredGame) -> None:
    try:
        stored.refresh_from_db()
    except StoredGame.DoesNotExist:
        raise no_such_game() from None
    stored.may_be_stale = False
