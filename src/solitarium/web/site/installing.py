"""What a browser needs to install the site as an app."""

import gzip
import json
from functools import lru_cache

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from solitarium.core.words import LANGUAGES
from solitarium.web.http.api import say
from solitarium.web.http.static import static_files
from solitarium.web.play.rules import games
from solitarium.web.site.offline_copy import files_of, offline_copy

_FELT = "#0c3327"


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(f"site/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    shortcuts = [
        {"name": say(rules.title), "url": reverse("play", args=[rules.name])} for rules in games()
    ]
    app = {
        "name": "solitarium",
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": icons,
        "shortcuts": shortcuts,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only the addresses under its own, so it cannot be among the static files."""
    facts = json.dumps({"VERSION": offline_copy().version, "LANGUAGES": list(LANGUAGES)})
    script = static_files()["site/worker.js"].read_text("utf-8")
    return HttpResponse(f"Object.assign(self, {facts});\n{script}", content_type="text/javascript")


@require_safe
def copy(request: HttpRequest) -> HttpResponse:
    """What the worker keeps. A browser's own cache need not keep it a second time."""
    reply = HttpResponse(offline_copy().content, content_type="application/json")
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        reply.content, reply["Content-Encoding"] = _compressed(offline_copy().content), "gzip"
    reply["Cache-Control"] = "no-store"
    return reply


@require_safe
def files(request: HttpRequest, game: str) -> JsonResponse:
    """What a table may load, for a page that must fetch it all itself, as it has no worker."""
    return JsonResponse([static(name) for name in files_of(game)], safe=False)


_compressed = lru_cache(maxsize=1)(gzip.compress)
