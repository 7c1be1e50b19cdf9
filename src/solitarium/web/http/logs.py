"""The request log. It holds no header, query or body, and no part of a path that may be a key."""

import logging
import re
import time
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from solitarium.web.http.handler import Handler

_log = logging.getLogger("solitarium.requests")

_MAY_BE_A_KEY = re.compile(r"[\w%:-]{20,}|(?<=/rooms/)[^/]+")


def log_requests(get_response: Handler) -> Handler:
    """Middleware that logs a line for each request."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        start = time.perf_counter()
        reply = get_response(request)
        log_request(request, reply.status_code, start)
        return reply

    return middleware


def log_request(request: HttpRequest, status: int, start: float) -> None:
    _log.info(
        "%s %.10s %.200s %d %.1fms",
        quote(request.META.get("REMOTE_ADDR", "-"), safe=":"),
        request.method,
        _without_keys(request.path),
        status,
        (time.perf_counter() - start) * 1000,
    )


class KeyFilter(logging.Filter):
    """For Django's reports of errors, which name the request's path. Being busy is no error."""

    def filter(self, record: logging.LogRecord) -> bool:
        if path := getattr(getattr(record, "request", None), "path", None):
            record.msg, record.args = record.getMessage().replace(path, _without_keys(path)), ()
        return getattr(record, "status_code", None) != HTTPStatus.SERVICE_UNAVAILABLE


class DailyFile(logging.FileHandler):
    """A file for each day. The rotating handlers rename theirs, so workers could not share it."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._day = folder, ""
        super().__init__(folder, encoding="utf-8", delay=True)

    def emit(self, record: logging.LogRecord) -> None:
        day = time.strftime("%Y-%m-%d", time.gmtime(record.created))
        try:
            if day != self._day:
                self._folder.mkdir(mode=0o700, exist_ok=True)
                self.baseFilename = str(self._folder / f"requests-{day}.log")
                if earlier := self.setStream(self._open()):
                    earlier.close()
                self._day = day
        except OSError:  # a log that cannot be written must not stop the game
            self.handleError(record)
        else:
            super().emit(record)


def _without_keys(path: str) -> str:
    return _MAY_BE_A_KEY.sub("*", quote(path, errors="replace"))
