"""What must change in a backup before it is served from again."""

import ipaddress

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.db.models import Exists, OuterRef

from solitarium.web.competition.daily import today
from solitarium.web.competition.models import DailyDeal
from solitarium.web.play.models import Kind, NextSecret, StoredGame
from solitarium.web.roma import decks
from solitarium.web.roma.models import StoredDeck


def retire_secrets(alias: str, *, keep_ranked: bool) -> None:
    """Let no cards or secret that may have been seen since the backup be dealt or ranked."""
    NextSecret.objects.using(alias).delete()  # each is made anew when it is next asked for
    if keep_ranked:
        return
    games = StoredGame.objects.using(alias)
    games.filter(ended=None).exclude(kind=Kind.CHOSEN).update(brought=True)
    # A deal that has tries stays, or its board would compare different cards.
    tries = games.filter(day=OuterRef("day"), game=OuterRef("game"), level=OuterRef("level"))
    DailyDeal.objects.using(alias).filter(~Exists(tries), day__gte=today()).delete()
    for deck in StoredDeck.objects.using(alias):
        if won := {seed for seeds in deck.trials.values() for seed in seeds}:
            decks.spend(deck, won)


def drop_bad_addresses(alias: str) -> None:
    """Earlier releases stored whatever a proxy called an address, which PostgreSQL may refuse."""
    for model in (AccessAttempt, AccessFailureLog, AccessLog):
        rows = model.objects.using(alias)
        for key, address in list(rows.exclude(ip_address=None).values_list("pk", "ip_address")):
            try:
                ipaddress.ip_address(address.replace("%", " "))  # nor does it take a zone
            except ValueError:
                rows.filter(pk=key).delete()
