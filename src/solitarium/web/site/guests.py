"""Bringing a guest's games to an account that already exists.

They count in the player's own statistics, but on no board. Otherwise one could play each deal as
a new guest, and sign in only after a win.
"""

from datetime import UTC, date, datetime

from django.db import transaction
from django.db.models import Min

from solitarium.core.words import phrase
from solitarium.web.accounts.models import Player
from solitarium.web.competition.standings import strike_daily
from solitarium.web.connections import long_queries
from solitarium.web.http.refusals import ConflictError
from solitarium.web.play import store
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.puzzles.records import bring_results
from solitarium.web.roma.models import StoredDeck
from solitarium.web.rooms.members import bring_rooms
from solitarium.web.stats.tallies import ended_games, recount

MOST_COUNTED = 5000  #: games, since on SQLite nobody else can write meanwhile

_NEVER = datetime.max.replace(tzinfo=UTC)

#: For a game, level and kind: from when its games are to be counted, if not from the first.
_Since = dict[tuple[str, int, str], datetime | None]


def has_played(guest: Player) -> bool:
    """Whether there is anything to bring along to an account."""
    games, decks = guest.games.filter(started=True), StoredDeck.objects.filter(player=guest)
    kept = games, decks, guest.puzzle_results, guest.rooms, guest.memberships
    return any(each.exists() for each in kept)


@long_queries()
def bring_along(guest: Player, player: Player, **_: object) -> None:
    """Move every game of the guest to the player, and delete the guest."""
    with transaction.atomic():
        Player.objects.lock(guest, player)
        if not Player.objects.filter(pk=guest.pk, name=None).exists():
            return  # it has registered meanwhile
        _check_count(guest.games.count())
        # Any update makes a move that is under way read its game again, and see the new owner.
        guest.games.update(brought=True)
        player.games.filter(ended=None).update()
        since: _Since = {}
        for theirs in guest.games.filter(kind=Kind.DAILY):
            if own := _rival(player, theirs, day=theirs.day):
                _set_aside(own if _began(theirs) < _began(own) else theirs)
                since |= {(own.game, own.level, kind): None for kind in (Kind.DAILY, Kind.CHOSEN)}
        for theirs in guest.games.filter(ended=None, synced=False).exclude(kind=Kind.ROOM):
            if own := _rival(player, theirs, ended=None, synced=False):
                store.abandon(own if _worth(theirs) > _worth(own) else theirs)
        since = _tallies_to_change(guest, player) | since
        guest.games.update(player=player)
        _check_count(sum(ended_games(player, *key, at).count() for key, at in since.items()))
        StoredDeck.objects.filter(player=guest).update(player=player)
        bring_results(guest, player)
        for key, moment in since.items():
            recount(player, *key, moment)
        bring_rooms(guest, player)  # only now, since a game that this ends is tallied as it ends
        guest.delete()


def _tallies_to_change(guest: Player, player: Player) -> _Since:
    """Each can be added to if the guest's games all ended after the player's own."""
    ended = guest.games.exclude(ended=None).values_list("game", "level", "kind")
    since: _Since = {}
    for game, level, kind, first in ended.annotate(Min("ended")):
        is_mixed = ended_games(player, game, level, kind, first).exists()
        since[game, level, kind] = None if is_mixed else first
    return since


def _check_count(games: int) -> None:
    if games > MOST_COUNTED:
        reason = phrase(
            "Bringing these games means counting more than {limit} again. "
            "Export them, and sign in without them.",
            limit=MOST_COUNTED,
        )
        raise ConflictError("too_many_games", reason)


def _rival(player: Player, stored: StoredGame, **more: object) -> StoredGame | None:
    return player.games.filter(
        game=stored.game, level=stored.level, kind=stored.kind, study=stored.study, **more
    ).first()


def _began(daily_try: StoredGame) -> datetime:
    """When it first showed more than the opening table, which every try shows at no cost."""
    if daily_try.started:
        return daily_try.actions.earliest("turn").at
    return daily_try.updated if daily_try.assisted else _NEVER


def _worth(open_game: StoredGame) -> tuple[date, bool]:
    """Of two open games, the later day's try goes on, and otherwise one that has a move."""
    day = open_game.day if open_game.kind == Kind.DAILY else None
    return day or date.min, open_game.started


def _set_aside(second_try: StoredGame) -> None:
    """Make a second try at a daily deal a chosen game. It keeps its day, and so its seal.

    If it has moves, they were made knowing the cards.
    """
    store.abandon(second_try)
    assisted = second_try.assisted or second_try.started
    StoredGame.objects.filter(pk=second_try.pk).update(kind=Kind.CHOSEN, assisted=assisted)
    strike_daily(second_try)
