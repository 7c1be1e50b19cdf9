"""Roma behind the protocol that all games share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from solitarium.core.errors import SolitariumError, UnreadableError
from solitarium.core.game import OWN_DECK, Played, check_level
from solitarium.core.shuffling import Draw
from solitarium.core.words import Phrase, phrase, verbatim
from solitarium.games.roma import dealing, packing
from solitarium.games.roma.deals import DEFAULT_LEVEL, pasted_record, read_deal, write_deal
from solitarium.games.roma.decks import Deck, load_decks
from solitarium.games.roma.goals import GOALS, SHEET_GOAL, read_goal
from solitarium.games.roma.rules import Table, View, after_move


class Roma:
    name = "roma"
    title = verbatim("Roma")
    default_level = DEFAULT_LEVEL
    steps_at_once = 250
    goals: Sequence[int] = GOALS

    def __init__(
        self,
        decks: Mapping[int, Deck],
        problems: Sequence[SolitariumError],
        goal: int | None = None,
    ) -> None:
        self.decks = decks
        self.levels: Mapping[int, Phrase] = {level: deck.name for level, deck in decks.items()}
        self.problems = problems
        self._goal = goal

    def with_goal(self, goal: int | None) -> "Roma":
        return Roma(self.decks, self.problems, None if goal is None else read_goal(goal))

    def short_goal(self, packed: str) -> int | None:
        _, goal = packing.level_and_goal(packed)
        return None if goal == SHEET_GOAL else goal

    def deal(self, level: int, number: int) -> Table:
        return dealing.deal(
            self.decks[check_level(level, self.decks)], number, self._goal or SHEET_GOAL
        )

    def shuffle(self, level: int, draw: Draw) -> Table:
        return dealing.shuffle(
            self.decks[check_level(level, self.decks)], draw, self._goal or SHEET_GOAL
        )

    def read(self, level: int, source: object, language: str | None = None) -> Table:
        if isinstance(source, str):
            source = pasted_record(source)
        if level == OWN_DECK:
            return replace(read_deal(source), level=OWN_DECK)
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
        return replace(table, goal=self._goal or table.goal)

    def write(self, position: Table) -> dict[str, Any]:
        return write_deal(position)

    def pack(self, position: Table, deal: str = "") -> str:
        return packing.pack(position, deal)

    def unpack(self, packed: str, deal: str = "") -> Table:
        return packing.unpack(packed, deal)

    def play(self, position: Table, move: str) -> Played[Table]:
        made, layout = position.view.judge(move)
        return Played(after_move(position, made, layout), str(made), made.cost)

    def view(self, position: Table) -> View:
        return position.view

    def show_line(
        self, position_at: Callable[[int], Table], length: int
    ) -> Callable[[int, Table], dict[str, Any]]:
        return lambda _, position: position.view.to_dict()

    def score(self, position: Table) -> int:
        return position.score

    def is_won(self, position: Table) -> bool:
        return position.is_won


def create(folder: Path | None = None) -> Roma:
    """Roma with the decks in the host's folder. ``problems`` tells of those that are broken."""
    return Roma(*load_decks(folder))
