"""Middleware for what every reply carries."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from solitarium.web.hosting.handler import Handler

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

_ONE_PACKET = 1200


def add_policies(get_response: Handler) -> Handler:
    """Allow no inline script or style and nothing from another host, and keep replies private."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        reply = get_response(request)
        reply.setdefault("Content-Security-Policy", CONTENT_POLICY)
        reply.setdefault("Cache-Control", "private, no-cache")
        return reply

    return middleware


class CompressLongReplies(GZipMiddleware):
    """Compress a reply unless it is so short that it would arrive no sooner."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if isinstance(response, HttpResponse) and len(response.content) < _ONE_PACKET:
            return response
        return super().process_response(request, response)
