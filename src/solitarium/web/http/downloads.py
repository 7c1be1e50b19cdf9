"""Middleware for replies that stream, and so are made after their view has returned."""

import time
from collections.abc import Iterable, Iterator

from django import db
from django.http import HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase

from solitarium.core.words import phrase
from solitarium.web.connections import release_connection
from solitarium.web.http.api import database_unavailable, say
from solitarium.web.http.handler import Handler

_SECONDS_OF_WORK = 0.002
_REST_FOR_WORK = 3


def pace_downloads(get_response: Handler) -> Handler:
    """Leave three quarters of the time to other requests, and never end a file short in silence."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        reply = get_response(request)
        if isinstance(reply, StreamingHttpResponse):
            reply.streaming_content = _paced(reply.streaming_content)  # type: ignore[arg-type]
        return reply

    return middleware


def _paced(parts: Iterable[bytes]) -> Iterator[bytes]:
    rested = time.thread_time()
    try:
        for part in parts:
            release_connection()
            if (worked := time.thread_time() - rested) > _SECONDS_OF_WORK:
                time.sleep(_REST_FOR_WORK * min(worked, 0.1))
                rested = time.thread_time()
            yield part
    except db.Error as error:  # the status has been sent, and granian cannot break a reply off
        database_unavailable(error)
        yield f"\n{say(phrase('This file is incomplete. Download it again.'))}\n".encode()
