"""Sessions, for the administration pages alone. Players are known by their tokens."""

from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest

from solitarium.web.http.handler import Handler


def admin_sessions(get_response: Handler) -> Handler:
    """Django's middleware for sessions, users and messages, where the session's cookie is sent."""
    admin: Any = get_response
    for layer in (MessageMiddleware, AuthenticationMiddleware, SessionMiddleware):
        admin = layer(admin)
    prefix = settings.SESSION_COOKIE_PATH.removesuffix("/")

    def middleware(request: HttpRequest) -> Any:
        return admin(request) if request.path_info.startswith(prefix) else get_response(request)

    return middleware
