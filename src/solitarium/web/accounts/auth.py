"""Knowing the player by a token: a program sends it in a header, and a browser in a cookie."""

import hashlib
import secrets
from datetime import timedelta
from typing import cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf

from solitarium.web.accounts.models import Player, Token

COOKIE = "solitarium_token"
_COOKIE_LIFE = timedelta(days=400)  # the most that browsers allow


def issue_token(request: HttpRequest, response: HttpResponse, player: Player) -> str:
    """Make a token. If one of the site's own pages asked, the browser gets it as a cookie too."""
    token = secrets.token_urlsafe(32)
    Token.objects.create(player=player, digest=_digest(token))
    if "X-CSRFToken" in request.headers and check_csrf(request) is None:
        response.set_cookie(
            COOKIE,
            token,
            max_age=_COOKIE_LIFE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return token


def player_with(token: str | None) -> Player | None:
    """The player whom a token stands for, if any."""
    if not token:
        return None
    return Player.objects.filter(tokens__digest=_digest(token), is_active=True).first()


def player_of(request: HttpRequest) -> Player:
    """The player who made a request to a route of the API."""
    return cast("Player", request.auth)  # type: ignore[attr-defined]


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return player_with(token)


class CookieToken(APIKeyCookie):
    param_name = COOKIE

    def __call__(self, request: HttpRequest) -> object:
        # With no cookie there is nothing to forge, and the answer is 401 rather than 403.
        if COOKIE not in request.COOKIES or "Authorization" in request.headers:
            return None
        return super().__call__(request)

    def authenticate(self, request: HttpRequest, key: str | None) -> Player | None:
        return player_with(key)


PLAYER_AUTH = [BearerToken(), CookieToken()]
