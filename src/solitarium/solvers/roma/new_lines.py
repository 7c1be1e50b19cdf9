"""Searching for lines to add to a crossword: one from given cards, or enough to use them all."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from solitarium.games.roma.cards import Face, Number
from solitarium.games.roma.layout import Spot, neighbours
from solitarium.solvers.roma.analysis import Analysis, Plan, Spare
from solitarium.solvers.roma.crossword import Crossword, Slot
from solitarium.solvers.roma.equalities import MOST_ON_A_SIDE, Effort, equalities

MOST_OPERATIONS = 2 * MOST_ON_A_SIDE - 2  #: in one line

_PLACES_COMPARED = 6
_OPENINGS_WANTED = 11
_LINES_TRIED = 3  #: before the search goes back a line


class NewLine(NamedTuple):
    """An equality, where it goes, and the cards for it other than its anchor and equals sign."""

    slot: Slot
    faces: tuple[Face, ...]
    plan: Plan


def place(
    analysis: Analysis, crossword: Crossword, cards: Sequence[Spare], effort: Effort
) -> NewLine | None:
    """A line that crosses the crossword and uses all the cards: a number more than operations."""
    anchors = crossword.anchors
    if not anchors:
        return None
    for values in product(*(spare.options for spare in cards)):
        numbers = tuple(value for value in values if not isinstance(value, str))
        operations = tuple(value for value in values if isinstance(value, str))
        # A value that several anchors have is spent first, to leave the widest choice.
        for crossed in sorted(anchors, key=lambda value: -len(anchors[value])):
            places = []
            for faces in equalities((*numbers, crossed), operations, effort):
                places += [(slot, faces) for slot in _slots(crossword, crossed, faces)]
                if len(places) >= _PLACES_COMPARED or not effort.spend():
                    break
            if places:
                slot, faces = min(
                    places, key=lambda place: _untidiness(analysis, crossword, *place)
                )
                effort.spend(len(faces) * len(places))
                return NewLine(slot, faces, _plan(crossword, slot, faces, cards, values))
            if effort.left <= 0:
                return None
    return None


def use_up(
    analysis: Analysis,
    crossword: Crossword,
    numbers: Sequence[Spare],
    operations: Sequence[Spare],
    effort: Effort,
) -> list[NewLine] | None:
    """Lines that use every one of the cards, which are listed with the most awkward first.

    A line takes one more number than operations, so the cards decide how many lines there are.
    """
    lines = len(numbers) - len(operations)
    if not 0 < lines <= len(operations) <= lines * MOST_OPERATIONS:
        return None if numbers or operations else []
    if lines == 1:
        last = place(analysis, crossword, (*numbers, *operations), effort)
        return [last] if last else None
    tried = 0
    for cards in _first_lines(analysis, numbers, operations):
        if line := place(analysis, crossword, cards, effort):
            effort.spend(len(crossword.faces))
            rest = use_up(
                analysis,
                crossword.with_line(line.slot, line.faces),
                [spare for spare in numbers if spare not in cards],
                [spare for spare in operations if spare not in cards],
                effort,
            )
            if rest is not None:
                return [line, *rest]
            tried += 1
        if tried == _LINES_TRIED * (3 if lines == 2 else 1) or not effort.spend():
            break
    return None


def whole_plan(analysis: Analysis, lines: Sequence[NewLine]) -> Plan:
    """The cards of all the lines, with an equals sign for each."""
    plan = {cell: entry for line in lines for cell, entry in line.plan.items()}
    cells = [line.slot[line.faces.index("=")] for line in lines]
    return plan | with_equals_signs(cells, analysis.equals_signs)


def with_equals_signs(cells: Sequence[Spot], supply: Sequence[Spare]) -> Plan:
    """An equals sign for each of the cells, while they last."""
    return {cell: (spare, "=") for cell, spare in zip(cells, supply, strict=False)}


def handfuls(spares: Sequence[Spare], size: int) -> Iterator[tuple[Spare, ...]]:
    """Each different choice of so many cards, those from early in the list first."""
    if not size:
        yield ()
        return
    seen = set()
    for at in range(len(spares) - size + 1):
        if (options := spares[at].options) not in seen:
            seen.add(options)
            for rest in handfuls(spares[at + 1 :], size - 1):
                yield (spares[at], *rest)


def _first_lines(
    analysis: Analysis, numbers: Sequence[Spare], operations: Sequence[Spare]
) -> Iterator[tuple[Spare, ...]]:
    """The cards to try for the next line. The most awkward is in each: it will get no easier.

    Short lines come first, because the last line has no choice of cards and so needs many.
    """
    lines = len(numbers) - len(operations)
    extra = len(operations) - lines
    shortest = 1 + extra // (lines + 1)
    for size in range(shortest, min(shortest + 2, extra + 1, MOST_OPERATIONS) + 1):
        if analysis.awkwardness(operations[0]) > analysis.awkwardness(numbers[0]):
            for some in handfuls(numbers, size + 1):
                for signs in handfuls(operations[1:], size - 1):
                    yield (*some, operations[0], *signs)
        else:
            for some in handfuls(numbers[1:], size):
                for signs in handfuls(operations, size):
                    yield (numbers[0], *some, *signs)


def _slots(crossword: Crossword, crossed: Number, faces: tuple[Face, ...]) -> Iterator[Slot]:
    for before in range(0, len(faces), 2):
        if faces[before] == crossed:
            after = len(faces) - 1 - before
            for anchor in crossword.anchors[crossed]:
                has_room = before <= anchor.before and after <= anchor.after
                if has_room and crossword.may_add(slot := anchor.slot(before, after)):
                    yield slot


def _untidiness(
    analysis: Analysis, crossword: Crossword, slot: Slot, faces: tuple[Face, ...]
) -> tuple[int, int, float]:
    """Prefer a place that is clear of loose cards, unless they are its own.

    Keep the crossword compact too, but not so that it walls in its own numbers.
    """
    loose, clutter = analysis.loose, 0
    for cell, face in zip(slot, faces, strict=True):
        if cell in loose:
            clutter += -8 if face in loose[cell].options else 4
        clutter += sum(near in loose and near not in slot for near in neighbours(cell))
    distance = crossword.distance_from_middle(slot[len(slot) // 2])
    if crossword.openings >= _OPENINGS_WANTED:
        return clutter, 0, distance
    return clutter, -crossword.with_line(slot, faces).openings, -distance


def _plan(
    crossword: Crossword,
    slot: Slot,
    faces: tuple[Face, ...],
    cards: Sequence[Spare],
    values: Sequence[Face],
) -> Plan:
    blanks = {
        cell: face for cell, face in zip(slot, faces, strict=True) if cell not in crossword.faces
    }
    plan: Plan = {}
    for spare, value in zip(cards, values, strict=True):
        cell = next(cell for cell, face in blanks.items() if face == value and cell not in plan)
        plan[cell] = (spare, value)
    return plan
