"""The cookies that hold a key: a player's token, and a private site's invitation."""

from datetime import timedelta

from django.conf import settings
from django.http.response import HttpResponseBase

_LIFE = timedelta(days=400)  # the most that browsers allow


def set_key_cookie(response: HttpResponseBase, name: str, key: str) -> None:
    response.set_cookie(
        name,
        key,
        max_age=_LIFE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
