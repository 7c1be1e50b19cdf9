"""What django-axes needs from us to slow down the guessing of passwords."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from axes.utils import reset
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from solitarium.core.errors import SolitariumError
from solitarium.core.words import phrase
from solitarium.web.accounts.models import Player
from solitarium.web.accounts.names import name_key
from solitarium.web.http.api import problem

_LONGEST_STORED = 255


def name_tried(request: HttpRequest | None, credentials: Mapping[str, Any] | None) -> str:
    """Whose failures to count. Another spelling of a name earns no further tries."""
    given = credentials or {}
    return name_key(given.get("username") or given.get("name") or "")[:_LONGEST_STORED]


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    reason = phrase(
        "Too many wrong passwords for that name. Try again in {minutes} minutes.",
        minutes=seconds // 60,
    )
    reply = problem(SolitariumError("locked_out", reason), HTTPStatus.TOO_MANY_REQUESTS)
    reply["Retry-After"] = seconds
    return reply


def forget_failures(player: Player) -> None:
    if player.name:
        reset(username=name_tried(None, {"name": player.name}))
