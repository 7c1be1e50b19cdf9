"""Where each member stands in a round."""

import json
from datetime import datetime
from typing import Literal

from django.utils import timezone
from pydantic import BaseModel, Field

from solitarium.core.session import Status
from solitarium.web.play import store
from solitarium.web.rooms.mistakes import WrongSums
from solitarium.web.rooms.models import Round
from solitarium.web.rooms.statements import Row, select_rows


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
    mistakes: WrongSums | None = Field(description="In Roma, and for the owner alone.")


def rows_of(seen: Round) -> list[Row]:
    """The members and their games. Those whose time has run out are ended first."""
    rows, now = select_rows(seen), timezone.now()
    if any(row.deadline and row.deadline <= now and not row.ended for row in rows):
        store.end_overdue(seen.games)
        return select_rows(seen)
    return rows


def standings_of(seen: Round, rows: list[Row], *, with_mistakes: bool) -> list[Standing]:
    """Wins come first, then more points, then no help, and among wins less time."""
    now, is_over = timezone.now(), seen.is_over
    with_mistakes &= seen.choices.game == "roma"

    def mistakes_of(row: Row) -> WrongSums:
        return WrongSums.of(json.loads(row.false_lines or "[]"), is_over=is_over)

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
            mistakes=mistakes_of(row) if with_mistakes else None,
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
