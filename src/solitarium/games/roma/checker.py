"""Judging a table: the state of each line, and each way in which the rules are broken."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from solitarium.core.words import Phrase, counted, phrase
from solitarium.games.roma.arithmetic import Cause, State, judge, shown
from solitarium.games.roma.cards import Face, Number
from solitarium.games.roma.drawing import printed
from solitarium.games.roma.goals import SHEET_GOAL
from solitarium.games.roma.layout import Cell, Layout, full_blocks, islands, runs
from solitarium.games.roma.remainders import Remainders

# The numbers of the rules are the rule sheet's.
NOT_SIDE_BY_SIDE, EVERY_CARD_USED, ENOUGH_EQUALITIES = 1, 4, 6

_CAUSES = {
    Cause.DIVIDES_BY_ZERO: phrase("it divides by zero"),
    Cause.BAD_EXPONENT: phrase("an exponent must be a whole number from 0 to 10"),
    Cause.POWER_OF_POWER: phrase("it has two powers in a row"),
    Cause.NOT_ALTERNATING: phrase("numbers and signs must alternate"),
    Cause.TWO_EQUALS: phrase("it has more than one equals sign"),
    Cause.SIGN_AT_END: phrase("it needs a number at each end"),
    Cause.NO_EQUALS: phrase("it has no equals sign"),
    Cause.NO_OPERATION: phrase("it has no operation"),
}

_BEYOND_A_VALUE = {Cause.POWER_OF_POWER, Cause.NOT_ALTERNATING, Cause.TWO_EQUALS}


class Line(NamedTuple):
    """An unbroken run of two or more cards. ``left`` and ``right`` are its sides' values."""

    cells: tuple[Cell, ...]
    faces: tuple[Face, ...]
    state: State
    cause: Cause | None
    left: Number | None
    right: Number | None

    def __str__(self) -> str:
        return " ".join(map(printed, self.faces))

    @property
    def is_true_backwards(self) -> bool:
        """Whether the line is false, but would be true if rule 7 let it be read the other way."""
        return self.state is State.FALSE and judge(self.faces[::-1]).state is State.TRUE

    def to_dict(self) -> dict[str, Any]:
        """The line as JSON data."""
        return {
            "cells": [list(cell) for cell in self.cells],
            "state": self.state.value,
            "cause": self.cause and self.cause.value,
            "left": None if self.left is None else shown(self.left),
            "right": None if self.right is None else shown(self.right),
            **({"true_backwards": True} if self.is_true_backwards else {}),
        }


class Fault(NamedTuple):
    """One thing that keeps a table from winning. ``rule`` is its number on the rule sheet."""

    rule: int
    code: str
    cells: tuple[Cell, ...]
    reason: Phrase

    @property
    def detail(self) -> Phrase:
        """The fault in words, with its rule."""
        return phrase("Rule {rule}: {reason}", rule=self.rule, reason=self.reason)

    def to_dict(self) -> dict[str, Any]:
        """The fault as JSON data, without words."""
        return {"rule": self.rule, "code": self.code, "cells": [list(cell) for cell in self.cells]}


@dataclass(frozen=True)
class Report:
    """All that the checker found."""

    lines: tuple[Line, ...]
    equalities: int  #: how many of the lines are true
    faults: tuple[Fault, ...]

    @property
    def valid(self) -> bool:
        """Whether the table meets every rule, so that finishing would win."""
        return not self.faults

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        """The report as JSON data, with each fault's ``detail`` in that language."""
        return {
            "valid": self.valid,
            "equalities": self.equalities,
            "faults": [
                {**fault.to_dict(), "detail": fault.detail.words(language)} for fault in self.faults
            ],
            "lines": [line.to_dict() for line in self.lines],
        }


def lines_of(layout: Layout) -> tuple[Line, ...]:
    """Each line with its verdict: those across, then those down."""
    faces = {cell: card.value for cell, card in layout.items()}
    readings = {cells: tuple(map(faces.__getitem__, cells)) for cells in runs(faces.keys())}
    return tuple(Line(cells, reading, *judge(reading)) for cells, reading in readings.items())


def check(layout: Layout, goal: int = SHEET_GOAL) -> Report:
    """Judge the cards as they lie."""
    lines = lines_of(layout)
    equalities = sum(line.state is State.TRUE for line in lines)
    faults = (
        *map(_side_by_side, full_blocks(layout.keys())),
        *(_not_an_equality(line, line.cause) for line in lines if line.cause),
        *_left_out(layout),
        *([_too_few(equalities, goal)] if equalities < goal else []),
    )
    return Report(lines, equalities, faults)


def offers(layout: Layout, report: Report) -> dict[Cell, Number]:
    """For each multivalor in a false line, the one choice that makes its finished lines true."""
    lines_at: dict[Cell, list[Line]] = {}
    for line in report.lines:
        if line.state is not State.UNFINISHED:
            for cell in line.cells:
                lines_at.setdefault(cell, []).append(line)
    found = {}
    remainders: dict[int, Remainders] = {}
    for cell, lines in lines_at.items():
        causes = {line.cause for line in lines} - {None}
        if len(values := layout[cell].choices) > 1 and causes and not causes & _BEYOND_A_VALUE:
            for line in lines:
                if id(line) not in remainders:
                    remainders[id(line)] = Remainders(line.faces)
                values = remainders[id(line)].candidates(line.cells.index(cell), values)
            good = [value for value in values if all(_true(line, cell, value) for line in lines)]
            if len(good) == 1:
                found[cell] = good[0]
    return found


def _true(line: Line, cell: Cell, value: Number) -> bool:
    at = line.cells.index(cell)
    return judge((*line.faces[:at], value, *line.faces[at + 1 :])).state is State.TRUE


def _side_by_side(block: tuple[Cell, ...]) -> Fault:
    reason = phrase("Lines lie side by side from {first} to {last}.", **_ends(block))
    return Fault(NOT_SIDE_BY_SIDE, "side_by_side", block, reason)


def _not_an_equality(line: Line, cause: Cause) -> Fault:
    if line.left is not None and line.right is not None:
        reason = phrase(
            "The line from {first} to {last} is false: one side is {left} and the other {right}.",
            left=shown(line.left),
            right=shown(line.right),
            **_ends(line.cells),
        )
    else:
        reason = phrase(
            "The line from {first} to {last} is not an equality: {cause}.",
            cause=_CAUSES[cause],
            **_ends(line.cells),
        )
    if line.is_true_backwards:
        reason = phrase(
            "{fault} It is true backwards, but by rule 7 lines read left to right and top to "
            "bottom.",
            fault=reason,
        )
    return Fault(EVERY_CARD_USED, f"{line.state}_line", line.cells, reason)


def _left_out(layout: Layout) -> Iterator[Fault]:
    for rank, group in enumerate(islands(layout)):
        if len(group) == 1:
            reason = phrase("The card at {cell} is in no line.", cell=str(group[0]))
            yield Fault(EVERY_CARD_USED, "stray_card", group, reason)
        elif rank:
            reason = phrase(
                "The cards from {first} to {last} are not joined to the crossword.", **_ends(group)
            )
            yield Fault(EVERY_CARD_USED, "island", group, reason)


def _too_few(equalities: int, goal: int) -> Fault:
    reason = counted(
        "There is {count} equality, and at least {least} are needed.",
        "There are {count} equalities, and at least {least} are needed.",
        equalities,
        least=goal,
    )
    return Fault(ENOUGH_EQUALITIES, "too_few", (), reason)


def _ends(cells: tuple[Cell, ...]) -> dict[str, str]:
    return {"first": str(cells[0]), "last": str(cells[-1])}
