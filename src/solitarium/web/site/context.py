"""What the base template needs on every page."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from solitarium.core.words import LANGUAGES
from solitarium.web.accounts.auth import COOKIE
from solitarium.web.http.api import say
from solitarium.web.http.static import static_version
from solitarium.web.play.rules import games


def navigation(request: HttpRequest) -> dict[str, Any]:
    """The games and languages on offer, and whether this browser has played before."""
    offered = sorted(games(), key=lambda rules: rules.name != settings.FRONT_GAME)
    return {
        "site_games": {rules.name: say(rules.title) for rules in offered},
        "site_release": static_version(),
        "site_languages": LANGUAGES,
        "has_token": COOKIE in request.COOKIES,
    }
