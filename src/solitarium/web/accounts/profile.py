"""Routes for looking after your own account, and your preferences."""

import json
import math
from datetime import datetime
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted
from solitarium.web.accounts import passwords
from solitarium.web.accounts.auth import COOKIE, player_of, token_of
from solitarium.web.accounts.deletion import delete_finished
from solitarium.web.accounts.lockouts import forget_failures
from solitarium.web.accounts.models import Player
from solitarium.web.accounts.names import read_email
from solitarium.web.connections import long_queries
from solitarium.web.http.api import PROBLEMS, Body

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


class Confirmation(Body):
    password: str = Field("", description="Your present password. A guest has none.")


class NewPassword(Confirmation):
    new_password: str


class NewEmail(Confirmation):
    email: str = Field(description="Empty to remove it.")


class Done(BaseModel):
    done: bool = True


DONE = {200: Done, **PROBLEMS}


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


@router.put("/me/password", response=DONE)
def change_password(request: HttpRequest, body: NewPassword) -> Done:
    """Change your password. That revokes all your other tokens."""
    passwords.confirm(request, player_of(request), body.password)
    passwords.replace_password(player_of(request), body.new_password, keeping=token_of(request))
    return Done()


@router.put("/me/email", response=DONE)
def change_email(request: HttpRequest, body: NewEmail) -> Done:
    """Set or remove the address to which a password reset is sent."""
    passwords.confirm(request, player_of(request), body.password)
    Player.objects.filter(pk=player_of(request).pk).update(email=read_email(body.email))
    return Done()


@router.delete("/me", response=DONE)
def delete_account(
    request: HttpRequest, response: HttpResponse, body: Confirmation | None = None
) -> Done:
    """Delete yourself, with every game, statistic and place on a board. There is no way back."""
    player = player_of(request)
    if not player.is_guest:
        passwords.confirm(request, player, body.password if body else "")
    delete_finished(player.games.all())
    with long_queries(), transaction.atomic():
        Player.objects.lock(player)
        player.games.filter(ended=None).delete()  # first, so that none can end meanwhile
        forget_failures(player)
        player.delete()
    response.delete_cookie(COOKIE, samesite="Lax")
    return Done()


def _is_plain(value: object) -> bool:
    if isinstance(value, str):
        return value.isprintable()
    if isinstance(value, float):
        return math.isfinite(value)
    return value is None or isinstance(value, int)
