"""``/health``, for whatever watches the server."""

from django.http import HttpRequest, JsonResponse
from django.http.response import HttpResponseBase

from solitarium.web.http.api import DATABASE_FAILURES, database_unavailable, problem
from solitarium.web.http.handler import Handler
from solitarium.web.ops.models import SecretKey

PATH = "/health"


def answer_health(get_response: Handler) -> Handler:
    """Middleware rather than a view, since a load balancer asks under any host name."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info != PATH:
            return get_response(request)
        try:
            SecretKey.objects.exists()
        except DATABASE_FAILURES as error:
            return problem(database_unavailable(error))
        return JsonResponse({"status": "ok"})

    return middleware
