"""What every route of the API shares: how bodies are read, and how errors are told."""

import json
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import get_language
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from pydantic import BaseModel, ConfigDict

from solitarium.core.errors import SolitariumError, UnreadableError
from solitarium.core.words import Phrase, phrase, quoted
from solitarium.web.accounts.auth import PLAYER_AUTH
from solitarium.web.refusals import BusyError, NotFoundError, NotSignedInError, RefusalError


class Body(BaseModel):
    """A request's body. Types are not coerced: ``true`` is no level, nor ``"3"`` a turn."""

    model_config = ConfigDict(strict=True)


class Problem(BaseModel):
    """Why a request was refused. ``facts`` holds what ``detail`` mentions, such as a column."""

    code: str
    detail: str
    facts: dict[str, Any]


#: The error replies that any route may give, for its ``response``.
PROBLEMS = {frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503}): Problem}


def say(words: Phrase) -> str:
    """A phrase in the language of the request in hand."""
    return words.words(get_language())


def problem(error: SolitariumError, status: int | None = None) -> HttpResponse:
    """The reply that tells of an error."""
    facts = {name: fact for name, fact in error.facts.items() if isinstance(fact, int | str)}
    reply = JsonResponse(
        {"code": error.code, "detail": say(error.reason), "facts": facts},
        status=status or getattr(error, "status", RefusalError.status),
    )
    if isinstance(error, BusyError):
        reply["Retry-After"] = "1"
    if isinstance(error, NotSignedInError):
        reply["WWW-Authenticate"] = "Bearer"
    return reply


@csrf_exempt
def unknown_route(request: HttpRequest) -> HttpResponse:
    return problem(NotFoundError("unknown_route", phrase("There is no such route.")))


def create_api() -> NinjaAPI:
    """An API whose routes need a player unless they say otherwise."""
    api = NinjaAPI(
        title="solitarium",
        version=version("solitarium"),
        urls_namespace="api",
        docs_url=None,  # its page would load scripts from another host
        auth=PLAYER_AUTH,
        parser=_ObjectParser(),
    )
    for kind in (
        SolitariumError,
        AuthenticationError,
        ValidationError,
        HttpError,
        RequestDataTooBig,
    ):
        api.add_exception_handler(kind, _tell)
    return api


class _ObjectParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        body = json.loads(request.body)
        if not isinstance(body, dict):
            raise TypeError("not an object")
        return body


def _tell(request: HttpRequest, error: object) -> HttpResponse:
    match error:
        case SolitariumError():
            return problem(error)
        case AuthenticationError():
            reason = phrase("Sign in, or send a token that is still valid.")
            return problem(NotSignedInError("not_signed_in", reason))
        case ValidationError():
            return problem(_bad_field(error.errors[0]))
        case RequestDataTooBig():
            limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            reason = phrase("The request is too large: the limit is {limit} bytes.", limit=limit)
            return problem(UnreadableError("too_large", reason), 413)
        case HttpError(status_code=HTTPStatus.FORBIDDEN):
            reason = phrase("The page's CSRF token is missing or out of date. Reload the page.")
            return problem(UnreadableError("csrf_failed", reason), 403)
        case _:
            reason = phrase("The request's body is not a JSON object.")
            return problem(UnreadableError("unreadable_body", reason), 400)


def _bad_field(fault: dict[str, Any]) -> UnreadableError:
    source, *path = fault["loc"]
    if source == "body":
        path = path[1:]  # the first step is the name of the route's argument
    if not path:
        return UnreadableError(
            "unreadable_body", phrase("The request's body is not a JSON object.")
        )
    field = quoted(path[0])
    if fault["type"] == "missing":
        return UnreadableError("missing_field", phrase("The request has no {field}.", field=field))
    if fault["type"].startswith("int_"):
        reason = phrase("{field} must be a whole number.", field=field)
    elif fault["type"] == "string_type":
        reason = phrase("{field} must be text.", field=field)
    elif fault["type"].startswith("bool_"):
        reason = phrase("{field} must be true or false.", field=field)
    else:
        reason = phrase("{field} cannot have that value ({why}).", field=field, why=fault["msg"])
    return UnreadableError("bad_field", reason)
