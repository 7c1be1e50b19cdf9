"""Knowing the player by a token: a program sends it in a header, and a browser in a cookie."""

import hashlib
import secrets
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from ninja.errors import HttpError
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf

from solitarium.core.words import phrase
from solitarium.web import sql
from solitarium.web.accounts.devices import device_name
from solitarium.web.accounts.models import Player, Token
from solitarium.web.http.api import DATABASE_FAILURES
from solitarium.web.http.cookies import set_key_cookie
from solitarium.web.http.handler import Handler
from solitarium.web.http.refusals import NotSignedInError

COOKIE: str = settings.TOKEN_COOKIE_NAME
MOST_TOKENS = 1000  #: for one player. Signing in once more ends the one unused for longest.
_DUE_FOR_RENEWAL = "solitarium.token_to_renew"
_SEEN_WITHIN = timedelta(hours=1)
_PLAYER_BY_TOKEN = """
    SELECT player.id, name, is_active, is_staff, last_used > %s AS seen_lately
    FROM accounts_token JOIN accounts_player AS player ON player.id = player_id
    WHERE digest = %s
"""


def issue_token(request: HttpRequest, response: HttpResponse, player: Player) -> str:
    """Make a token. If one of the site's own pages asked, the browser gets it as a cookie too."""
    token = secrets.token_urlsafe(32)
    device = device_name(request.headers.get("User-Agent", ""))
    Token.objects.create(player=player, digest=digest_of(token), device=device)
    oldest = player.tokens.order_by("-last_used", "-pk").values_list("pk")[MOST_TOKENS:]
    Token.objects.filter(pk__in=oldest).delete()
    if "X-CSRFToken" in request.headers and check_csrf(request) is None:
        set_key_cookie(response, COOKIE, token)
    return token


def renew_cookie(get_response: Handler) -> Handler:
    """Middleware. A browser keeps a cookie for 400 days at most, so one in use is set again."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        reply = get_response(request)
        token = request.META.get(_DUE_FOR_RENEWAL)
        if token and token == request.COOKIES.get(COOKIE) and COOKIE not in reply.cookies:
            set_key_cookie(reply, COOKIE, token)
        return reply

    return middleware


def player_with(request: HttpRequest, token: str | None) -> Player | None:
    """The player whom a token stands for, if any. A banned one is refused."""
    if not token:
        return None
    digest = digest_of(token)
    rows = sql.run(_PLAYER_BY_TOKEN, [sql.time_text(timezone.now() - _SEEN_WITHIN), digest])
    if not rows:
        return None
    *columns, seen_lately = rows[0]
    player = sql.instance(Player, ("id", "name", "is_active", "is_staff"), columns)
    check_not_banned(player)
    if not seen_lately:
        # On a full disk, a player can still look at their games and export them.
        with suppress(*(DATABASE_FAILURES if request.method in ("GET", "HEAD") else ())):
            player.last_seen = timezone.now()
            Player.objects.filter(pk=player.pk).update(last_seen=player.last_seen)
            Token.objects.filter(digest=digest).update(last_used=player.last_seen)
        request.META[_DUE_FOR_RENEWAL] = token
    return player


def check_not_banned(player: Player) -> None:
    if not player.is_active:
        reason = phrase("This account is banned. If that is a mistake, ask the site's host.")
        raise NotSignedInError("banned", reason)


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
    """The player, if any, at a page or at a route that is open to all, banned players too."""
    try:
        return player_with(request, trusted_token(request))
    except NotSignedInError:
        return None


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class BearerToken(HttpBearer):
    def __call__(self, request: HttpRequest) -> object:
        return "HTTP_AUTHORIZATION" in request.META and super().__call__(request)

    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return player_with(request, token)


class CookieToken(APIKeyCookie):
    param_name = COOKIE

    def __call__(self, request: HttpRequest) -> object:
        # With no cookie there is nothing to forge, and the answer is 401 rather than 403.
        if COOKIE not in request.COOKIES or "HTTP_AUTHORIZATION" in request.META:
            return None
        return super().__call__(request)

    def authenticate(self, request: HttpRequest, key: str | None) -> Player | None:
        return player_with(request, key)


PLAYER_AUTH = [BearerToken(), CookieToken()]
