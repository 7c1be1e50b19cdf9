"""Making and deleting rooms, and starting and ending their rounds."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from solitarium.core.words import phrase
from solitarium.web.accounts.models import Player
from solitarium.web.http.refusals import ConflictError
from solitarium.web.play import store
from solitarium.web.rooms.choices import Choices, NextChoices
from solitarium.web.rooms.codes import new_code, no_such_room
from solitarium.web.rooms.dealing import deal_round
from solitarium.web.rooms.models import KEEP_ROOMS, MAX_ROOMS, MAX_ROUNDS, Room, Round

#: Long enough for every waiting page to hear of a common start before it comes.
COUNTDOWN = timedelta(seconds=3)


@contextmanager
def changing(room: Room) -> Iterator[Round]:
    """A transaction in which nobody else changes the room. It gives the last round as it is now."""
    with transaction.atomic():
        held = Room.objects.select_for_update(no_key=True).filter(pk=room.pk).first()
        if held is None:
            raise no_such_room(room.code)
        yield held.rounds.get(number=held.last_round)


def make_room(owner: Player, asked: Choices) -> Round:
    first = deal_round(owner, asked)
    with transaction.atomic():
        Player.objects.lock(owner)
        if owner.rooms.filter(expires__gt=timezone.now()).count() >= MAX_ROOMS:
            reason = phrase("You have {limit} rooms. Delete one to make another.", limit=MAX_ROOMS)
            raise ConflictError("too_many_rooms", reason)
        while Room.objects.filter(code=(code := new_code())).exists():
            pass
        return _add(Room(owner=owner, code=code), first)


def next_round(last: Round, asked: NextChoices) -> Round:
    """End the last round, and begin another. Members get their games as they come for them."""
    new = deal_round(last.room.owner, asked.after(last.choices))
    with changing(last.room) as last:
        if last.number >= MAX_ROUNDS:
            reason = phrase("A room has at most {limit} rounds. Make a new room.", limit=MAX_ROUNDS)
            raise ConflictError("too_many_rounds", reason)
        _end(last)
        _add(last.room, new)
    store.end_overdue(last.games)
    return new


def start_round(room: Room) -> Round:
    """Start everyone together, after a countdown. Asking again changes nothing."""
    with changing(room) as last:
        check_running(last)
        if last.opens is None:
            last.opens = timezone.now() + COUNTDOWN
            if minutes := last.choices.minutes:
                last.ends = min(last.ends, last.opens + timedelta(minutes=minutes))
            last.save(update_fields=["opens", "ends"])
            last.games.update(opens=last.opens, deadline=last.ends, round_ends=last.ends)
    return last


def end_round(room: Room) -> Round:
    with changing(room) as last:
        _end(last)
    store.end_overdue(last.games)
    return last


def end_if_all_finished(seen: Round) -> Round:
    """A round that others may still join goes on, as its cards would help them."""
    with changing(seen.room) as last:
        if last.number != seen.number:
            return seen
        finished = last.seats.exclude(member=None).exclude(game__ended=None).count()
        if last.ends_by_itself and finished >= last.room.members.count():
            _end(last)
    return last


def delete_room(room: Room) -> None:
    """Each game stays in its player's own history, with no nickname and no trace of the room."""
    end_round(room)
    with changing(room) as last:
        last.room.delete()


def end_deleted_round(instance: Round, **_: object) -> None:
    """However a room goes, as with its owner's account, its games must not stay closed."""
    _end(instance)


def check_running(last: Round) -> None:
    if last.is_over:
        reason = phrase("This room's round has ended. Ask its owner to start another.")
        raise ConflictError("round_over", reason)


def _add(room: Room, new: Round) -> Round:
    now = timezone.now()
    room.last_round, room.expires = room.last_round + 1, now + KEEP_ROOMS
    room.save()
    new.room, new.number, new.ends = room, room.last_round, room.expires
    new.opens = None if new.choices.together else now
    new.save()
    return new


def _end(last: Round) -> None:
    """Stop every game at the moment that its cards are opened."""
    if last.is_over:
        return
    last.ends = now = timezone.now()
    last.save(update_fields=["ends"])
    last.games.filter(opens__gt=now).update(opens=now)
    last.games.filter(deadline__gt=now, ended=None).update(deadline=now)
    last.games.update(round_ends=now)
