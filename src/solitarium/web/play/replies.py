"""What is told of a game. All that is said of its cards comes from the player's view."""

from datetime import date
from typing import Any, Self

from django.utils import timezone
from pydantic import BaseModel, Field

from solitarium.core.game import Game
from solitarium.core.session import Status, Step
from solitarium.web.play.models import Kind, StoredGame


class GameReply(BaseModel):
    """A game as its player sees it."""

    id: str
    game: str
    level: int
    kind: Kind
    number: str | None = Field(description="A numbered deal's number, as digits.")
    day: date | None = Field(description="A daily deal's day.")
    ranked: bool = Field(description="Whether it counts on the boards, for a registered player.")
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
    def of(cls, stored: StoredGame, position: object = None) -> Self:
        """Whoever has the game's position at hand may give it, to spare unpacking it."""
        view = stored.rules.view(position or stored.rules.unpack(stored.position))
        return cls(
            id=str(stored.id),
            game=stored.game,
            level=stored.level,
            kind=Kind(stored.kind),
            number=stored.number or None,
            day=stored.day,
            ranked=stored.is_ranked and not stored.assisted,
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
            legal=[] if stored.is_over else [str(move) for move in view.legal_moves],
            table=view.to_dict(),
        )


class StepReply(BaseModel):
    """A position as the player saw it, and the move that reached it (none for the deal)."""

    move: str | None
    score: int
    moves: int
    table: dict[str, Any]

    @classmethod
    def of(cls, rules: Game[Any], move: str, step: Step[Any]) -> Self:
        return cls(
            move=move or None,
            score=rules.score(step.position),
            moves=step.moves,
            table=rules.view(step.position).to_dict(),
        )
