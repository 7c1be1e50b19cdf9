"""Bringing a guest's games to an account that already exists.

They count in the player's own statistics, but on no board. Otherwise one could play each deal as
a new guest, and sign in only after a win.
"""

from datetime import UTC, date, datetime

from django.db import transaction

from solitarium.web.accounts.models import Player
from solitarium.web.competition.standings import strike_daily
from solitarium.web.connections import long_queries
from solitarium.web.play import store
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.puzzles.records import bring_results
from solitarium.web.roma.models import StoredDeck
from solitarium.web.rooms.members import bring_rooms
from solitarium.web.stats.tallies import recount

_NEVER = datetime.max.replace(tzinfo=UTC)


@long_queries()
def bring_along(guest: Player, player: Player, **_: object) -> None:
    """Move every game of the guest to the player, and delete the guest."""
    with transaction.atomic():
        Player.objects.lock(guest, player)
        if not Player.objects.filter(pk=guest.pk, name=None).exists():
            return  # it has registered meanwhile
        # A new revision makes a move that is under way read its game again, and see the new owner.
        guest.games.update(brought=True)
        player.games.filter(ended=None).update()
        changed = set(guest.games.values_list("game", "level", "kind"))
        for theirs in guest.games.filter(kind=Kind.DAILY):
            if own := _rival(player, theirs, day=theirs.day):
                _set_aside(own if _began(theirs) < _began(own) else theirs)
                changed.add((theirs.game, theirs.level, Kind.CHOSEN))
        for theirs in guest.games.filter(ended=None, synced=False).exclude(kind=Kind.ROOM):
            if own := _rival(player, theirs, ended=None, synced=False):
                store.abandon(own if _worth(theirs) > _worth(own) else theirs)
        guest.games.update(player=player)
        StoredDeck.objects.filter(player=guest).update(player=player)
        bring_results(guest, player)
        bring_rooms(guest, player)
        guest.delete()
        for game, level, kind in changed:
            recount(player, game, level, kind)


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
