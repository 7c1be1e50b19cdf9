"""Deleting a long record of games without holding up other players."""

import time
from itertools import accumulate
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

_GAMES_AT_ONCE = 100
_ACTIONS_AT_ONCE = 5000  # or one game, if it has more


def delete_finished(games: QuerySet[Any]) -> None:
    """Delete whole games in short transactions, since SQLite lets nobody else write during one.

    Open games, today's daily tries and those of a room's running round are left to go with their
    player. Otherwise a deletion that broke off would erase a loss, or give a second try.
    """
    now = timezone.now()
    finished = games.exclude(ended=None).exclude(day=now.date()).exclude(round_ends__gt=now)
    while found := dict(finished.values_list("pk", "turn")[:_GAMES_AT_ONCE]):
        count = sum(total <= _ACTIONS_AT_ONCE for total in accumulate(found.values())) or 1
        games.filter(pk__in=list(found)[:count]).only("pk").delete()
        time.sleep(0.005)  # SQLite has no queue, so let a waiting writer in
