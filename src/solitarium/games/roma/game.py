"""Roma behind the protocol that all games share."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from solitarium.core.errors import SolitariumError, UnreadableError
from solitarium.core.game import Played, check_level
from solitarium.core.shuffling import Draw
from solitarium.core.words import Phrase, phrase, verbatim
from solitarium.games.roma import dealing
from solitarium.games.roma.cards import Card, read_card
from solitarium.games.roma.deals import DEFAULT_LEVEL, pasted_record, read_deal, write_deal
from solitarium.games.roma.decks import Deck, load_decks
from solitarium.games.roma.layout import Cell, Layout
from solitarium.games.roma.rules import Table, View


class Roma:
    name = "roma"
    title = verbatim("Roma")
    default_level = DEFAULT_LEVEL

    def __init__(self, decks: Mapping[int, Deck], problems: Sequence[SolitariumError]) -> None:
        self.decks = decks
        self.levels: Mapping[int, Phrase] = {level: deck.name for level, deck in decks.items()}
        self.problems = problems

    def deal(self, level: int, number: int) -> Table:
        return dealing.deal(self.decks[check_level(level, self.decks)], number)

    def shuffle(self, level: int, draw: Draw) -> Table:
        return dealing.shuffle(self.decks[check_level(level, self.decks)], draw)

    def read(self, level: int, source: object, language: str | None = None) -> Table:
        if isinstance(source, str):
            source = pasted_record(source)
        table = read_deal({"level": level, **source} if isinstance(source, dict) else source)
        if table.level != level:
            raise UnreadableError(
                "wrong_level",
                phrase(
                    "The position is of level {found}, but level {level} was asked for.",
                    found=table.level,
                    level=level,
                ),
            )
        return table

    def write(self, position: Table) -> dict[str, Any]:
        return write_deal(position)

    def pack(self, position: Table) -> str:
        """``LEVEL EQUALS MOVES WON|NUMBERS|OPERATIONS|CARDS``, with single spaces in each part.

        A card on the table is ``ROW:COLUMN:CARD:CHOICE``, where choices count from 0.
        """
        counts = (position.level, position.equals, position.moves_used, int(position.is_won))
        cards = [
            f"{row}:{column}:{card}:{card.choices.index(card.value) if card.choices else ''}"
            for (row, column), card in position.layout.items()
        ]
        parts = (counts, position.numbers, position.operations, cards)
        return "|".join(" ".join(map(str, part)) for part in parts)

    def unpack(self, packed: str) -> Table:
        counts, numbers, operations, cards = (part.split() for part in packed.split("|"))
        level, equals, moves_used, won = map(int, counts)
        return Table(
            level,
            tuple(map(read_card, numbers)),
            tuple(map(read_card, operations)),
            equals,
            Layout(map(_laid_card, cards)),
            moves_used,
            bool(won),
        )

    def play(self, position: Table, move: str) -> Played[Table]:
        made, _ = position.view.judge(move)
        return Played(position.play(made), str(made), made.cost)

    def view(self, position: Table) -> View:
        return position.view

    def score(self, position: Table) -> int:
        return position.score

    def is_won(self, position: Table) -> bool:
        return position.is_won


def create(folder: Path | None = None) -> Roma:
    """Roma with the decks in the host's folder. ``problems`` tells of those that are broken."""
    return Roma(*load_decks(folder))


def _laid_card(packed: str) -> tuple[Cell, Card]:
    row, column, name, choice = packed.split(":")
    card = read_card(name)
    if choice:
        card = card.standing_for(card.choices[int(choice)])
    return Cell(int(row), int(column)), card
