"""Numbered crosswords with gaps."""

import random
from dataclasses import dataclass
from typing import Any

from solitarium.core.errors import UnreadableError
from solitarium.core.game import check_level
from solitarium.core.shuffling import draws_from, read_number
from solitarium.core.words import phrase
from solitarium.games.roma.cards import EQUALS, Card, read_card
from solitarium.games.roma.deals import DEFAULT_LEVEL
from solitarium.games.roma.decks import Deck, own_decks
from solitarium.games.roma.layout import Cell, Layout
from solitarium.games.roma.puzzles.gaps import choose_gaps
from solitarium.games.roma.puzzles.grid import Grid, build
from solitarium.games.roma.puzzles.sums import GAP, sums_of

#: The gaps of the site's three sizes, by their equalities.
SIZES = {3: 3, 5: 6, 8: 10}
DEFAULT_EQUALITIES = 5
MAX_EQUALITIES = 15

_ATTEMPTS = 120
_ATTEMPTS_FOR_EACH_DECK = 30  #: after these, the cards of one more copy of the deck may be used


@dataclass(frozen=True)
class Puzzle:
    """A crossword with gaps. The cards fill them in exactly one way that makes every line true."""

    solution: Layout
    gaps: tuple[Cell, ...]  #: in reading order
    cards: tuple[Card, ...]  #: sorted, so that their order tells nothing

    def to_dict(self) -> dict[str, Any]:
        """The puzzle as JSON data: the table and the solution as text, and the cards."""
        cards = list(map(str, self.cards))
        return {"table": str(self), "cards": cards, "solution": str(self.solution)}

    def __str__(self) -> str:
        return str(self._with_gaps())

    def _repr_svg_(self) -> str:
        return self._with_gaps()._repr_svg_()

    def _with_gaps(self) -> Layout:
        return self.solution.changed(dict.fromkeys(self.gaps, Card(GAP)))


def puzzle(
    level: int | Deck = DEFAULT_LEVEL,
    equalities: int = DEFAULT_EQUALITIES,
    gaps: int | None = None,
    number: int | None = None,
) -> Puzzle:
    """The fill-the-gap crossword with that number, or with no number a random one.

    ``level`` is one of ours, from 1 to 4, or a deck of your own. There are 1 to 15 equalities, and
    up to twice as many gaps.
    """
    deck = level if isinstance(level, Deck) else own_decks()[check_level(level, own_decks())]
    gaps = SIZES.get(equalities, equalities) if gaps is None else gaps
    _check_size(equalities, gaps)
    if number is None:
        number = random.SystemRandom().randrange(10**9)
    draw = draws_from(
        f"roma puzzle {deck.level} {equalities} {gaps} {read_number(number)}".encode()
    )
    sums = sums_of(deck.numbers + deck.operations)
    for attempt in range(_ATTEMPTS):
        grid = build(sums, equalities, 1 + attempt // _ATTEMPTS_FOR_EACH_DECK, draw)
        if grid and (cells := choose_gaps(grid, gaps, sums.patterns, draw)):
            return _laid_out(grid, cells, list(sums.stock))
    reason = phrase("This deck's cards make no crossword of that size. Try a smaller one.")
    raise UnreadableError("no_puzzle", reason)


def _check_size(equalities: int, gaps: int) -> None:
    are_whole = type(equalities) is type(gaps) is int
    if not (are_whole and 1 <= equalities <= MAX_EQUALITIES and 1 <= gaps <= 2 * equalities):
        reason = phrase(
            "A crossword has 1 to {limit} equalities, and from 1 gap to twice as many gaps as "
            "equalities.",
            limit=MAX_EQUALITIES,
        )
        raise UnreadableError("bad_puzzle_size", reason)


def _laid_out(grid: Grid, gaps: list[Cell], order: list[str]) -> Puzzle:
    """With its equals signs, and moved up to the corner."""
    cards = {cell: read_card(face) for cell, face in grid.faces.items()}
    for *_, before, after in grid.lines:
        cards[Cell((before.row + after.row) // 2, (before.column + after.column) // 2)] = EQUALS
    top, left = map(min, zip(*cards, strict=True))
    moved = {cell: Cell(cell.row - top, cell.column - left) for cell in cards}
    return Puzzle(
        Layout((moved[cell], card) for cell, card in cards.items()),
        tuple(sorted(moved[cell] for cell in gaps)),
        tuple(sorted((cards[cell] for cell in gaps), key=lambda card: order.index(str(card)))),
    )
