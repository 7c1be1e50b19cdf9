"""The rules of play. Those that a finished table must meet are in :mod:`.checker`.

:class:`View` says which moves are allowed, and :class:`Table` what comes of them. As a view does
not hold the piles' order, no refusal can give it away.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from solitarium.core.errors import IllegalMoveError
from solitarium.core.words import Phrase, phrase
from solitarium.games.roma.cards import EQUALS, Card, Kind, Number, in_order
from solitarium.games.roma.checker import Report, check, offers
from solitarium.games.roma.goals import SHEET_GOAL
from solitarium.games.roma.layout import REACH, Cell, Layout, is_on_grid
from solitarium.games.roma.moves import FINISH, Move, Verb, read_move

MAX_MOVES = 40

_EMPTY_PILES = {
    Kind.NUMBER: phrase("The pile of numbers is empty."),
    Kind.OPERATION: phrase("The pile of operations is empty."),
    Kind.EQUALS: phrase("The pile of equals signs is empty."),
}


class SeenPile(NamedTuple):
    """A pile as the player knows it: its top card, and what the deck leaves ``beneath``, sorted."""

    top: Card | None
    beneath: tuple[Card, ...] = ()

    @property
    def size(self) -> int:
        return len(self.beneath) + (self.top is not None)


@dataclass(frozen=True)
class View:
    """What the player sees of a table."""

    numbers: SeenPile
    operations: SeenPile
    equals: SeenPile
    layout: Layout
    moves_used: int
    is_won: bool
    goal: int = SHEET_GOAL

    @property
    def moves_left(self) -> int:
        return MAX_MOVES - self.moves_used

    @cached_property
    def report(self) -> Report:
        """The state of each line, and what keeps the table from winning."""
        return check(self.layout, self.goal)

    @cached_property
    def offers(self) -> dict[Cell, Number]:
        """The multivalor cards that exactly one other choice would put right, with that choice."""
        return offers(self.layout, self.report)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The offered values, and ``finish`` if it wins. The rest are too many to list."""
        if self.report.valid:
            return () if self.is_won else (FINISH,)
        return tuple(Move(Verb.VALUE, (cell,), value) for cell, value in self.offers.items())

    def pile(self, kind: Kind) -> SeenPile:
        """The pile of that kind of card."""
        if kind is Kind.NUMBER:
            return self.numbers
        return self.operations if kind is Kind.OPERATION else self.equals

    def judge(self, move: Move | str) -> tuple[Move, Layout]:
        """The move in full and the layout after it. If it is illegal, an error says why."""
        move = read_move(move)
        if self.is_won:
            raise IllegalMoveError("game_over", phrase("This game is over."))
        self._check_cells(move)
        if not self.moves_left and move.verb not in (Verb.EQUALS, Verb.VALUE, Verb.FINISH):
            raise IllegalMoveError(
                "no_moves_left",
                phrase(
                    "Rule 5: all {limit} moves are used. "
                    "You can still lay equals signs, choose values, finish or resign.",
                    limit=MAX_MOVES,
                ),
            )
        match move.verb:
            case Verb.FINISH:
                self._check_finish()
                return move, self.layout
            case Verb.MOVE | Verb.SWAP:
                return move, self._shifted(move)
            case Verb.VALUE:
                (cell,) = move.cells
                card = _chosen(self._card_at(cell), cell, move.value)
                return move, self.layout.changed({cell: card})
        return self._laid(move)

    def to_dict(self) -> dict[str, Any]:
        """The view as JSON data."""
        offers = self.offers
        return {
            "piles": {
                kind.value: {"top": pile.top and _card_data(pile.top), "count": pile.size}
                for kind, pile in zip(Kind, map(self.pile, Kind), strict=True)
            },
            "cards": [
                {
                    "cell": list(cell),
                    **_card_data(card),
                    "offer": str(offers[cell]) if cell in offers else None,
                }
                for cell, card in self.layout.items()
            ],
            "lines": [line.to_dict() for line in self.report.lines],
            "faults": [fault.to_dict() for fault in self.report.faults],
            "equalities": self.report.equalities,
            "goal": self.goal,
            "moves_used": self.moves_used,
            "moves_left": self.moves_left,
            "can_finish": self.report.valid and not self.is_won,
        }

    def _check_cells(self, move: Move) -> None:
        for cell in move.cells:
            if not is_on_grid(cell):
                raise IllegalMoveError(
                    "off_the_table",
                    phrase(
                        "Cell {cell} is off the table: rows and columns run from -{reach} to "
                        "{reach}.",
                        cell=str(cell),
                        reach=REACH,
                    ),
                )

    def _check_finish(self) -> None:
        if faults := self.report.faults:
            details = _in_turn([fault.detail for fault in faults])
            raise IllegalMoveError(
                "not_finished", phrase("The table does not win yet. {faults}", faults=details)
            )

    def _laid(self, move: Move) -> tuple[Move, Layout]:
        kind, (cell,) = Kind(move.verb.value), move.cells
        if (card := self.pile(kind).top) is None:
            raise IllegalMoveError("empty_pile", _EMPTY_PILES[kind])
        self._check_empty(cell)
        if move.value not in (None, card.value):
            card = _chosen(card, cell, move.value)
        value = card.choices[card.choices.index(card.value)] if card.choices else None
        return Move(move.verb, move.cells, value), self.layout.changed({cell: card})

    def _shifted(self, move: Move) -> Layout:
        """Rule 3: a card may move, and another take its place. Rule 2: none leaves the table."""
        source, target = move.cells
        card = self._card_at(source)
        if source == target:
            raise IllegalMoveError(
                "same_cell", phrase("The card is at {cell} already.", cell=str(source))
            )
        if move.verb is Verb.SWAP:
            return self.layout.changed({source: self._card_at(target), target: card})
        self._check_empty(target)
        return self.layout.changed({source: None, target: card})

    def _card_at(self, cell: Cell) -> Card:
        if cell not in self.layout:
            raise IllegalMoveError(
                "empty_cell", phrase("There is no card at {cell}.", cell=str(cell))
            )
        return self.layout[cell]

    def _check_empty(self, cell: Cell) -> None:
        if cell in self.layout:
            raise IllegalMoveError(
                "occupied_cell", phrase("Cell {cell} is occupied.", cell=str(cell))
            )


@dataclass(frozen=True)
class Table:
    """A position, the piles' order too. It never changes: :meth:`play` returns a new one."""

    level: int
    numbers: tuple[Card, ...]  #: from the top
    operations: tuple[Card, ...]  #: from the top
    equals: int
    layout: Layout = field(default_factory=Layout)
    moves_used: int = 0
    is_won: bool = False  #: whether the player has finished, which only a winning table allows
    goal: int = SHEET_GOAL  #: how many equalities a win takes

    @cached_property
    def view(self) -> View:
        """What the player sees."""
        piles = map(_seen, (self.numbers, self.operations, (EQUALS,) * self.equals))
        numbers, operations, equals = piles
        return View(
            numbers, operations, equals, self.layout, self.moves_used, self.is_won, self.goal
        )

    @property
    def moves_left(self) -> int:
        return self.view.moves_left

    @property
    def score(self) -> int:
        """A point for each true equality."""
        return self.view.report.equalities

    def play(self, move: Move | str) -> "Table":
        """The table after a move."""
        return after_move(self, *self.view.judge(move))

    def __str__(self) -> str:
        return str(self.layout)

    def _repr_svg_(self) -> str:
        """The three piles' top cards, above the crossword."""
        top, left = (min(axis) for axis in zip(*self.layout or [(0, 0)], strict=True))
        piles = {
            Cell(top - 2, left + 2 * n): self.view.pile(kind).top for n, kind in enumerate(Kind)
        }
        return self.layout.changed(piles)._repr_svg_()


def after_move(table: Table, move: Move, layout: Layout) -> Table:
    """The table after a move that its view has judged."""
    return Table(
        table.level,
        table.numbers[move.verb is Verb.NUMBER :],
        table.operations[move.verb is Verb.OPERATION :],
        table.equals - (move.verb is Verb.EQUALS),
        layout,
        table.moves_used + move.cost,
        move.verb is Verb.FINISH,
        table.goal,
    )


def _seen(pile: tuple[Card, ...]) -> SeenPile:
    return SeenPile(pile[0] if pile else None, tuple(sorted(pile[1:], key=in_order)))


def _chosen(card: Card, cell: Cell, value: Number | None) -> Card:
    if not card.choices:
        raise IllegalMoveError(
            "not_multivalor",
            phrase(
                "The card {card} at {cell} is not a multi-value card, so it cannot be {value}.",
                card=str(card),
                cell=str(cell),
                value=str(value),
            ),
        )
    if value is None or value not in card.choices:
        raise IllegalMoveError(
            "value_not_offered",
            phrase(
                "The card {card} at {cell} does not offer the value {value}.",
                card=str(card),
                cell=str(cell),
                value=str(value),
            ),
        )
    return card.standing_for(value)


def _card_data(card: Card) -> dict[str, Any]:
    return {
        "kind": card.kind.value,
        "value": str(card.value),
        "choices": [str(choice) for choice in card.choices],
    }


def _in_turn(sentences: Sequence[Phrase]) -> Phrase:
    template = " ".join(f"{{s{n}}}" for n in range(len(sentences)))
    return Phrase(template, {f"s{n}": sentence for n, sentence in enumerate(sentences)})
