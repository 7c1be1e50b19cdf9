"""Moves, and how they are written: ``3-7x2``, ``3-7`` and ``deal``."""

import re
from dataclasses import dataclass

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted

COLUMNS = 10

_MOVE = re.compile(r"([0-9]{1,3}) ?[-–−] ?([0-9]{1,3})(?: ?[x×] ?([0-9]{1,3}))?")
_LISTED = re.compile(rf"{_MOVE.pattern}(?![^\s,;])|[^\s,;]+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Move:
    """``count`` cards from column ``source`` to column ``target``, which count from 1.

    With no ``count``, it moves the longest run that fits. :data:`DEAL` is the move that deals.
    """

    source: int
    target: int
    count: int | None = None

    @property
    def is_deal(self) -> bool:
        return self.source == 0 and self == DEAL

    def __str__(self) -> str:
        if self.is_deal:
            return "deal"
        return f"{self.source}-{self.target}" + ("" if self.count is None else f"x{self.count}")

    def __repr__(self) -> str:
        return f"<Move {self}>"


DEAL = Move(0, 0, COLUMNS)


def split_moves(text: str) -> list[str]:
    """Each move in a list that spaces, commas or semicolons part. A move may hold spaces too."""
    return [found[0] for found in _LISTED.finditer(text)]


def read_move(source: object) -> Move:
    """The move that the text names. Whether it is legal is for the table to say."""
    text = " ".join(source.lower().split()) if isinstance(source, str) else ""
    if text == "deal" or source == DEAL:
        return DEAL
    if isinstance(source, Move):
        move = source
    elif parts := _MOVE.fullmatch(text):
        move = Move(int(parts[1]), int(parts[2]), None if parts[3] is None else int(parts[3]))
    else:
        raise UnreadableError(
            "unreadable_move",
            phrase("{move} is not a move. Write it as 3-7x2, 3-7 or deal.", move=quoted(source)),
        )
    for column in (move.source, move.target):
        if not 1 <= column <= COLUMNS:
            raise UnreadableError(
                "no_such_column",
                phrase("There is no column {column}: they run from 1 to 10.", column=column),
            )
    if move.count is not None and move.count < 1:
        raise UnreadableError("no_cards", phrase("A move takes at least one card."))
    return move
