"""``/health``, for whatever watches the server."""

import os
import time

from django import db
from django.http import HttpRequest, JsonResponse
from django.http.response import HttpResponseBase

from solitarium.web.http.api import database_unavailable, problem
from solitarium.web.http.handler import Handler
from solitarium.web.ops.models import HealthProbe

PATH = "/health"

_PROBE_BYTES = 32 * 1024  # more than a move writes, so a disk too full for moves fails it too
_SECONDS_BETWEEN_WRITES = 0.1  # anyone may ask, with no limit


def answer_health(get_response: Handler) -> Handler:
    """Middleware rather than a view, since a load balancer asks under any host name."""
    next_write = 0.0

    def middleware(request: HttpRequest) -> HttpResponseBase:
        nonlocal next_write
        if request.path_info != PATH:
            return get_response(request)
        try:
            if time.monotonic() < next_write:
                HealthProbe.objects.exists()
            else:
                HealthProbe.objects.bulk_create(
                    [HealthProbe(pk=1, noise=os.urandom(_PROBE_BYTES))],
                    update_conflicts=True,
                    unique_fields=["id"],
                    update_fields=["noise"],
                )
                next_write = time.monotonic() + _SECONDS_BETWEEN_WRITES
        except db.Error as error:
            return problem(database_unavailable(error))
        return JsonResponse({"status": "ok"})

    return middleware
