"""Bringing a guest's games to an account that already exists.

They count in the player's own statistics, but on no board. Otherwise one could play each deal as
a new guest, and sign in only after a win.
"""

from django.db import transaction
from django.db.models import F

from solitarium.web.accounts.models import Player
from solitarium.web.competition.standings import strike_daily
from solitarium.web.play import store
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.stats.tallies import recount


def bring_along(guest: Player, player: Player, **_: object) -> None:
    """Move every game of the guest to the player, and delete the guest."""
    with transaction.atomic():
        Player.objects.lock(guest, player)
        if not Player.objects.filter(pk=guest.pk, name=None).exists():
            return  # it has registered meanwhile
        # A new revision makes a move that is under way read its game again, and see the new owner.
        guest.games.update(brought=True, revision=F("revision") + 1)
        player.games.filter(ended=None).update(revision=F("revision") + 1)
        changed = set(guest.games.values_list("game", "level", "kind"))
        for theirs in guest.games.filter(kind=Kind.DAILY):
            if own := _rival(player, theirs, day=theirs.day):
                _set_aside(max(own, theirs, key=lambda stored: stored.created))
                changed.add((theirs.game, theirs.level, Kind.CHOSEN))
        for theirs in guest.games.filter(ended=None):
            if own := _rival(player, theirs, ended=None):
                store.abandon(own if theirs.started and not own.started else theirs)
        guest.games.update(player=player)
        guest.delete()
        for game, level, kind in changed:
            recount(player, game, level, kind)


def _rival(player: Player, stored: StoredGame, **more: object) -> StoredGame | None:
    return player.games.filter(
        game=stored.game, level=stored.level, kind=stored.kind, **more
    ).first()


def _set_aside(second_try: StoredGame) -> None:
    """A second try at a daily deal was played knowing the cards. It keeps its day, and its seal."""
    store.abandon(second_try)
    StoredGame.objects.filter(pk=second_try.pk).update(kind=Kind.CHOSEN, assisted=True)
    strike_daily(second_try)
