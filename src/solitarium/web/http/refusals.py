"""Errors that have their own HTTP status. Any other ``SolitariumError`` is a 422."""

from http import HTTPStatus

from solitarium.core.errors import SolitariumError


class RefusalError(SolitariumError):
    status = HTTPStatus.UNPROCESSABLE_ENTITY


class NotSignedInError(RefusalError):
    status = HTTPStatus.UNAUTHORIZED


class ForbiddenError(RefusalError):
    status = HTTPStatus.FORBIDDEN


class NotFoundError(RefusalError):
    status = HTTPStatus.NOT_FOUND


class TimedOutError(RefusalError):
    status = HTTPStatus.REQUEST_TIMEOUT


class ConflictError(RefusalError):
    status = HTTPStatus.CONFLICT


class TooManyRequestsError(RefusalError):
    """Its ``count`` is the seconds to wait."""

    status = HTTPStatus.TOO_MANY_REQUESTS


class BusyError(RefusalError):
    status = HTTPStatus.SERVICE_UNAVAILABLE
