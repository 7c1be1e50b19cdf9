"""Middleware for what every reply carries."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils import translation
from django.utils.cache import patch_vary_headers

from solitarium.web.http.api import is_for_api
from solitarium.web.http.handler import Handler

# Cards' faces are data: images, which Chromium sometimes holds to connect-src.
CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

ONE_PACKET = 1200


def add_policies(get_response: Handler) -> Handler:
    """Allow no inline script or style and nothing from another host, and keep replies private."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        reply = get_response(request)
        if request.path.startswith(settings.STATIC_URL) and request.path.endswith((".js", ".css")):
            # Browsers read policies only on documents. On 70 small files they would weigh 20 kB.
            for policy in ("X-Frame-Options", "Referrer-Policy", "Cross-Origin-Opener-Policy"):
                del reply[policy]
        else:
            reply.setdefault("Content-Security-Policy", CONTENT_POLICY)
        reply.setdefault("Cache-Control", "private, no-cache")
        return reply

    return middleware


class CompressLongReplies(GZipMiddleware):
    """Compress a reply unless it is so short that it would arrive no sooner."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_short = isinstance(response, HttpResponse) and len(response.content) < ONE_PACKET
        if is_short and not request.path.startswith(settings.STATIC_URL):  # those come in dozens
            return response
        return super().process_response(request, response)


def choose_language(get_response: Handler) -> Handler:
    """A page is in the language that its reader chose. The API goes by Accept-Language alone."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if is_for_api(request):
            request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
        # Django's own middleware also looks twice for a language in the path, which has none.
        translation.activate(language := translation.get_language_from_request(request))
        request.LANGUAGE_CODE = language
        reply = get_response(request)
        patch_vary_headers(reply, ("Accept-Language",))
        reply.setdefault("Content-Language", language)
        return reply

    return middleware
