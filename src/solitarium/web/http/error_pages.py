"""Middleware that makes every error outside the API a page of the site, in the reader's words."""

from functools import partial
from http import HTTPStatus
from typing import cast

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import CsrfViewMiddleware
from django.template.loader import render_to_string

from solitarium.core.words import Phrase, phrase
from solitarium.web.http.api import is_for_api, say
from solitarium.web.http.handler import Handler


def show_errors(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        reply = get_response(request)
        if reply.status_code < HTTPStatus.BAD_REQUEST or is_for_api(request):
            return reply
        # The page has the form that changes the language, which needs the CSRF cookie.
        return cast("HttpResponseBase", CsrfViewMiddleware(partial(_as_page, reply))(request))

    return middleware


def _as_page(reply: HttpResponseBase, request: HttpRequest) -> HttpResponseBase:
    if not isinstance(reply, HttpResponse):
        return reply
    # A refusal of ours is plain text, already translated. Django's own are English HTML.
    is_ours = reply.get("Content-Type", "").startswith("text/plain")
    context = {
        "status": reply.status_code,
        "reason": reply.text if is_ours else say(_reason(reply.status_code)),
    }
    reply.content = render_to_string("pages/error.html", context, request)
    reply["Content-Type"] = "text/html; charset=utf-8"
    reply["Content-Length"] = len(reply.content)
    return reply


def _reason(status: int) -> Phrase:
    match status:
        case HTTPStatus.NOT_FOUND:
            return phrase("There is no page at this address. The link may be cut short or too old.")
        case HTTPStatus.FORBIDDEN:
            return phrase("The page that you came from is out of date. Go back and load it again.")
        case _ if status < HTTPStatus.INTERNAL_SERVER_ERROR:
            return phrase("The request cannot be read.")
        case _:
            return phrase("Something went wrong on the server.")
