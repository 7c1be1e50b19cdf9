"""The sound part of a table, and the places where a new line could cross it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from math import hypot
from typing import NamedTuple

from solitarium.games.roma.arithmetic import State, judge
from solitarium.games.roma.cards import Face, Number
from solitarium.games.roma.layout import ACROSS, DOWN, REACH, Layout, Spot

#: The cells of a line, in reading order.
Slot = tuple[Spot, ...]

#: The rows and columns that new lines keep a crossword within. A tablet shows so many at 36 px.
COMPACT = (15, 21)

_MOST_ROOM = 14  #: no line that we build reaches further from its anchor
_LONGEST_PART = 13  #: of a longer run that is not true as a whole


class Anchor(NamedTuple):
    """A number that a new line may cross, and how many cells are free before and after it."""

    cell: Spot
    direction: Spot
    before: int
    after: int

    def slot(self, before: int, after: int) -> Slot:
        (row, column), (down, across) = self.cell, self.direction
        return tuple((row + n * down, column + n * across) for n in range(-before, after + 1))


@dataclass(frozen=True)
class Crossword:
    """True, connected lines that break no rule. Before its first line it is one number, or none."""

    faces: Mapping[Spot, Face] = field(default_factory=dict)
    lines: tuple[Slot, ...] = ()
    is_kept_compact: bool = True

    def with_line(self, slot: Slot, faces: tuple[Face, ...]) -> "Crossword":
        added = dict(zip(slot, faces, strict=True))
        return replace(self, faces={**self.faces, **added}, lines=(*self.lines, slot))

    def without_a_line(self) -> Iterator["Crossword"]:
        """The crossword less each line that hangs from it by a single card, shortest first."""
        for line in sorted(self.lines, key=len):
            others = tuple(other for other in self.lines if other != line)
            kept = {cell: self.faces[cell] for other in others for cell in other}
            if len(kept) == len(self.faces) - len(line) + 1:
                yield replace(self, faces=kept, lines=others)

    @cached_property
    def corners(self) -> tuple[Spot, Spot]:
        """The top left and bottom right of the rectangle that holds it."""
        rows, columns = zip(*self.faces, strict=True)
        return (min(rows), min(columns)), (max(rows), max(columns))

    def distance_from_middle(self, cell: Spot) -> float:
        (top, left), (bottom, right) = self.corners
        return hypot(cell[0] - (top + bottom) / 2, cell[1] - (left + right) / 2)

    def may_add(self, slot: Slot) -> bool:
        """Whether a line there keeps it compact, or at least makes it no larger."""
        first, last = self.corners
        return all(
            max(last[axis], slot[-1][axis]) - min(first[axis], slot[0][axis]) < self._size[axis]
            for axis in (0, 1)
        )

    @cached_property
    def _size(self) -> tuple[int, ...]:
        """The rows and columns that it may grow to."""
        limits = COMPACT if self.is_kept_compact else (2 * REACH + 1,) * 2
        return tuple(
            max(limit, last - first + 1)
            for limit, first, last in zip(limits, *self.corners, strict=True)
        )

    @cached_property
    def anchors(self) -> dict[Number, list[Anchor]]:
        """The numbers that have room for a line, by value."""
        found: dict[Number, list[Anchor]] = {}
        for (row, column), face in sorted(self.faces.items()):
            if isinstance(face, str):
                continue
            for down, across in (ACROSS, DOWN):
                if self._has_side(row, column, down, across):
                    continue
                at, (first, last) = (row, column)[across], (end[across] for end in self.corners)
                span = self._size[across] - 1
                before = self._room(row, column, -down, -across, min(at - last + span, at + REACH))
                after = self._room(row, column, down, across, min(first + span - at, REACH - at))
                if before // 2 + after // 2 >= 2:
                    anchor = Anchor((row, column), (down, across), before, after)
                    found.setdefault(face, []).append(anchor)
        return found

    @property
    def openings(self) -> int:
        """How many anchors there are."""
        return sum(map(len, self.anchors.values()))

    def _has_side(self, row: int, column: int, down: int, across: int) -> bool:
        faces = self.faces
        return (row - down, column - across) in faces or (row + down, column + across) in faces

    def _room(self, row: int, column: int, down: int, across: int, most: int) -> int:
        most = min(most, _MOST_ROOM)
        for room in range(most):
            row, column = row + down, column + across
            is_blocked = (row + down, column + across) in self.faces
            if is_blocked or self._has_side(row, column, across, down):
                return room
        return most


def true_lines(layout: Layout, *, gaps: bool) -> dict[Slot, tuple[Face, ...]]:
    """The equalities on a table, even those with other cards lying against their ends.

    With ``gaps``, a line counts if it lacks only its equals sign, which players leave for last.
    """
    faces: dict[Spot, Face] = {cell: card.value for cell, card in layout.items()}
    numbers = [cell for cell, face in faces.items() if not isinstance(face, str)]
    found = {}
    for direction in (ACROSS, DOWN):
        taken: set[Spot] = set()
        # Whole lines go first, or a gap beside one could be mistaken for its equals sign.
        for with_gaps, start in product(sorted({False, gaps}), numbers):
            if start in taken:
                continue
            slot, reading = _reading(faces, start, direction, with_gaps)
            for length in (len(slot), *range(min(len(slot) - 2, _LONGEST_PART), 4, -2)):
                if (
                    length > 4
                    and taken.isdisjoint(slot[:length])
                    and judge(reading[:length]).state is State.TRUE
                ):
                    found[slot[:length]] = reading[:length]
                    taken.update(slot[:length])
                    break
    return found


def largest_crossword(lines: Mapping[Slot, tuple[Face, ...]]) -> Crossword:
    """As many of the lines as hang together without breaking a rule."""
    best = Crossword()
    unused = dict.fromkeys(sorted(lines, key=len, reverse=True))
    while len(unused) > len(best.lines):
        first = next(iter(unused))
        faces, joined = dict(zip(first, lines[first], strict=True)), [first]
        del unused[first]
        while slot := next((slot for slot in unused if _crosses_cleanly(slot, faces)), None):
            faces.update(zip(slot, lines[slot], strict=True))
            joined.append(slot)
            del unused[slot]
        if len(joined) > len(best.lines):
            best = Crossword(faces, tuple(joined))
    return best


def _reading(
    faces: Mapping[Spot, Face], start: Spot, direction: Spot, gaps: bool
) -> tuple[Slot, tuple[Face, ...]]:
    """The numbers and signs that alternate from a cell, up to a second equals sign."""
    (row, column), (down, across) = start, direction
    slot, reading = [start], [faces[start]]
    while True:
        between = (row + down, column + across)
        row, column = row + 2 * down, column + 2 * across
        sign, number = faces.get(between, "=" if gaps else 0), faces.get((row, column), "")
        if isinstance(number, str) or not isinstance(sign, str) or (sign == "=" and "=" in reading):
            return tuple(slot), tuple(reading)
        slot += between, (row, column)
        reading += sign, number


def _crosses_cleanly(slot: Slot, faces: Mapping[Spot, Face]) -> bool:
    if faces.keys().isdisjoint(slot):
        return False
    (top, left), (bottom, right) = slot[0], slot[-1]
    down, across = DOWN if left == right else ACROSS
    around = [(top - down, left - across), (bottom + down, right + across)]
    for row, column in slot:
        if (row, column) not in faces:
            around += (row - across, column - down), (row + across, column + down)
        elif (row + down, column + across) in faces:
            return False
    return faces.keys().isdisjoint(around)
