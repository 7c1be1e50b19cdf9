"""What a browser needs to install the site as an app."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from solitarium.web.http.api import say
from solitarium.web.play.rules import games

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
    script = Path(str(finders.find("site/worker.js"))).read_bytes()
    return HttpResponse(script, content_type="text/javascript")
