"""What is told of a game. All that is said of its cards comes from the player's view."""

from datetime import date
from typing import Any, Self

from django.utils import timezone
from pydantic import BaseModel, Field

from solitarium.core.session import Status
from solitarium.web.play.help import Help
from solitarium.web.play.models import Kind, StoredGame


class RoomRules(BaseModel):
    """How its room binds a game."""

    waiting: bool = Field(description="For a common start. Until then `table` is empty.")
    closed: bool = Field(description="Whether the round has yet to end for everyone.")
    time_up: bool = Field(description="Whether its time limit or its round's end ended it.")
    forbidden: list[Help]

    @classmethod
    def of(cls, stored: StoredGame) -> Self:
        return cls(
            waiting=stored.is_waiting,
            closed=stored.is_in_round,
            time_up=stored.ran_out_of_time,
            forbidden=list(map(Help, stored.forbidden.split())),
        )


class GameReply(BaseModel):
    """A game as its player sees it."""

    id: str
    game: str
    level: int
    kind: Kind
    number: str | None = Field(description="A numbered deal's number, as digits.")
    goal: int | None = Field(description="How many equalities win a short game of Roma.")
    day: date | None = Field(description="A daily deal's day.")
    ranked: bool = Field(description="Whether it counts on the boards, for a registered player.")
    synced: bool = Field(description="Whether it was begun on a device. No new game ends it.")
    study: bool = Field(description="Whether it was taken up from a replay. No statistic has it.")
    room: RoomRules | None
    turn: int
    status: Status
    assisted: bool
    score: int
    moves: int
    seconds: float
    started: bool = Field(description="Whether a move was ever made, and so the clock runs.")
    paused: bool
    undos: int = Field(description="How many steps undo can go back.")
    redos: int
    legal: list[str]
    table: dict[str, Any]

    @classmethod
    def of(cls, stored: StoredGame, *, legal: bool = True) -> Self:
        view = stored.rules.view(stored.read_position())
        room = RoomRules.of(stored) if stored.kind == Kind.ROOM else None
        is_hidden = room is not None and room.waiting
        is_listed = legal and not stored.is_over and not is_hidden
        return cls(
            id=str(stored.id),
            game=stored.game,
            level=stored.level,
            kind=Kind(stored.kind),
            number=stored.number or None,
            goal=stored.goal,
            day=stored.day,
            ranked=stored.is_ranked and not stored.assisted,
            synced=stored.synced,
            study=stored.study,
            room=room,
            turn=stored.turn,
            status=Status(stored.status),
            assisted=stored.assisted,
            score=stored.score,
            moves=stored.moves,
            seconds=stored.clock(timezone.now()) / 1000,
            started=stored.started,
            paused=stored.paused,
            undos=stored.depth,
            redos=len(stored.undone),
            legal=list(map(str, view.legal_moves)) if is_listed else [],
            table={} if is_hidden else view.to_dict(),
        )
