"""A line of steps as JSON, a page at a time, so that no game is too long to send."""

from collections.abc import Sequence
from typing import Annotated, Any

from ninja import Query
from pydantic import BaseModel
from pydantic_core import to_json

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase
from solitarium.web.http.paging import PAGE_BYTES, Page
from solitarium.web.play.log import Log
from solitarium.web.priority import give_way

#: Enough for the longest whole line of either game's own cards, however they lie.
_WHOLE_BYTES = 4_000_000
# Only a typed deal of huge cards, or of very many, goes past these.
_LONGEST_USUAL_DEAL = 1000  # packed
_LONGEST_USUAL_STEP = 20_000

Start = Annotated[
    int | None, Query(description="The first step of a page. A `Link` header leads to the next.")
]


class StepReply(BaseModel):
    """A position as the player saw it, and the move that reached it (none for the deal)."""

    move: str | None
    score: int
    moves: int
    table: dict[str, Any]


def check_step(step: int, last: int) -> None:
    if not 0 <= step <= last:
        reason = phrase("This game's steps run from 0 to {last}.", last=last)
        raise UnreadableError("unknown_step", reason)


def page_of(log: Log, line: Sequence[int], start: int | None) -> Page:
    """The steps from ``start`` that fit in a page. With no start, a short line comes whole."""
    rules, first = log.stored.rules, start or 0
    check_step(first, len(line) - 1)
    is_whole = start is None and len(line) - 1 <= rules.steps_at_once
    is_whole &= len(log.stored.deal) <= _LONGEST_USUAL_DEAL
    turns = line[first : first + rules.steps_at_once + 1]
    show = rules.show_line(lambda at: log.recall(turns[at]).position, len(turns))
    steps: list[bytes] = []
    size = 0
    for at, (move, packed, moves) in enumerate(log.rows(turns)):
        give_way()
        position = rules.unpack(packed, log.stored.deal)
        step = {"move": move or None, "score": rules.score(position), "moves": moves}
        steps.append(to_json({**step, "table": show(at, position)}))
        size += len(steps[-1])
        is_whole &= len(steps[-1]) <= _LONGEST_USUAL_STEP
        if size > (_WHOLE_BYTES if is_whole else PAGE_BYTES):
            break
    return Page.of(steps, first, len(line))
