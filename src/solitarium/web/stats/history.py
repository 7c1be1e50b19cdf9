"""A player's ended games, a page at a time."""

from datetime import date, datetime
from typing import Self

from django.db.models import Q
from ninja import Schema
from pydantic import BaseModel, Field

from solitarium.core.session import Status
from solitarium.web.accounts.models import Player
from solitarium.web.play import store
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.play.rules import games

PAGE_SIZE = 25


class GameSummary(BaseModel):
    """A game, without its cards."""

    id: str
    game: str
    level: int
    kind: Kind
    number: str | None
    day: date | None
    status: Status
    assisted: bool
    score: int
    moves: int
    seconds: float
    created: datetime
    ended: datetime | None
    goal: int | None

    @classmethod
    def of(cls, stored: StoredGame) -> Self:
        return cls(
            id=str(stored.id),
            game=stored.game,
            level=stored.level,
            kind=Kind(stored.kind),
            number=stored.number or None,
            day=stored.day,
            status=Status(stored.status),
            assisted=stored.assisted,
            score=stored.score,
            moves=stored.moves,
            seconds=stored.milliseconds / 1000,
            created=stored.created,
            ended=stored.ended,
            goal=stored.goal,
        )


class HistoryQuery(Schema):
    game: str | None = None
    level: int | None = None
    kind: Kind | None = None
    before: str | None = Field(None, description="The `next` of the page before.")


class History(BaseModel):
    games: list[GameSummary]
    next: str | None = Field(description="The `before` of the next page, if there is one.")


def history_of(player: Player, asked: HistoryQuery) -> History:
    """The latest first. A page starts from a game, so games that end meanwhile do not shift it."""
    if asked.game is not None:
        games()[asked.game]
    found = store.games_of(player).filter(
        ended__isnull=False, study=False, **asked.model_dump(exclude={"before"}, exclude_none=True)
    )
    if asked.before and (last := store.find(player, asked.before)).ended:
        found = found.filter(Q(ended__lt=last.ended) | Q(id__lt=last.id), ended__lte=last.ended)
    page = [GameSummary.of(stored) for stored in found.order_by("-ended", "-id")[: PAGE_SIZE + 1]]
    return History(
        games=page[:PAGE_SIZE], next=page[PAGE_SIZE - 1].id if len(page) > PAGE_SIZE else None
    )
