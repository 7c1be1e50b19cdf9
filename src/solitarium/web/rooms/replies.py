"""What is told of a room. None of it shows a card."""

from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.utils import timezone
from pydantic import BaseModel, Field

from solitarium.core.words import Phrase, counted, phrase, verbatim
from solitarium.web.accounts.models import Player
from solitarium.web.http.api import say
from solitarium.web.play.help import Help
from solitarium.web.play.rules import games
from solitarium.web.play.titles import level_title
from solitarium.web.rooms import rounds
from solitarium.web.rooms.choices import Choices
from solitarium.web.rooms.models import Round
from solitarium.web.rooms.standings import Standing, rows_of, standings_of


class RoomReply(BaseModel):
    """A room, and one of its rounds."""

    code: str
    is_owner: bool
    locked: bool
    expires: datetime = Field(description="When it will be deleted, unless it has another round.")
    rounds: int
    round: int
    title: str
    state: Literal["waiting", "playing", "ended"]
    starts_in: float | None = Field(description="Seconds, once the owner has started the round.")
    choices: Choices
    forbidden: list[Help]


class Invitation(RoomReply):
    is_member: bool
    links: list[str] = Field(description="By each address that other devices can reach, if any.")


class LiveBoard(RoomReply):
    you: int | None = Field(description="Your `id` among the players.")
    game: str | None = Field(description="The id of your game in this round.")
    seconds_left: float | None = Field(description="Of your game, or else of a common time limit.")
    players: list[Standing] = Field(description="The best first.")


def describe(seen: Round, player: Player) -> dict[str, Any]:
    """The fields of a ``RoomReply``."""
    room, is_waiting = seen.room, seen.is_waiting
    return {
        "code": room.code,
        "is_owner": room.owner_id == player.pk,
        "locked": room.locked,
        "expires": room.expires,
        "rounds": room.last_round,
        "round": seen.number,
        "title": " · ".join(map(say, title_of(seen))),
        "state": "waiting" if is_waiting else "ended" if seen.is_over else "playing",
        "starts_in": _seconds_until(seen.opens) if is_waiting and seen.opens else None,
        "choices": seen.choices,
        "forbidden": seen.choices.forbidden,
    }


def title_of(seen: Round) -> list[Phrase]:
    choices, rules = seen.choices, games()[seen.choices.game]
    deck = seen.chosen.get("deck_name")
    parts = [rules.title, verbatim(deck) if deck else level_title(rules.name, seen.chosen["level"])]
    if goal := rules.short_goal(seen.deal):
        parts.append(counted("{count} equality", "{count} equalities", goal))
    if choices.number is not None:
        parts.append(phrase("Deal {number}", number=choices.number))
    return parts


def board_of(seen: Round, player: Player) -> LiveBoard:
    rows = rows_of(seen)
    if rows and all(row.ended for row in rows) and seen.ends_by_itself and not seen.is_over:
        seen = rounds.end_if_all_finished(seen)
    own = [row for row in rows if row.player == player.pk]
    you = next((row for row in own if row.game), own[0] if own else None)
    deadline = None
    if seen.choices.minutes and seen.opens and not seen.is_over:
        own_deadline = you.deadline if you and not you.ended else None
        deadline = seen.ends if seen.choices.together else own_deadline
    return LiveBoard(
        **describe(seen, player),
        you=you.id if you else None,
        game=str(UUID(str(you.game))) if you and you.game else None,
        seconds_left=_seconds_until(deadline) if deadline else None,
        players=standings_of(seen, rows, with_mistakes=seen.room.owner_id == player.pk),
    )


def _seconds_until(moment: datetime) -> float:
    return max((moment - timezone.now()).total_seconds(), 0)
