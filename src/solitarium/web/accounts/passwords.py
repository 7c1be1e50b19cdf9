"""Choosing, checking, changing and resetting passwords."""

import logging
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.signals import user_logged_in
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase
from solitarium.web.accounts.auth import check_not_banned, digest_of
from solitarium.web.accounts.lockouts import forget_failures
from solitarium.web.accounts.models import Player
from solitarium.web.accounts.names import name_key
from solitarium.web.connections import release_connection
from solitarium.web.http.api import say
from solitarium.web.http.refusals import BusyError, ForbiddenError

MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 1000
_BETWEEN_MAILS = timedelta(minutes=5)
_MAILS_AT_ONCE = 5  # a family may share an address

_log = logging.getLogger(__name__)


def choose_password(player: Player, password: str) -> None:
    """Set a password, unsaved, if it is good enough. No kind of character is demanded."""
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        reason = phrase(
            "A password has from {fewest} to {most} characters.",
            fewest=MIN_PASSWORD_LENGTH,
            most=MAX_PASSWORD_LENGTH,
        )
        raise UnreadableError("bad_password", reason)
    if name_key(password) in ("", name_key(player.name or "")):
        raise UnreadableError("bad_password", phrase("A password cannot be blank, or your name."))
    try:
        validate_password(password)
    except ValidationError:
        reason = phrase("That password is too common, or only digits. Try a few words together.")
        raise UnreadableError("bad_password", reason) from None
    player.set_password(password)


def owner_of(request: HttpRequest, name: str, password: str) -> Player | None:
    """The player with that name and password. Each failure counts toward a lock-out."""
    player = authenticate(request, username=name, password=password)
    if player is not None:
        check_not_banned(player)
        user_logged_in.send(Player, request=request, user=player)
    return player


def confirm(request: HttpRequest, player: Player, password: str) -> None:
    """Ask for more than a token, which may have been left on someone else's computer."""
    if player.name is None:
        raise ForbiddenError("guest", phrase("A guest has no password. Register first."))
    if owner_of(request, player.name, password) is None:
        raise ForbiddenError("wrong_password", phrase("That is not your password."))


def replace_password(player: Player, password: str, keeping: str | None = None) -> None:
    """Store a new password, and revoke every token but the one to keep."""
    choose_password(player, password)
    with transaction.atomic():
        player.save(update_fields=["password"])
        player.tokens.exclude(digest=digest_of(keeping or "")).delete()
        forget_failures(player)


def mail_reset_link(request: HttpRequest, name: str) -> None:
    """Send a link to each account with that name or address, unless it had one a moment ago."""
    if not settings.SENDS_MAIL:
        reason = phrase("This site sends no e-mail. Ask its host to reset your password.")
        raise ForbiddenError("no_mail", reason)
    meant = Player.objects.named(name)
    if "@" in name:
        meant |= Player.objects.filter(email__iexact=name.strip())
    for player in meant.filter(is_active=True).exclude(email="").order_by("pk")[:_MAILS_AT_ONCE]:
        _mail_link(request, player)


def _mail_link(request: HttpRequest, player: Player) -> None:
    now, named = timezone.now(), Player.objects.filter(pk=player.pk)
    if not named.exclude(last_mailed__gt=now - _BETWEEN_MAILS).update(last_mailed=now):
        return
    # After the #, the key reaches no log and no Referer header.
    key = f"{player.pk}.{default_token_generator.make_token(player)}"
    text = phrase(
        "To choose a new password for {name}, open this link within an hour. "
        "If you did not ask for it, there is nothing to do.",
        name=player.name,
    )
    page = reverse("reset-password")
    link = settings.PUBLIC_URL + page if settings.PUBLIC_URL else request.build_absolute_uri(page)
    release_connection()
    try:
        send_mail(
            say(phrase("Choose a new password")),
            f"{say(text)}\n\n{link}#{key}\n",
            None,
            [player.email],
        )
    except OSError as error:
        _log.error("A password reset could not be mailed: %s", error)
        named.update(last_mailed=None)
        raise BusyError(
            "mail_failed", phrase("The e-mail could not be sent. Try again later.")
        ) from None


def holder_of(key: str) -> Player:
    """The player to whom a reset key was mailed. A change of password voids it."""
    number, _, token = key.partition(".")
    if key.isascii() and number.isdigit() and len(number) < 19:
        player = Player.objects.filter(pk=int(number), is_active=True).first()
        if player and default_token_generator.check_token(player, token):
            return player
    raise ForbiddenError(
        "bad_key", phrase("That link has been used or is too old. Ask for another.")
    )
