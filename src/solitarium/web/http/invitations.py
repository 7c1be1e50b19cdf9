"""A private site: every request must carry the key of its invitation link.

The key is made from the secret key and the setting's word, so nothing is stored, no request pays a
query, and a new word withdraws the old link.
"""

from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import parse_qs, urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from solitarium.core.words import phrase
from solitarium.web.http.api import is_for_api, refusal
from solitarium.web.http.cookies import set_key_cookie
from solitarium.web.http.handler import Handler
from solitarium.web.http.refusals import ForbiddenError

PATH = "/invitation"

_COOKIE = "solitarium_invitation"
#: What the page that asks for the link needs. A browser sends no cookie for the manifest.
_OPEN = (PATH, "/language", "/words/", "/manifest.webmanifest")


def invited(path: str) -> str:
    """The path by which someone new reaches that page. On a public site it is the same."""
    return _invitation(path, {"key": _key()}) if settings.PRIVATE else path


def require_invitation(get_response: Handler) -> Handler:
    """Middleware. A browser has the key in a cookie, and a program sends it as ``Invitation``."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not settings.PRIVATE or request.path_info.startswith(_OPEN) or _is_invited(request):
            return get_response(request)
        if is_for_api(request) or request.method != "GET":
            reason = phrase("This site is private. Open its invitation link to play.")
            return refusal(request, ForbiddenError("not_invited", reason))
        return HttpResponseRedirect(_invitation(request.get_full_path(), {}))

    return middleware


@require_safe
def accept(request: HttpRequest) -> HttpResponse:
    """Where the link leads. An installed app opens no links, so the link can be pasted here too."""
    if not settings.PRIVATE:
        return HttpResponseRedirect(_next_page(request))
    given = request.GET.get("key", "").strip()
    given = parse_qs(given.partition("?")[2]).get("key", [given])[0]
    if not (constant_time_compare(given, _key()) or _is_invited(request)):
        context = {"is_wrong": bool(given), "next": _next_page(request)}
        return render(request, "pages/invitation.html", context)
    reply = HttpResponseRedirect(_next_page(request))
    set_key_cookie(reply, _COOKIE, _key())
    return reply


def _is_invited(request: HttpRequest) -> bool:
    given = request.META.get("HTTP_INVITATION") or request.COOKIES.get(_COOKIE, "")
    return constant_time_compare(given, _key())


def _next_page(request: HttpRequest) -> str:
    page = request.GET.get("next", "/")
    return page if page.startswith("/") and url_has_allowed_host_and_scheme(page, None) else "/"


def _invitation(page: str, query: Mapping[str, str]) -> str:
    onward = {} if page == "/" else {"next": page}
    return f"{PATH}?{urlencode({**query, **onward}, safe='/')}".removesuffix("?")


def _key() -> str:
    return _signed(settings.PRIVATE, settings.SECRET_KEY)


@lru_cache(maxsize=1)
def _signed(word: str, secret: str) -> str:
    return salted_hmac("invitation", word, secret, algorithm="sha256").hexdigest()[:24]
