"""The rules of Spider.

:class:`View` says which moves are allowed, and :class:`Table` what comes of them. Moves are judged
by what can be seen alone, so neither a list of moves nor a refusal can give a card away.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from solitarium.core.arguments import require_type
from solitarium.core.errors import IllegalMoveError, UnreadableError
from solitarium.core.words import counted, phrase, quoted
from solitarium.games.spider.cards import KING, NAMES, SETS, UNKNOWN, Card, read_card, with_suit
from solitarium.games.spider.moves import COLUMNS, DEAL, Move, read_move
from solitarium.games.spider.pack import cards_left
from solitarium.games.spider.stuck import cannot_advance

SET_SCORE = 1300

#: The cards that a move showed: one, a series, or their names in one text.
Came = Card | str | Iterable[Card | str]


class SeenColumn(NamedTuple):
    """A column as the player sees it: ``hidden`` cards face down, under the face-up ``cards``."""

    hidden: int
    cards: tuple[Card, ...]

    @property
    def run(self) -> int:
        """How many cards at the foot are a run of one suit."""
        return _run_length(self.cards)


class Column(NamedTuple):
    """A column of the tableau. Both parts are listed from the buried end towards the foot."""

    face_down: tuple[Card, ...]
    face_up: tuple[Card, ...]


@dataclass(frozen=True)
class View:
    """What the player sees of a table."""

    suits: int
    columns: tuple[SeenColumn, ...]
    deals: int  #: how many are left in the stock
    sets: tuple[str, ...]  #: the suit of each finished set

    @cached_property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that the rules allow, by source column, with the deal last."""
        moves = [
            Move(source, target, count)
            for source, column in enumerate(self.columns, 1)
            if (run := column.run)
            for target, other in enumerate(self.columns, 1)
            if target != source
            for count in _counts_that_fit(column.cards[-1], run, other.cards)
        ]
        return (*moves, DEAL) if self.deals and not self._column_to_fill() else tuple(moves)

    @cached_property
    def is_stuck(self) -> bool:
        """Whether it is certain that no card can be turned and no set finished, the stock gone."""
        return not self.deals and len(self.sets) < SETS and cannot_advance(self.columns)

    def judge(self, move: Move | str) -> Move:
        """The move in full if it is legal. Otherwise raises an error that says why not."""
        move = read_move(move)
        if move.is_deal:
            return self._judge_deal()
        source, target = self.columns[move.source - 1], self.columns[move.target - 1]
        return Move(move.source, move.target, _judge_run(move, source.cards, target.cards))

    def to_dict(self) -> dict[str, Any]:
        """The view as JSON data."""
        return {**cards_in_sight(self), "stuck": self.is_stuck}

    def __str__(self) -> str:
        from solitarium.games.spider.printing import write_view

        return write_view(self)

    def _repr_svg_(self) -> str:
        from solitarium.games.spider.drawing import draw

        return draw(self)

    def _column_to_fill(self) -> int | None:
        """An empty column forbids a deal, unless there are too few cards to fill them all."""
        if sum(hidden + len(cards) for hidden, cards in self.columns) < COLUMNS:
            return None
        return next((n for n, column in enumerate(self.columns, 1) if not column.cards), None)

    def _judge_deal(self) -> Move:
        if not self.deals:
            raise IllegalMoveError("stock_empty", phrase("The stock is used up."))
        if column := self._column_to_fill():
            raise IllegalMoveError(
                "empty_column",
                phrase("Column {column} is empty. Fill it before you deal.", column=column),
            )
        return DEAL


@dataclass(frozen=True)
class Table:
    """A position, unseen cards too. It never changes: :meth:`play` returns a new one.

    A face-down or stock card that is not known is :data:`UNKNOWN`.
    """

    suits: int
    columns: tuple[Column, ...]
    stock: tuple[Card, ...]  #: in dealing order
    sets: tuple[str, ...] = ()  #: the suit of each finished set

    @classmethod
    def from_view(cls, view: View) -> "Table":
        """The table that the player sees, with every other card unknown."""
        require_type(view, View)
        columns = tuple(Column((UNKNOWN,) * hidden, cards) for hidden, cards in view.columns)
        return cls(view.suits, columns, (UNKNOWN,) * COLUMNS * view.deals, view.sets)

    @cached_property
    def unknown_cards(self) -> tuple[Card, ...]:
        """The cards whose places are not known, found by counting. Empty if all are known."""
        cards = [card for down, up in self.columns for card in down + up] + list(self.stock)
        return cards_left(self.suits, self.sets, cards) if UNKNOWN in cards else ()

    @cached_property
    def view(self) -> View:
        """What the player sees."""
        columns = tuple(SeenColumn(len(down), up) for down, up in self.columns)
        return View(self.suits, columns, len(self.stock) // COLUMNS, self.sets)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that the rules allow."""
        return self.view.legal_moves

    @property
    def score(self) -> int:
        return SET_SCORE * len(self.sets)

    @property
    def is_won(self) -> bool:
        return len(self.sets) == SETS

    @property
    def is_stuck(self) -> bool:
        """Whether it is certain that no card can be turned and no set finished, the stock gone."""
        return self.view.is_stuck

    def play(self, move: Move | str, *, came: Came = ()) -> "Table":
        """The table after a move, with any card it turns and any set it finishes.

        If it shows unknown cards, ``came`` names them, from left to right. Where one is lacking,
        the error's code is ``card_needed``, and its ``columns`` say where.
        """
        move = read_move(move)
        columns = list(self.columns)
        if move.is_deal:
            self.view.judge(move)
            for at, (down, up) in enumerate(self.columns):
                columns[at] = Column(down, (*up, self.stock[at]))
            return with_cards(settled(self.suits, columns, self.stock[COLUMNS:], self.sets), came)
        source, target = columns[move.source - 1], columns[move.target - 1]
        count = _judge_run(move, source.face_up, target.face_up)
        left, moved = source.face_up[:-count], source.face_up[-count:]
        columns[move.source - 1] = Column(source.face_down, left)
        columns[move.target - 1] = Column(target.face_down, target.face_up + moved)
        return with_cards(settled(self.suits, columns, self.stock, self.sets), came)

    def __str__(self) -> str:
        from solitarium.games.spider.printing import write_text

        return write_text(self)

    def _repr_svg_(self) -> str:
        return self.view._repr_svg_()


def cards_in_sight(view: View) -> dict[str, Any]:
    """A view's JSON data, but for what takes a search to know."""
    columns = [
        {"hidden": hidden, "cards": list(map(NAMES.__getitem__, cards))}
        for hidden, cards in view.columns
    ]
    return {"columns": columns, "deals": view.deals, "sets": list(view.sets)}


def settled(
    suits: int, columns: Iterable[Column], stock: tuple[Card, ...], sets: tuple[str, ...]
) -> Table:
    """Do what happens at once: finished sets leave, and a face-down card at a foot turns up."""
    after = list(columns)
    for at, (down, up) in enumerate(after):
        while len(up) >= KING and _run_length(up) == KING:
            up, sets = up[:-KING], (*sets, up[-1].suit)
            after[at] = Column(down, up)
        if down and not up:
            after[at] = Column(down[:-1], down[-1:])
    return Table(suits, tuple(after), stock, sets)


def with_cards(table: Table, came: Came = ()) -> Table:
    """The table with the cards that came in place of the unknown ones that have just shown."""
    if isinstance(came, Card | str):
        came = str(came).replace(",", " ").split()
    names = iter(came)
    # A dealt card may finish a set, and so turn another.
    while waiting := [n for n, (_, up) in enumerate(table.columns, 1) if up and not up[-1].rank]:
        columns, unknown = list(table.columns), list(table.unknown_cards)
        for at, number in enumerate(waiting):
            if (name := next(names, None)) is None:
                reason = phrase(
                    "An unknown card shows in column {column}. Say which card it is.",
                    column=number,
                    columns=waiting[at:],
                )
                raise UnreadableError("card_needed", reason)
            if (card := read_card(with_suit(str(name), table.suits))) not in unknown:
                reason = phrase(
                    "{card} cannot have come in column {column}: it is not among the unseen cards.",
                    card=str(card),
                    column=number,
                )
                raise UnreadableError("card_not_unseen", reason)
            unknown.remove(card)
            down, up = columns[number - 1]
            columns[number - 1] = Column(down, (*up[:-1], card))
        table = settled(table.suits, columns, table.stock, table.sets)
    if (name := next(names, None)) is not None:
        reason = phrase("The move shows no unknown card that {card} could be.", card=quoted(name))
        raise UnreadableError("card_not_needed", reason)
    return table


def require_known(table: Table) -> Table:
    """Return the table, for a game that is to be played out, unless it has unknown cards."""
    if table.unknown_cards:
        raise UnreadableError(
            "unknown_cards",
            phrase(
                "Every card must be named to play a game out, even those face down. "
                "Unknown cards: {count}. You can still ask for a hint.",
                count=len(table.unknown_cards),
            ),
        )
    return table


def _judge_run(move: Move, source: tuple[Card, ...], target: tuple[Card, ...]) -> int:
    """How many cards a legal move takes, judged by the face-up cards of its two columns."""
    if move.source == move.target:
        raise IllegalMoveError("same_column", phrase("Cards must move to another column."))
    if not source:
        raise IllegalMoveError(
            "nothing_to_move", phrase("Column {column} has no cards.", column=move.source)
        )
    run = _run_length(source)
    fitting = _counts_that_fit(source[-1], run, target)
    count = move.count or max(fitting, default=run)
    if count > run:
        raise IllegalMoveError(
            "not_a_run",
            counted(
                "Only a face-up run of one suit can move: one card in column {column}.",
                "Only a face-up run of one suit can move: {count} cards in column {column}.",
                run,
                column=move.source,
            ),
        )
    if count not in fitting:
        raise _misfit(source[-count], target[-1], move.target)
    return count


def _run_length(cards: tuple[Card, ...]) -> int:
    if not cards:
        return 0
    rank, suit = cards[-1]
    length = 1
    while length < len(cards) and cards[-1 - length] == (rank + length, suit):
        length += 1
    return length


def _counts_that_fit(foot: Card, run: int, target: tuple[Card, ...]) -> range:
    """A run or any lower part of it goes into an empty column, or onto a card one rank higher."""
    if not target:
        return range(1, run + 1)
    count = target[-1].rank - foot.rank
    return range(count, count + 1) if 1 <= count <= run else range(0)


def _misfit(card: Card, foot: Card, column: int) -> IllegalMoveError:
    if card.rank == KING:
        return IllegalMoveError(
            "king_needs_space", phrase("A king moves only into an empty column.", column=column)
        )
    return IllegalMoveError(
        "wrong_rank",
        phrase(
            "{card} cannot go on {foot} in column {column}: it needs a card one rank higher.",
            card=card.face,
            foot=foot.face,
            column=column,
        ),
    )
