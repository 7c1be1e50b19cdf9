"""Routes for who you are, and how you like the site."""

import json
import math
from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, ConfigDict

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted
from solitarium.web.accounts.auth import player_of
from solitarium.web.accounts.models import Player
from solitarium.web.api import PROBLEMS

MAX_PREFERENCES_BYTES = 2048

router = Router(tags=["accounts"])


class Me(BaseModel):
    name: str | None
    guest: bool
    email: str
    joined: datetime
    preferences: dict[str, Any]


class Preferences(BaseModel):
    """Any names, each with text, a number, true, false or null."""

    model_config = ConfigDict(extra="allow")


def describe(player: Player) -> Me:
    stored = Player.objects.values("name", "email", "joined", "preferences").get(pk=player.pk)
    return Me(guest=player.is_guest, **stored)


@router.get("/me", response={200: Me, **PROBLEMS})
def get_me(request: HttpRequest) -> Me:
    """Who the token stands for."""
    return describe(player_of(request))


@router.get("/me/preferences", response={200: dict[str, Any], **PROBLEMS})
def get_preferences(request: HttpRequest) -> dict[str, Any]:
    """What was last stored here, from any device."""
    return describe(player_of(request)).preferences


@router.put("/me/preferences", response={200: dict[str, Any], **PROBLEMS})
def put_preferences(request: HttpRequest, body: Preferences) -> dict[str, Any]:
    """Replace your preferences with a flat object of up to 2,048 bytes."""
    preferences = body.model_extra or {}
    for name, value in preferences.items():
        if not (name.isprintable() and _is_plain(value)):
            reason = phrase("{field} must be text, a number, true or false.", field=quoted(name))
            raise UnreadableError("bad_preference", reason)
    if len(json.dumps(preferences, separators=(",", ":"))) > MAX_PREFERENCES_BYTES:
        reason = phrase("Preferences take at most {limit} bytes.", limit=MAX_PREFERENCES_BYTES)
        raise UnreadableError("too_many_preferences", reason)
    Player.objects.filter(pk=player_of(request).pk).update(preferences=preferences)
    return preferences


def _is_plain(value: object) -> bool:
    if isinstance(value, str):
        return value.isprintable()
    if isinstance(value, float):
        return math.isfinite(value)
    return value is None or isinstance(value, int)
