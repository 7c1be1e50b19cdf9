"""A table as the players think of it: a crossword, and spare cards that have yet to join it."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple, Self, cast

from solitarium.games.roma.arithmetic import operate
from solitarium.games.roma.cards import EQUALS, Card, Face, Kind, Number, in_order
from solitarium.games.roma.goals import SHEET_GOAL
from solitarium.games.roma.layout import Cell, Spot, neighbours
from solitarium.games.roma.rules import View
from solitarium.solvers.roma.crossword import Crossword, largest_crossword, true_lines

_VALUES_SAMPLED = 32
_LOOSE_FOR_A_LINE = 4  #: in a short game. With more, its lines would be too long for a learner.


class Spare(NamedTuple):
    """A card to build with. It lies loose in a ``cell``, or else ``depth`` cards down its pile."""

    card: Card
    cell: Cell | None = None
    depth: int = 0

    @property
    def options(self) -> tuple[Face, ...]:
        return self.card.choices or (self.card.value,)


#: Cards to put in cells, each with the value that it is to have there.
Plan = dict[Spot, tuple[Spare, Face]]


@dataclass(frozen=True)
class Analysis:
    """What a view offers to build on, and with. ``settled`` cells are in some true line."""

    view: View
    crossword: Crossword
    settled: frozenset[Spot]

    @classmethod
    def of(cls, view: View) -> Self:
        lines = true_lines(view.layout, gaps=view.equals.size > 0)
        settled = frozenset(cell for slot in lines for cell in slot)
        return cls(view, largest_crossword(lines), settled)

    def around(self, crossword: Crossword) -> Self:
        """The same table, with every card outside another crossword taken for loose."""
        return type(self)(self.view, crossword, self.settled)

    def unbounded(self) -> Self:
        """The same, but its crossword may grow to the table's edges."""
        return self.around(replace(self.crossword, is_kept_compact=False))

    @cached_property
    def loose(self) -> dict[Spot, Spare]:
        """The cards outside the crossword. Each will cost a move, unless a line grows round it."""
        faces = self.crossword.faces
        return {
            cell: Spare(card, cell) for cell, card in self.view.layout.items() if cell not in faces
        }

    @cached_property
    def gaps(self) -> list[Spot]:
        """The crossword's cells that wait for an equals sign."""
        return [cell for cell in self.crossword.faces if cell not in self.view.layout]

    @property
    def slack(self) -> int:
        """The moves that are left over once each loose card has had one."""
        return self.view.moves_left - len(self.loose)

    @property
    def half_placed(self) -> int:
        """How many loose cards lie as if in a line, and so may not need a move after all."""
        is_number = {cell: spare.card.kind is Kind.NUMBER for cell, spare in self.loose.items()}
        return sum(
            any(is_number.get(near, number) != number for near in neighbours(cell))
            for cell, number in is_number.items()
        )

    @property
    def lines_left(self) -> int:
        """How many more lines to build: one for each equals sign, but a short game ends early.

        It goes past its goal only to use up loose cards.
        """
        signs = self.supply(Kind.EQUALS) - len(self.gaps)
        if self.view.goal == SHEET_GOAL:
            return signs
        return min(signs, max(self.lines_needed, math.ceil(len(self.loose) / _LOOSE_FOR_A_LINE)))

    @property
    def lines_needed(self) -> int:
        """How many more lines a win takes: the goal in all, and one for each loose equals sign."""
        return max(self.view.goal - len(self.crossword.lines), len(self.lying(Kind.EQUALS)))

    def supply(self, kind: Kind) -> int:
        """How many cards of a kind are loose or still in their pile."""
        return len(self.lying(kind)) + self.view.pile(kind).size

    def lying(self, kind: Kind) -> list[Spare]:
        """The loose cards of a kind."""
        return [spare for spare in self.loose.values() if spare.card.kind is kind]

    def top(self, kind: Kind) -> list[Spare]:
        """The top card of a pile, if it has one."""
        top = self.view.pile(kind).top
        return [Spare(top)] if top else []

    @cached_property
    def equals_signs(self) -> list[Spare]:
        """In the order to use them: strays, then those of other true lines, then the pile's."""
        pile = [Spare(EQUALS, None, depth) for depth in range(self.view.equals.size)]
        return sorted(self.lying(Kind.EQUALS), key=lambda spare: spare.cell in self.settled) + pile

    @cached_property
    def free_equals_signs(self) -> list[Spare]:
        """The same, with those last whose removal would spoil a line."""
        return sorted(self.equals_signs, key=lambda spare: spare.cell in self.settled)

    def awkwardness(self, spare: Spare) -> float:
        """From 0 for a card that fits many equalities of this deck, to 3 for one that fits none."""
        return min(self._awkwardness.get(face, 3.0) for face in spare.options) / len(spare.options)

    def awkward_first(self, spares: Iterable[Spare]) -> list[Spare]:
        """Cards of one pile, in an order that does not depend on where they lie."""
        return sorted(spares, key=lambda spare: (-self.awkwardness(spare), in_order(spare.card)))

    @cached_property
    def _awkwardness(self) -> Mapping[Face, float]:
        piles = (self.view.numbers, self.view.operations)
        cards = [
            *self.view.layout.values(),
            *(card for pile in piles for card in (pile.top, *pile.beneath) if card),
        ]
        counts = Counter(face for card in cards for face in card.choices or (card.value,))
        return _awkwardness(frozenset(counts.items()))


@lru_cache(maxsize=64)
def _awkwardness(deck: frozenset[tuple[Face, int]]) -> dict[Face, float]:
    """Rate each face by how many equalities of five cards the deck can make with it."""
    counts = dict(sorted(deck, key=lambda item: (-item[1], str(item[0]))))
    signs = [face for face in counts if isinstance(face, str) and face != "="]
    numbers = [face for face in counts if not isinstance(face, str)][:_VALUES_SAMPLED]
    uses: Counter[Face] = Counter()
    for first, sign, second in product(numbers, signs, numbers):
        result = cast("Number", operate(first, sign, second))
        if result in counts:
            for face in (first, sign, second, result):
                uses[face] += counts[first] * counts[sign] * counts[second] * counts[result]
    ratings: dict[Face, float] = {}
    for faces in (numbers, signs):
        ease = {face: uses[face] / counts[face] for face in faces if uses[face]}
        most = max(ease.values(), default=1)
        ratings |= {face: min(math.log(most / each), 3.0) for face, each in ease.items()}
    return ratings
