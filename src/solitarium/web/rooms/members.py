"""Joining a room, and what its owner may do to a member."""

from datetime import timedelta

from django.utils import timezone

from solitarium.core.words import phrase, quoted
from solitarium.web.accounts.models import Player
from solitarium.web.accounts.names import name_key, read_name
from solitarium.web.http.refusals import ConflictError, ForbiddenError, NotFoundError
from solitarium.web.play import store
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.rooms.models import MAX_PLAYERS, Member, Room, Round, Seat
from solitarium.web.rooms.rounds import changing, check_running

#: Those who were removed keep their seats, and so could fill a round without end.
_MAX_SEATS = 2 * MAX_PLAYERS


def join(room: Room, player: Player, nickname: str) -> tuple[StoredGame, bool]:
    """The player's game of the last round, and whether it is new. A member keeps their nickname."""
    with changing(room) as last:
        seats = last.seats.filter(game__player=player).select_related("game")
        if seat := seats.exclude(member=None).order_by("member").first():
            return store.end_if_overdue(seat.game), False
        check_running(last)
        if seats.exists():
            raise ForbiddenError("removed", phrase("The owner has removed you from this round."))
        member = room.members.filter(player=player).first() or _admit(last, player, nickname)
        stored = store.start(_new_game(last, player))
        Seat.objects.create(game=stored, round=last, member=member)
        return stored, True


def rename(room: Room, member_id: str, nickname: str) -> None:
    with changing(room):
        _name(member_of(room, member_id), nickname)


def remove(room: Room, member_id: str) -> None:
    """Their game ends, and their nickname and results leave the room."""
    with changing(room) as last:
        member = member_of(room, member_id)
        for stored in last.games.filter(seat__member=member):
            store.abandon(stored)
        member.seats.update(false_lines=[])
        member.delete()


def member_of(room: Room, member_id: str) -> Member:
    is_number = member_id.isascii() and member_id.isdigit() and len(member_id) < 19
    if member := is_number and room.members.filter(pk=member_id).first():
        return member
    raise NotFoundError("unknown_player", phrase("That player is not in this room."))


def game_of(seen: Round, member: Member) -> StoredGame:
    stored = seen.games.filter(seat__member=member).first()
    if stored is None:
        raise NotFoundError("no_game", phrase("That player has no game in this round."))
    return store.end_if_overdue(stored)


def look_at(last: Round, member: Member) -> StoredGame:
    """A member's game. Another's table shows cards, so the owner's own game becomes assisted."""
    stored = game_of(last, member)
    stored.check_opened()
    if stored.is_in_round and stored.player_id != last.room.owner_id and not last.owner_looked:
        with changing(last.room):
            Round.objects.filter(pk=last.pk).update(owner_looked=True)
            for own in last.games.filter(player=last.room.owner_id):
                store.mark_assisted(own)
    return stored


def bring_rooms(guest: Player, player: Player) -> None:
    """Give an account the rooms and nicknames of a guest whose games it has just been given.

    An open game becomes assisted if its player now has, or has seen, another of the same round.
    """
    guest.rooms.update(owner=player)
    for extra in guest.memberships.filter(room__members__player=player).distinct():
        _merge(extra, player.memberships.filter(room=extra.room_id).earliest("pk"))
    guest.memberships.update(player=player)
    seats = Seat.objects.filter(game__player=player, game__ended=None)
    for seat in seats.select_related("game", "round__room"):
        has_looked = seat.round.owner_looked and seat.round.room.owner_id == player.pk
        if has_looked or seat.round.games.filter(player=player).count() > 1:
            store.mark_assisted(seat.game)


def _merge(extra: Member, kept: Member) -> None:
    """Make two members one. Of two games in a round, the first try is the one that counts."""
    seats = Seat.objects.filter(member__in=(extra, kept))
    counted = set()
    for seat in seats.select_related("game").order_by("-game__started", "game__created"):
        if seat.round_id in counted:
            _unseat(seat)
        counted.add(seat.round_id)
    seats.update(member=kept)
    extra.delete()


def _unseat(seat: Seat) -> None:
    """The game ends and leaves the board, but stays closed with its round."""
    store.abandon(store.end_if_overdue(seat.game))
    Seat.objects.filter(pk=seat.pk).update(member=None, false_lines=[])


def _admit(last: Round, player: Player, nickname: str) -> Member:
    room = last.room
    if room.locked and room.owner_id != player.pk:
        raise ForbiddenError(
            "room_locked", phrase("This room is locked. Ask its owner to open it.")
        )
    if room.members.count() >= MAX_PLAYERS or last.seats.count() >= _MAX_SEATS:
        reason = phrase("This room is full: it takes {limit} players.", limit=MAX_PLAYERS)
        raise ConflictError("room_full", reason)
    return _name(Member(room=room, player=player), nickname)


def _name(member: Member, typed: str) -> Member:
    member.nickname = read_name(typed)
    member.key = name_key(member.nickname)
    if member.room.members.filter(key=member.key).exclude(pk=member.pk).exists():
        reason = phrase(
            "Someone in this room is already called {nickname}. Choose another nickname.",
            nickname=quoted(member.nickname),
        )
        raise ConflictError("nickname_taken", reason)
    member.save()
    return member


def _new_game(last: Round, player: Player) -> StoredGame:
    """With no common start, the time limit runs from now."""
    choices, deadline = last.choices, last.ends
    if choices.minutes and not choices.together:
        deadline = min(deadline, timezone.now() + timedelta(minutes=choices.minutes))
    return StoredGame(
        player=player,
        game=choices.game,
        level=last.chosen["level"],
        kind=Kind.ROOM,
        deal=last.deal,
        number=choices.number or "",
        secret=last.secret,
        opens=last.opens or last.ends,
        deadline=deadline,
        round_ends=last.ends,
        forbidden=" ".join(choices.forbidden),
        assisted=last.owner_looked and last.room.owner_id == player.pk,
    )
