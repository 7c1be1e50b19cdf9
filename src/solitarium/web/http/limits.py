"""Rate limits. Each worker counts by itself, in memory, so that a limit costs no query."""

import ipaddress
import math
import re
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from solitarium.core.words import counted
from solitarium.web.http.api import refusal
from solitarium.web.http.handler import Handler
from solitarium.web.http.refusals import TooManyRequestsError

_MOST_CLIENTS = 50_000
_VERDICT = "solitarium.seconds_to_wait"


def _address(request: HttpRequest) -> Hashable:
    address: str = request.META.get("REMOTE_ADDR", "")
    if ":" not in address or "." in address:
        return address
    try:  # in IPv6 one household has a whole /64
        return ipaddress.ip_network((address, 64), strict=False)
    except ValueError:
        return address


def _token(request: HttpRequest) -> Hashable:
    token = request.META.get("HTTP_AUTHORIZATION") or request.COOKIES.get(
        settings.TOKEN_COOKIE_NAME
    )
    return hash(token[-40:]) if token else None


@dataclass(frozen=True)
class Limit:
    """``burst`` requests at once, and then ``per_minute``, for each client."""

    burst: int
    per_minute: int
    client: Callable[[HttpRequest], Hashable]
    requests: str = ""  #: a pattern for ``METHOD /path``


PLAYER = Limit(3_000, 1_200, _token)
GUESTS = Limit(1_000, 30, _address, "POST /api/v1/guests")
PASSWORDS = Limit(
    300, 60, _address, "(POST|PUT|DELETE) /(admin/login|api/v1/(accounts|tokens$|me$|.*password))"
)
ADDRESS = Limit(30_000, 18_000, _address)

#: The narrowest come first, so that a player who is refused spends nothing of the classroom's.
LIMITS = (PLAYER, GUESTS, PASSWORDS, ADDRESS)


class Allowance:
    """What is left of one limit for each client seen lately."""

    def __init__(self, limit: Limit) -> None:
        self.limit = limit
        self._interval = 60 / limit.per_minute
        self._refilled: OrderedDict[Hashable, float] = OrderedDict()  # when each is full again
        self._lock = threading.Lock()

    def spend(self, client: Hashable, now: float) -> float:
        """Count a request and return 0, or else return the seconds until one is allowed."""
        with self._lock:
            refilled = max(self._refilled.get(client, now), now)
            wait = refilled - now - (self.limit.burst - 1) * self._interval
            if wait > 1e-6:
                return wait
            self._refilled[client] = refilled + self._interval
            self._refilled.move_to_end(client)
            if len(self._refilled) > _MOST_CLIENTS:
                self._refilled.popitem(last=False)
            return 0


def seconds_to_wait(request: HttpRequest) -> int:
    """Count the request, once however often it is asked about. 0 means that it is allowed."""
    if not settings.RATE_LIMITS:
        return 0
    if _VERDICT not in request.META:
        request.META[_VERDICT] = math.ceil(_spend(request))
    return int(request.META[_VERDICT])


def limit_rates(get_response: Handler) -> Handler:
    """Middleware that answers 429 past any of the limits."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not (wait := seconds_to_wait(request)):
            return get_response(request)
        reason = counted(
            "Too many requests. Try again in {count} second.",
            "Too many requests. Try again in {count} seconds.",
            wait,
        )
        reply = refusal(request, TooManyRequestsError("rate_limited", reason))
        reply["Retry-After"] = wait
        return reply

    return middleware


_allowances = [Allowance(limit) for limit in LIMITS]


def _spend(request: HttpRequest) -> float:
    line, now = f"{request.method} {request.path_info}", time.monotonic()
    for allowance in _allowances:
        limit = allowance.limit
        client = limit.client(request) if re.match(limit.requests, line) else None
        if client is not None and (wait := allowance.spend(client, now)):
            return wait
    return 0
