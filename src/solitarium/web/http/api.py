"""What every route of the API shares: how bodies are read, and how errors are told."""

import json
import logging
import re
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, NoReturn

from django import db
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import get_language
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from pydantic import BaseModel, ConfigDict
from pydantic_core import to_json

from solitarium.core.errors import SolitariumError, UnreadableError
from solitarium.core.words import Phrase, phrase, quoted
from solitarium.web.connections import note_failure
from solitarium.web.http.refusals import (
    BusyError,
    ConflictError,
    NotFoundError,
    NotSignedInError,
    RefusalError,
    TooManyRequestsError,
)

MAX_NESTING = 20

#: What a locked, full, lost or read-only database raises.
DATABASE_FAILURES = (db.OperationalError, db.InterfaceError, db.InternalError)

# PostgreSQL cannot store the first, and UTF-8 cannot carry half of a surrogate pair.
_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")


class Body(BaseModel):
    """A request's body. Types are not coerced: ``true`` is no level, nor ``"3"`` a turn."""

    model_config = ConfigDict(strict=True)


class Problem(BaseModel):
    """Why a request was refused. ``facts`` holds what ``detail`` mentions, such as a column."""

    code: str
    detail: str
    facts: dict[str, Any]


#: The error replies that any route may give, for its ``response``.
PROBLEMS: dict[int | frozenset[int], object] = {
    frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503}): Problem
}


def say(words: Phrase) -> str:
    """A phrase in the language of the request in hand."""
    return words.words(get_language())


def json_reply(told: BaseModel) -> HttpResponse:
    """For busy routes. Given the model, django-ninja would check it again and encode it slowly."""
    return HttpResponse(to_json(told), "application/json; charset=utf-8")


def problem(error: SolitariumError, status: int | None = None) -> HttpResponse:
    """The reply that tells of an error."""
    facts = {name: fact for name, fact in error.facts.items() if isinstance(fact, int | str)}
    reply = JsonResponse(
        {"code": error.code, "detail": say(error.reason), "facts": facts},
        status=status or getattr(error, "status", RefusalError.status),
    )
    if isinstance(error, BusyError):
        reply["Retry-After"] = "1"
    if isinstance(error, TooManyRequestsError):
        reply["Retry-After"] = facts["count"]
    if isinstance(error, NotSignedInError):
        reply["WWW-Authenticate"] = "Bearer"
    return reply


def is_for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def refusal(
    request: HttpRequest, error: SolitariumError, status: int | None = None
) -> HttpResponse:
    """The reply that tells of an error, in plain words if the request was for a page."""
    reply = problem(error, status)
    if not is_for_api(request):
        reply.content, reply["Content-Type"] = say(error.reason), "text/plain; charset=utf-8"
    reply["Content-Length"] = len(reply.content)  # or it would end only when the request does
    return reply


def database_unavailable(cause: Exception) -> BusyError:
    """Log one of the ``DATABASE_FAILURES`` for the host, and return what a player is told."""
    logging.getLogger(__name__).error("The database failed: %s", " ".join(str(cause).split()))
    note_failure()
    return database_not_answering()


def database_not_answering() -> BusyError:
    reason = phrase("The database is not answering. Try again in a moment.")
    return BusyError("database_unavailable", reason)


def not_text() -> UnreadableError:
    reason = phrase("The request holds a NUL or half of a surrogate pair, which is not text.")
    return UnreadableError("not_text", reason)


def create_api(auth: Any) -> NinjaAPI:
    """An API whose routes need a player unless they say otherwise."""
    api = NinjaAPI(
        title="solitarium",
        version=version("solitarium"),
        urls_namespace="api",
        docs_url=None,  # its page would load scripts from another host
        auth=auth,
        parser=_ObjectParser(),
    )
    for kind in (
        SolitariumError,
        AuthenticationError,
        ValidationError,
        HttpError,
        Http404,
        db.IntegrityError,
        *DATABASE_FAILURES,
    ):
        api.add_exception_handler(kind, _tell)
    return api


class _ObjectParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        body = json.loads(request.body, parse_constant=_refuse_constant)
        if not isinstance(body, dict):
            raise TypeError("not an object")
        _check_contents(body, MAX_NESTING)
        return body


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


def _check_contents(value: object, depth: int) -> None:
    if isinstance(value, str) and _NOT_TEXT.search(value):
        raise not_text()
    if isinstance(value, dict | list):
        if not depth:
            raise RecursionError
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_contents(part, depth - 1)


def _tell(request: HttpRequest, error: object) -> HttpResponse:
    match error:
        # django-ninja wraps whatever the parser raises.
        case (SolitariumError() as cause) | HttpError(__cause__=SolitariumError() as cause):
            return problem(cause)
        case AuthenticationError():
            reason = phrase("Sign in, or send a token that is still valid.")
            return problem(NotSignedInError("not_signed_in", reason))
        case ValidationError():
            return problem(_bad_field(error.errors[0]))
        case Http404():
            return problem(NotFoundError("unknown_route", phrase("There is no such route.")))
        case db.IntegrityError():  # such as a game begun while its player was being deleted
            reason = phrase("Another request changed the same thing. Try again.")
            return problem(ConflictError("conflict", reason))
        case db.Error():
            return problem(database_unavailable(error))
        case HttpError(status_code=HTTPStatus.FORBIDDEN):
            reason = phrase("The page's CSRF token is missing or out of date. Reload the page.")
            return problem(UnreadableError("csrf_failed", reason), 403)
        case HttpError(__cause__=RecursionError()):
            reason = phrase("The request is nested more than {limit} deep.", limit=MAX_NESTING)
            return problem(UnreadableError("too_deep", reason), 400)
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
