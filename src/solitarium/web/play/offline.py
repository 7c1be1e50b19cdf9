"""Routes for games whose cards are on a device. Their actions come by the usual route."""

from datetime import datetime, timedelta
from typing import Annotated, Any
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from ninja import Router, Status
from pydantic import AwareDatetime, BaseModel, Field

from solitarium.core.errors import SolitariumError, UnreadableError
from solitarium.core.game import check_level
from solitarium.core.shuffling import read_number
from solitarium.core.words import phrase, quoted
from solitarium.web.accounts.auth import player_of
from solitarium.web.accounts.models import Player
from solitarium.web.http.api import PROBLEMS, Body
from solitarium.web.http.refusals import ConflictError, ForbiddenError
from solitarium.web.play import store
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.play.replies import GameReply
from solitarium.web.play.rules import games

MAX_OPEN_GAMES = 50
ACTIONS_AT_ONCE = 1000

router = Router(tags=["games"])


class DeviceGame(Body):
    """A game that was dealt on a device. Give `number`, `position`, both, or `copy_of`."""

    game: str
    level: int
    number: int | str | None = Field(None, description="Left out unless it deals the `position`.")
    position: dict[str, Any] | None = None
    copy_of: str | None = Field(None, description="A game of yours whose cards it has.")
    assisted: bool = False
    ago: float = Field(0, ge=0, allow_inf_nan=False, description="Seconds since it was dealt.")
    joined: Annotated[AwareDatetime, Field(strict=False)] | None = Field(
        None, description="That of its player, from `GET /me`. Anyone else is refused."
    )


class Cards(BaseModel):
    deal: dict[str, Any] | None = Field(description="Null for a table that has no notation.")
    turn: int
    actions: list[list[str | float]] = Field(description="Each is `[action, seconds]`.")


@router.put("/games/{game_id}/cards", response={200: GameReply, 201: GameReply, **PROBLEMS})
def put_cards(request: HttpRequest, game_id: str, body: DeviceGame) -> Status[GameReply]:
    """Add a chosen game, with a UUID of your own. It ends no other. Sending it again is safe."""
    player, key = player_of(request), _read_id(game_id)
    check_player(player, body.joined)
    new = _deal(player, body)
    with transaction.atomic():
        Player.objects.lock(player)
        if earlier := StoredGame.objects.filter(pk=key).first():
            if earlier.player_id != player.pk or earlier.deal != new.deal or not earlier.synced:
                raise ConflictError("id_taken", phrase("Another game has that id."))
            return Status(200, GameReply.of(earlier))
        if player.games.filter(ended=None, synced=True).count() >= MAX_OPEN_GAMES:
            reason = phrase(
                "You have {limit} unfinished games from your devices. End one to make room.",
                limit=MAX_OPEN_GAMES,
            )
            raise ConflictError("too_many_open_games", reason)
        new.id = key
        return Status(201, GameReply.of(store.start(new)))


@router.get("/games/{game_id}/cards", response={200: Cards, **PROBLEMS})
def get_cards(request: HttpRequest, game_id: str, start: int = 0) -> Cards:
    """The whole deal of a chosen or finished game, and up to 1,000 actions from turn `start`."""
    stored = _with_open_cards(player_of(request), game_id)
    start = min(max(start, 0), stored.turn)
    rows = stored.actions.filter(turn__gt=start, turn__lte=stored.turn).order_by("turn")
    page = rows.values_list("action", "milliseconds")[:ACTIONS_AT_ONCE]
    actions: list[list[str | float]] = [[action, clock / 1000] for action, clock in page]
    return Cards(deal=_written_deal(stored), turn=stored.turn, actions=actions)


def _read_id(game_id: str) -> UUID:
    try:
        return UUID(game_id)
    except ValueError:
        reason = phrase("{id} is not a UUID.", id=quoted(game_id))
        raise UnreadableError("bad_id", reason) from None


def check_player(player: Player, joined: datetime | None) -> None:
    """A browser's cookie may have changed hands since the game was played."""
    if joined and abs(player.joined - joined) >= timedelta(milliseconds=1):
        raise ConflictError("other_player", phrase("That game belongs to another player."))


def _deal(player: Player, asked: DeviceGame) -> StoredGame:
    rules, now = games()[asked.game], timezone.now()
    begun = now - timedelta(seconds=min(asked.ago, timedelta(days=3650).total_seconds()))
    new = StoredGame(
        player=player,
        game=rules.name,
        level=asked.level,
        kind=Kind.CHOSEN,
        synced=True,
        assisted=asked.assisted,
        created=begun,
        updated=begun,
    )
    if (asked.copy_of is None) == (asked.number is None and asked.position is None):
        raise UnreadableError("two_deals", phrase("Give a number or a position, or else copy_of."))
    if asked.copy_of is not None:
        original = _with_open_cards(player, asked.copy_of)
        new.game, new.level = original.game, original.level
        new.deal, new.number, new.study = original.deal, original.number, original.study
        return new
    check_level(asked.level, rules.levels)
    if asked.position is not None:
        new.deal = rules.pack(rules.read(asked.level, asked.position))
    if asked.number is not None:
        number = read_number(asked.number)
        goal = rules.short_goal(new.deal) if new.deal else None
        numbered = rules.pack(rules.with_goal(goal).deal(asked.level, number))
        # The host may have changed a deck since the device dealt from it.
        if new.deal in ("", numbered):
            new.deal, new.number = numbered, str(number)
    return new


def _with_open_cards(player: Player, game_id: str) -> StoredGame:
    """A game whose hidden cards can help nobody on a board."""
    stored = store.find(player, game_id)
    stored.check_unsealed()
    if stored.kind != Kind.CHOSEN and not stored.is_over:
        reason = phrase("The cards of a shuffled or daily game stay secret until it is over.")
        raise ForbiddenError("secret_cards", reason)
    return stored


def _written_deal(stored: StoredGame) -> dict[str, Any] | None:
    """A game that was taken up from a replay may start from a table that cannot be written."""
    rules = stored.rules
    written = rules.write(rules.unpack(stored.deal))
    try:
        return written if rules.pack(rules.read(stored.level, written)) == stored.deal else None
    except SolitariumError:
        return None
