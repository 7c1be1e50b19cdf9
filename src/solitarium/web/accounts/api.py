"""Routes that make players and tokens, and end them."""

from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from ninja import Router, Status
from pydantic import BaseModel, Field

from solitarium.core.words import phrase
from solitarium.web.accounts import passwords
from solitarium.web.accounts.auth import (
    COOKIE,
    digest_of,
    issue_token,
    player_of,
    token_of,
    visitor,
)
from solitarium.web.accounts.models import Player, name_taken
from solitarium.web.accounts.names import read_email
from solitarium.web.accounts.profile import DONE, Done
from solitarium.web.http.api import PROBLEMS, Body
from solitarium.web.http.refusals import NotFoundError, NotSignedInError

router = Router(tags=["accounts"])

#: Sent with ``guest`` and ``player`` when a guest signs in and brings its games.
guest_joins = Signal()


class Name(Body):
    name: str


class NewAccount(Name):
    password: str
    email: str = Field("", description="Optional, and used only to reset the password.")


class SignIn(Name):
    password: str
    bring_games: bool = Field(True, description="Those of the guest whose token is sent.")


class Reset(Body):
    key: str = Field(description="What follows the # in the link that was mailed.")
    new_password: str


class Nothing(BaseModel):
    pass


class NewToken(BaseModel):
    token: str


class TokenReply(BaseModel):
    id: int
    device: str
    created: datetime
    last_used: datetime = Field(description="To within an hour.")
    current: bool


_A_TOKEN = {201: NewToken, **PROBLEMS}


@router.post("/guests", auth=None, response=_A_TOKEN)
def create_guest(request: HttpRequest, response: HttpResponse) -> Status[NewToken]:
    """Start playing with no sign-up."""
    with transaction.atomic():
        return _new_token(request, response, Player.objects.create(password=make_password(None)))


@router.post("/accounts", auth=None, response=_A_TOKEN)
def register(request: HttpRequest, response: HttpResponse, body: NewAccount) -> Status[NewToken]:
    """Make an account. A guest whose token is sent becomes it, and that token is revoked."""
    guest = _guest_in(request)
    player = Player(email=read_email(body.email))
    player.take_name(body.name)
    passwords.choose_password(player, body.password)
    try:
        with transaction.atomic():
            if guest and (
                unnamed := Player.objects.filter(pk=guest.pk, name=None)
                .select_for_update(no_key=True)
                .first()
            ):
                unnamed.name, unnamed.email = player.name, player.email
                unnamed.password, player = player.password, unnamed
                player.tokens.all().delete()
            player.save()
            return _new_token(request, response, player)
    except IntegrityError:
        raise name_taken() from None


@router.post("/tokens", auth=None, response=_A_TOKEN)
def sign_in(request: HttpRequest, response: HttpResponse, body: SignIn) -> Status[NewToken]:
    """Sign in. The games of a guest whose token is sent come along, but count on no board."""
    guest = _guest_in(request)
    player = passwords.owner_of(request, body.name, body.password)
    if player is None:
        raise NotSignedInError("wrong_password", phrase("The name or the password is wrong."))
    if guest and body.bring_games:
        guest_joins.send(Player, guest=guest, player=player)
    return _new_token(request, response, player)


@router.post("/ping", response={200: Nothing, **PROBLEMS})
def ping(request: HttpRequest) -> Nothing:
    """Learn whether your token is still good. It changes nothing."""
    return Nothing()


@router.get("/tokens", response={200: list[TokenReply], **PROBLEMS})
def list_tokens(request: HttpRequest) -> list[TokenReply]:
    """Wherever you are signed in, the newest first."""
    return tokens_of(player_of(request), token_of(request))


@router.delete("/tokens/{token_id}", response=DONE)
def revoke_token(request: HttpRequest, response: HttpResponse, token_id: str) -> Done:
    """Revoke one of your tokens by its id. `current` signs out, and `others` revokes the rest."""
    player = player_of(request)
    chosen = [
        token
        for token in tokens_of(player, token_of(request))
        if token_id in (str(token.id), "current" if token.current else "others")
    ]
    if not chosen and token_id != "others":
        raise NotFoundError("unknown_token", phrase("You have no such token."))
    player.tokens.filter(pk__in=[token.id for token in chosen]).delete()
    if any(token.current for token in chosen):
        response.delete_cookie(COOKIE, samesite="Lax")
    return Done()


@router.post("/password-resets", auth=None, response=DONE)
def ask_for_reset(request: HttpRequest, body: Name) -> Done:
    """Mail a link to whoever has that name or address. The reply does not tell if anyone has."""
    passwords.mail_reset_link(request, body.name)
    return Done()


@router.put("/password-resets", auth=None, response=DONE)
def reset_password(request: HttpRequest, body: Reset) -> Done:
    """Choose a new password with a mailed key. That revokes all the player's tokens."""
    passwords.replace_password(passwords.holder_of(body.key), body.new_password)
    return Done()


def tokens_of(player: Player, current: str | None) -> list[TokenReply]:
    return [
        TokenReply(
            id=token.pk,
            device=token.device,
            created=token.created,
            last_used=token.last_used,
            current=token.digest == digest_of(current or ""),
        )
        for token in player.tokens.order_by("-pk")
    ]


def _new_token(request: HttpRequest, response: HttpResponse, player: Player) -> Status[NewToken]:
    return Status(201, NewToken(token=issue_token(request, response, player)))


def _guest_in(request: HttpRequest) -> Player | None:
    player = visitor(request)
    return player if player and player.is_guest else None
