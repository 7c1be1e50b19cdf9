"""Which operations a player got wrong in Roma, noted as the moves are stored.

A mistake is a whole equality whose sides differ, or that divides by zero. It is forgiven if the
player then makes the line longer or chooses a card's value, since ``2 + 3 = 7`` is also the way
to ``2 + 3 = 7 − 2``.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Self

from pydantic import BaseModel, Field

from solitarium.games.roma.arithmetic import Cause
from solitarium.games.roma.checker import Line, lines_of
from solitarium.games.roma.rules import Table
from solitarium.web.play.models import StoredGame
from solitarium.web.rooms.models import Seat

OPERATIONS = "+-*/^"

_MOST_LINES = 40
_LONGEST_LINE = 60  # characters

#: Where a line starts, how it reads, and its operations.
FalseLine = list[str]


class WrongSums(BaseModel):
    operations: dict[str, int] = Field(description="How many false lines held each of `+-*/^`.")
    lines: list[str] | None = Field(description="They show cards, so null until the round ends.")

    @classmethod
    def of(cls, false_lines: Sequence[FalseLine], *, is_over: bool) -> Self:
        counts = Counter(sign for _, _, signs in false_lines for sign in signs)
        return cls(
            operations={sign: counts[sign] for sign in OPERATIONS if counts[sign]},
            lines=[text for _, text, _ in false_lines] if is_over else None,
        )


def note_mistakes(
    stored: StoredGame, steps: Sequence[tuple[Table, str, Table]], **_: object
) -> Callable[[], None] | None:
    """What to write with the moves, if any of them made or forgave a mistake."""
    if stored.game != "roma":
        return None
    changes = [change for step in steps for change in _changes(*step)]
    return partial(_write, stored, changes) if changes else None


def _write(stored: StoredGame, changes: Sequence[tuple[FalseLine, bool]]) -> None:
    for seat in Seat.objects.filter(game=stored).exclude(member=None):
        for line, is_mistake in changes:
            if not is_mistake and line in seat.false_lines:
                seat.false_lines.remove(line)
            elif is_mistake and line not in seat.false_lines:
                seat.false_lines.append(line)
        Seat.objects.filter(pk=seat.pk).update(false_lines=seat.false_lines[:_MOST_LINES])


def _changes(before: Table, move: str, after: Table) -> list[tuple[FalseLine, bool]]:
    """The lines that a move forgave, and then the mistakes that it made."""
    lines = after.view.report.lines
    was, now = _false(lines_of(before.layout)), _false(lines)
    forgiven = [
        line
        for line in was
        if line not in now and (move.startswith("value") or any(_extends(o, line) for o in lines))
    ]
    made = [line for line in now if line not in was]
    return [(_written(line), False) for line in forgiven] + [
        (_written(line), True) for line in made
    ]


def _false(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.cause in (Cause.UNEQUAL, Cause.DIVIDES_BY_ZERO)]


def _extends(longer: Line, line: Line) -> bool:
    cards = set(zip(line.cells, line.faces, strict=True))
    return cards < set(zip(longer.cells, longer.faces, strict=True))


def _written(line: Line) -> FalseLine:
    text = str(line)
    return [
        str(line.cells[0]),
        text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}…",
        "".join(sign for sign in OPERATIONS if sign in line.faces),
    ]
