"""Rate limits. Each worker counts by itself, in memory, so that a limit costs no query."""

import ipaddress
import math
import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from throttled import MemoryStore, Throttled, per_min

from solitarium.core.words import counted
from solitarium.web.http.api import refusal
from solitarium.web.http.handler import Handler
from solitarium.web.http.refusals import TooManyRequestsError

_MOST_CLIENTS = 50_000


def _address(request: HttpRequest) -> str:
    address: str = request.META.get("REMOTE_ADDR", "")
    # In IPv6 one household has a whole /64.
    return str(ipaddress.ip_network((address, 64), strict=False)) if ":" in address else address


def _token(request: HttpRequest) -> str:
    token = request.META.get("HTTP_AUTHORIZATION") or request.COOKIES.get(
        settings.TOKEN_COOKIE_NAME
    )
    return token[-40:] if token else ""


class Limit:
    """``burst`` requests at once, and then ``per_minute``, for each client."""

    def __init__(
        self, burst: int, per_minute: int, client: Callable[[HttpRequest], str], requests: str = ""
    ) -> None:
        self.burst, self.per_minute, self.client = burst, per_minute, client
        self.requests = re.compile(requests)  #: matches ``METHOD /path``
        store = MemoryStore(options={"MAX_SIZE": _MOST_CLIENTS})
        self._throttle = Throttled(using="gcra", quota=per_min(per_minute, burst), store=store)

    def spend(self, client: str) -> float:
        """Count a request and return 0, or else return the seconds until one is allowed."""
        result = self._throttle.limit(client)
        return result.state.retry_after if result.limited else 0

    def wait(self, client: str) -> float:
        """The same, without counting a request."""
        state = self._throttle.peek(client)
        return 0 if state.remaining else state.retry_after


PLAYER = Limit(3_000, 1_200, _token)
GUESTS = Limit(1_000, 30, _address, "POST /api/v1/guests")
PASSWORDS = Limit(
    300,
    60,
    _address,
    "(POST|PUT|DELETE) /(admin/(login|password_change)"
    "|api/v1/(accounts|tokens$|me$|me/email|.*password))",
)
ADDRESS = Limit(30_000, 18_000, _address)

#: The narrowest come first, so that a player who is refused spends nothing of the classroom's.
LIMITS = (PLAYER, GUESTS, PASSWORDS, ADDRESS)


#: Wrong codes of rooms. One pupil who keeps guessing is stopped long before the classroom is.
GUESSES = (Limit(20, 5, _token), Limit(300, 30, _address))


def check_guess(request: HttpRequest, *, is_wrong: bool) -> None:
    """Refuse any guess after too many wrong ones."""
    for limit in GUESSES if settings.RATE_LIMITS else ():
        client = limit.client(request)
        if wait := limit.spend(client) if is_wrong else limit.wait(client):
            reason = counted(
                "Too many wrong codes. Try again in {count} second.",
                "Too many wrong codes. Try again in {count} seconds.",
                math.ceil(wait),
            )
            raise TooManyRequestsError("too_many_guesses", reason)


def limit_rates(get_response: Handler) -> Handler:
    """Middleware that answers 429 past any of the limits."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not (settings.RATE_LIMITS and (wait := _seconds_to_wait(request))):
            return get_response(request)
        reason = counted(
            "Too many requests. Try again in {count} second.",
            "Too many requests. Try again in {count} seconds.",
            wait,
        )
        return refusal(request, TooManyRequestsError("rate_limited", reason))

    return middleware


def _seconds_to_wait(request: HttpRequest) -> int:
    """Count the request. 0 means that it is allowed."""
    line = f"{request.method} {request.path_info}"
    for limit in LIMITS:
        client = limit.client(request) if limit.requests.match(line) else None
        if client and (wait := limit.spend(client)):
            return math.ceil(wait)
    return 0
