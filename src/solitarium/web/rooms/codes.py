"""Rooms' codes, and finding a room by one."""

import secrets
import unicodedata

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from solitarium.core.words import phrase, quoted
from solitarium.web.accounts.auth import player_of
from solitarium.web.addresses import site_addresses
from solitarium.web.http import limits
from solitarium.web.http.invitations import invited
from solitarium.web.http.refusals import ForbiddenError, NotFoundError
from solitarium.web.rooms.models import Round
from solitarium.web.rooms.statements import select_last_round

# With no vowels a code spells no word, and no two of these look alike.
LETTERS = "BCDFGHJKMNPQRTVWXZ346789"
LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH))


def tidy_code(typed: str) -> str:
    """Case, spaces and dashes do not matter."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:40]))).upper()


def links_to(request: HttpRequest, code: str) -> list[str]:
    """On a private site they hold its invitation, which whoever asks has already."""
    path = invited(reverse("room", args=[code]))
    return [address + path for address in site_addresses(request)]


def as_visitor(request: HttpRequest, code: str) -> Round:
    """The room's last round, for anyone who has its code."""
    return _find(request, code)[0]


def as_member(request: HttpRequest, code: str) -> Round:
    """The same, for its owner and its players."""
    last, is_inside = _find(request, code)
    if not is_inside:
        raise NotFoundError("not_in_room", phrase("You are not in this room."))
    return last


def as_owner(request: HttpRequest, code: str) -> Round:
    last = as_member(request, code)
    if last.room.owner_id != player_of(request).pk:
        raise ForbiddenError("not_owner", phrase("Only the room's owner can do that."))
    return last


def no_such_room(code: str) -> NotFoundError:
    reason = phrase(
        "There is no room with the code {code}. Check the code: the room may also have been "
        "deleted.",
        code=quoted(code),
    )
    return NotFoundError("unknown_room", reason)


def _find(request: HttpRequest, code: str) -> tuple[Round, bool]:
    """Past the limit on wrong codes a right one is refused too, or guessing would go on."""
    player = player_of(request)
    last, is_member = select_last_round(tidy_code(code), player.pk)
    if last and last.room.expires <= timezone.now():
        last = None
    if last and (is_member or last.room.owner_id == player.pk):
        return last, True
    limits.check_guess(request, is_wrong=last is None)
    if last is None:
        raise no_such_room(code)
    return last, False
