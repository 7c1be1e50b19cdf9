"""Forgetting idle guests, old rooms and old logs."""

import logging
import random
import time
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connections, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from solitarium.web.accounts.deletion import delete_finished
from solitarium.web.accounts.models import Player
from solitarium.web.connections import long_queries
from solitarium.web.http.refusals import NotFoundError
from solitarium.web.play import store
from solitarium.web.play.models import StoredGame
from solitarium.web.puzzles.models import Result
from solitarium.web.roma.models import StoredDeck
from solitarium.web.rooms.models import Room
from solitarium.web.rooms.rounds import delete_room

KEEP_VISITORS = timedelta(days=30)  #: guests who never made a move
KEEP_GUESTS = timedelta(days=400)  #: as long as a browser keeps their cookie
KEEP_LOGS = timedelta(days=14)

_BATCH = 20  # few enough that a move never waits long for the database
_HOUR = 60 * 60


@long_queries()
def clean_up() -> int:
    """Delete what is no longer wanted, and return how many guests went."""
    now = timezone.now()
    for log in settings.LOG_FOLDER.glob("requests-*.log"):
        if log.name < f"requests-{now - KEEP_LOGS:%Y-%m-%d}":
            log.unlink(missing_ok=True)
    SessionStore.clear_expired()
    for room in Room.objects.filter(expires__lte=now):
        with suppress(NotFoundError):  # another worker came first
            delete_room(room)
        time.sleep(0.05)
    store.end_overdue(StoredGame.objects.all())
    has_played = Exists(StoredGame.objects.filter(player=OuterRef("pk"), started=True))
    has_puzzled = Exists(Result.objects.filter(player=OuterRef("pk")))
    idle = Player.objects.filter(
        ~Exists(StoredDeck.objects.filter(player=OuterRef("pk"))),
        ~Exists(Room.objects.filter(owner=OuterRef("pk"))),
        (~has_played & ~has_puzzled) | Q(last_seen__lt=now - KEEP_GUESTS),
        last_seen__lt=now - KEEP_VISITORS,
        name=None,
    )
    found, deleted = list(idle.values_list("pk", flat=True)), 0
    for start in range(0, len(found), _BATCH):
        # They are judged again, since one may have come back meanwhile.
        guests = idle.filter(pk__in=found[start : start + _BATCH])
        delete_finished(StoredGame.objects.filter(player__in=guests))
        with transaction.atomic():
            _, counts = guests.delete()
        deleted += counts.get(Player._meta.label, 0)
        time.sleep(0.05)  # SQLite has no queue, so let a waiting writer in
    return deleted


def clean_up_daily() -> None:
    """Run for ever. Each worker does, at a time of its own."""
    time.sleep(random.uniform(_HOUR / 6, _HOUR))
    while True:
        try:
            clean_up()
        except (Error, OSError) as error:
            logging.getLogger(__name__).warning("The clean-up failed: %s", error)
        finally:
            connections.close_all()
        time.sleep(24 * _HOUR)
