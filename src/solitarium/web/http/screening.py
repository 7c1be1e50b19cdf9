"""Middleware that refuses what no view should see, and puts the API's errors in one shape."""

import ipaddress
from http import HTTPStatus

from django import db
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.http.response import HttpResponseBase

from solitarium.core.errors import SolitariumError, UnreadableError
from solitarium.core.words import phrase, quoted
from solitarium.web.http import api
from solitarium.web.http.handler import Handler

# Endings that no one can register, and so no stranger's page can point at this machine.
_LOCAL_ENDINGS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")


class Screening:
    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not is_our_host(request):
            reason = phrase(
                "This site does not answer as {host}. Its host can allow that with SOLITARIUM_URL.",
                host=quoted(request.META.get("HTTP_HOST", "")),
            )
            return api.refusal(request, UnreadableError("unknown_host", reason), 400)
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > (limit := settings.DATA_UPLOAD_MAX_MEMORY_SIZE):
            reason = phrase("The request is too large: the limit is {limit} bytes.", limit=limit)
            return api.refusal(request, UnreadableError("too_large", reason), 413)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return api.refusal(request, api.not_text(), 400)
        reply = self._get_response(request)
        if reply.status_code < HTTPStatus.BAD_REQUEST or not api.is_for_api(request):
            return reply
        return reply if "json" in reply.get("Content-Type", "") else _as_problem(request, reply)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        """Tell a page's reader what the API would tell a program."""
        # A damaged SQLite file raises the bare class, whose other subclasses are faults of ours.
        if isinstance(error, api.DATABASE_FAILURES) or type(error) is db.DatabaseError:
            return api.refusal(request, api.database_unavailable(error))
        return api.refusal(request, error) if isinstance(error, SolitariumError) else None


def is_our_host(request: HttpRequest) -> bool:
    try:
        name, _ = split_domain_port(request.get_host())
    except DisallowedHost:
        return False
    if "*" not in settings.ALLOWED_HOSTS or "." not in name or name.endswith(_LOCAL_ENDINGS):
        return True
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return False
    return True


def _as_problem(request: HttpRequest, reply: HttpResponseBase) -> HttpResponseBase:
    """An error that Django or django-ninja wrote in its own way."""
    match reply.status_code:
        case HTTPStatus.NOT_FOUND:
            code, reason = "unknown_route", phrase("There is no such route.")
        case HTTPStatus.METHOD_NOT_ALLOWED:
            code = "wrong_method"
            reason = phrase("This route takes only {methods}.", methods=reply["Allow"])
        case status if status < HTTPStatus.INTERNAL_SERVER_ERROR:
            code, reason = "bad_request", phrase("The request cannot be read.")
        case _:
            code, reason = "server_error", phrase("Something went wrong on the server.")
    problem = api.problem(SolitariumError(code, reason), reply.status_code)
    if "Allow" in reply:
        problem["Allow"] = reply["Allow"]
    return problem
