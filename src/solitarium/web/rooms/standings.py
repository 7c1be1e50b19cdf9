"""Where each member stands in a round."""

from datetime import datetime
from typing import Literal, NamedTuple
from uuid import UUID

from django.db.models import FilteredRelation, Q
from django.utils import timezone
from pydantic import BaseModel, Field

from solitarium.core.session import Status
from solitarium.web.play import store
from solitarium.web.rooms.mistakes import FalseLine, Mistakes
from solitarium.web.rooms.models import Round


class Row(NamedTuple):
    """A member, and the columns of their game. Those are null if they have not come for it."""

    id: int
    nickname: str
    player: int
    false_lines: list[FalseLine] | None
    game: UUID | None
    status: str | None
    score: int | None
    moves: int | None
    assisted: bool | None
    started: bool | None
    created: datetime | None
    ended: datetime | None
    deadline: datetime | None


class Standing(BaseModel):
    id: int
    nickname: str
    place: int | None = Field(description="Equal results share one. Null until they start.")
    status: Status | Literal["absent"] = Field(description="`absent` has no game in this round.")
    score: int
    moves: int
    assisted: bool
    started: bool = Field(description="Whether they have made a move.")
    seconds: float = Field(description="By the server's clock since the table opened.")
    mistakes: Mistakes | None = Field(description="In Roma, and for the owner alone.")


def rows_of(seen: Round) -> list[Row]:
    """In the order of joining. Games whose time has run out are ended first."""
    game = (f"seat__game__{name}" for name in ("id", *Row._fields[5:]))
    found = (
        seen.room.members.annotate(seat=FilteredRelation("seats", condition=Q(seats__round=seen)))
        .order_by("pk")
        .values_list("pk", "nickname", "player", "seat__false_lines", *game)
    )
    rows, now = list(map(Row._make, found)), timezone.now()
    if any(row.deadline and row.deadline <= now and not row.ended for row in rows):
        store.end_overdue(seen.games)
        return list(map(Row._make, found.all()))
    return rows


def standings_of(seen: Round, rows: list[Row], *, with_mistakes: bool) -> list[Standing]:
    """Wins come first, then more points, then no help, and among wins less time."""
    now, is_over = timezone.now(), seen.is_over
    with_mistakes &= seen.choices.game == "roma"
    standings = [
        Standing(
            id=row.id,
            nickname=row.nickname,
            place=None,
            status=Status(row.status) if row.status else "absent",
            score=row.score or 0,
            moves=row.moves or 0,
            assisted=bool(row.assisted),
            started=bool(row.started),
            seconds=_seconds(seen, row, now),
            mistakes=Mistakes.of(row.false_lines or (), is_over=is_over) if with_mistakes else None,
        )
        for row in rows
    ]
    standings.sort(key=_rank)
    places: dict[object, int] = {}
    for place, standing in enumerate(standings, 1):
        if standing.started:
            standing.place = places.setdefault(_rank(standing), place)
    return standings


def _seconds(seen: Round, row: Row, now: datetime) -> float:
    if row.created is None or seen.opens is None:
        return 0
    return round(max(((row.ended or now) - max(row.created, seen.opens)).total_seconds(), 0), 1)


def _rank(standing: Standing) -> tuple[bool, bool, int, bool, float]:
    is_won = standing.status == Status.WON
    time = standing.seconds if is_won else 0
    return not standing.started, not is_won, -standing.score, standing.assisted, time
