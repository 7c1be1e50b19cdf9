"""Knowing the player by a token: a program sends it in a header, and a browser in a cookie."""

import hashlib
import secrets
from datetime import timedelta
from http import HTTPStatus
from typing import Any, cast

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from ninja.errors import HttpError
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf

from solitarium.web.accounts.devices import device_name
from solitarium.web.accounts.models import Player, Token

COOKIE: str = settings.TOKEN_COOKIE_NAME
_COOKIE_LIFE = timedelta(days=400)  # the most that browsers allow
_SEEN_WITHIN = timedelta(hours=1)
_PLAYER_BY_TOKEN = """
    SELECT player.id, name, is_active, is_staff, last_used > %s AS seen_lately
    FROM accounts_token JOIN accounts_player AS player ON player.id = player_id
    WHERE digest = %s AND is_active
"""


def issue_token(request: HttpRequest, response: HttpResponse, player: Player) -> str:
    """Make a token. If one of the site's own pages asked, the browser gets it as a cookie too."""
    token = secrets.token_urlsafe(32)
    device = device_name(request.headers.get("User-Agent", ""))
    Token.objects.create(player=player, digest=digest_of(token), device=device)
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
    digest = digest_of(token)
    # Every request pays for this query, and building it with the ORM costs more than running it.
    for player in Player.objects.raw(_PLAYER_BY_TOKEN, [_lately(), digest]):
        if not player.seen_lately:  # type: ignore[attr-defined]
            player.last_seen = timezone.now()
            Player.objects.filter(pk=player.pk).update(last_seen=player.last_seen)
            Token.objects.filter(digest=digest).update(last_used=player.last_seen)
        return player
    return None


def player_of(request: HttpRequest) -> Player:
    """The player who made a request to a route of the API."""
    return cast("Player", request.auth)  # type: ignore[attr-defined]


def token_of(request: HttpRequest) -> str | None:
    """The token that a request carries, valid or not."""
    if "HTTP_AUTHORIZATION" not in request.META:
        return request.COOKIES.get(COOKIE)
    scheme, _, token = str(request.META["HTTP_AUTHORIZATION"]).partition(" ")
    return token if scheme.lower() == "bearer" else None


def trusted_token(request: HttpRequest) -> str | None:
    """As ``token_of``, but to change something a cookie needs the page's CSRF token beside it."""
    token = token_of(request)
    if token and "HTTP_AUTHORIZATION" not in request.META and check_csrf(request):
        raise HttpError(HTTPStatus.FORBIDDEN, "CSRF check failed")
    return token


def visitor(request: HttpRequest) -> Player | None:
    """The player, if any, at a page or at a route that is open to all."""
    return player_with(trusted_token(request))


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _lately() -> Any:
    return connection.ops.adapt_datetimefield_value(timezone.now() - _SEEN_WITHIN)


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
