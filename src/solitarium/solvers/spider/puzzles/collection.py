"""The puzzles that ship. ``python -m tools.draw_puzzles`` makes their file."""

import base64
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Self

from solitarium.games.spider.cards import CARDS
from solitarium.games.spider.moves import Move, read_move
from solitarium.games.spider.rules import SeenColumn, View, cards_in_sight
from solitarium.solvers.spider.puzzles.aims import Aim

FILE = files(__package__) / "puzzles.jsonl"


@dataclass(frozen=True)
class Puzzle:
    view: View
    aim: Aim
    moves: tuple[Move, ...]  #: a shortest answer
    rating: int
    deal: int  #: the number of the deal whose game it comes from
    step: int  #: how many moves had been made in that game

    @property
    def id(self) -> str:
        """Five characters that depend on the cards and the aim alone, so they outlast a redraw."""
        text = json.dumps([self.aim, cards_in_sight(self.view)])
        return base64.b32encode(hashlib.sha256(text.encode()).digest())[:5].decode().lower()

    def to_dict(self) -> dict[str, Any]:
        head = {"id": self.id, "suits": self.view.suits, "aim": self.aim, "rating": self.rating}
        moves, table = list(map(str, self.moves)), cards_in_sight(self.view)
        return {**head, "deal": self.deal, "step": self.step, "moves": moves, "table": table}

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Self:
        view = view_of(record["suits"], record["table"])
        moves = tuple(map(read_move, record["moves"]))
        return cls(
            view, Aim(record["aim"]), moves, record["rating"], record["deal"], record["step"]
        )


def view_of(suits: int, table: Mapping[str, Any]) -> View:
    """The view that ``cards_in_sight`` wrote."""
    columns = tuple(
        SeenColumn(column["hidden"], tuple(map(CARDS.__getitem__, column["cards"])))
        for column in table["columns"]
    )
    return View(suits, columns, table["deals"], tuple(table["sets"]))


@cache
def shipped() -> Mapping[str, Puzzle]:
    """Every puzzle, by its id."""
    records = map(json.loads, FILE.read_bytes().splitlines())
    return {record["id"]: Puzzle.from_dict(record) for record in records}
