"""What the routes that give advice share."""

import re
from dataclasses import replace

from django.http import HttpRequest

from solitarium.solvers.turning_point import TurningPoint
from solitarium.web.accounts.auth import player_of
from solitarium.web.advice import executor, worker
from solitarium.web.advice.own_games import mark_originals
from solitarium.web.play import store
from solitarium.web.play.help import Help
from solitarium.web.play.log import Log
from solitarium.web.play.models import StoredGame

_WAIT = re.compile(r"\bwait=([0-9]{1,2})\b")
_LONGEST_WAIT = 5


def game_asked_about(request: HttpRequest, game_id: str, kind: Help = Help.COACH) -> StoredGame:
    """The player's game, once its advisor is ready. Any game that it copies is marked assisted."""
    stored = store.find(player_of(request), game_id)
    wait_as_preferred(request, stored.game)
    mark_originals(stored, kind)
    return stored


def wait_as_preferred(request: HttpRequest, game: str) -> None:
    """With ``Prefer: wait=SECONDS``, wait only that long for a compile."""
    if patience := _WAIT.search(request.headers.get("Prefer", "")):
        executor.require_warm(game, min(int(patience[1]), _LONGEST_WAIT))


def look_back(log: Log, line: list[int], seconds: float) -> TurningPoint:
    """Where in a line the game could last be won. Of a long one, evenly spaced steps are tried."""
    stored, last = log.stored, len(line) - 1
    stride = last // (stored.rules.steps_at_once + 1) + 1
    tried = [*range(0, last, stride), last]
    packed = [position for _, position, _ in log.rows([line[step] for step in tried])]
    found = executor.run(stored.game, worker.look_back, stored.game, stored.deal, packed, seconds)
    winnable, impossible = (
        None if at is None else tried[at] for at in (found.last_winnable, found.first_impossible)
    )
    return replace(found, last_winnable=winnable, first_impossible=impossible)
