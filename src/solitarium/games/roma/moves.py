"""Moves, and how they are written: ``number 0,2 as 5``, ``swap 0,0 0,2``, ``finish``."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted
from solitarium.games.roma.cards import DASHES, Number, read_value
from solitarium.games.roma.layout import Cell


class Verb(StrEnum):
    """What a move does. The first three lay the top card of the pile of that kind."""

    NUMBER = "number"
    OPERATION = "operation"
    EQUALS = "equals"
    MOVE = "move"
    SWAP = "swap"
    VALUE = "value"
    FINISH = "finish"


@dataclass(frozen=True, slots=True)
class Move:
    """Anything that a player does. ``move`` and ``swap`` name two cells, ``finish`` none."""

    verb: Verb
    cells: tuple[Cell, ...] = ()
    value: Number | None = None

    @property
    def cost(self) -> int:
        """What it takes from the 40 moves. Laying a card and choosing a value are free."""
        return int(self.verb in (Verb.MOVE, Verb.SWAP))

    def __str__(self) -> str:
        words = [self.verb.value, *(f"{row},{column}" for row, column in self.cells)]
        if self.value is not None:
            words.append(str(self.value) if self.verb is Verb.VALUE else f"as {self.value}")
        return " ".join(words)

    def __repr__(self) -> str:
        return f"<Move {self}>"


FINISH = Move(Verb.FINISH)

_CELL = r" ?\(? ?([-+]?[0-9]{1,30}) ?[,;] ?([-+]?[0-9]{1,30})(?![0-9]) ?\)?"
_TWO_CELLS = rf"{_CELL}(?: ?(?:to|with|and|a|con|in|->|→))?{_CELL}"
_AS = r"(?:as|como|come|=) ?"
_VALUE = r"(?P<value>[0-9.¼-¾⅐-⅞][^ ]*)"

#: The words for each verb, in English, Spanish and Italian, and what follows them.
_FORMS = {
    verb: re.compile(f"(?:{words}){rest}")
    for verb, words, rest in (
        (Verb.NUMBER, "number|n[uú]mero", f"{_CELL}(?: ?{_AS}{_VALUE})?"),
        (Verb.OPERATION, "operation|operaci[oó]n|operazione", _CELL),
        (Verb.EQUALS, "equals?|igual|uguale", _CELL),
        (Verb.MOVE, "move|mover|mueve|muovi|sposta", _TWO_CELLS),
        (Verb.SWAP, "swap|intercambiar?|scambia", _TWO_CELLS),
        (Verb.VALUE, "value|valore?", f"{_CELL} (?:{_AS})?{_VALUE}"),
        (Verb.FINISH, "finish|terminar?|finisci", ""),
    )
}
_PLAIN_DASHES = str.maketrans(dict.fromkeys(DASHES, "-"))


def read_move(source: object) -> Move:
    """The move that the text names. Whether it is legal is for the table to say."""
    text = str(source) if isinstance(source, str | Move) else ""
    text = " ".join(unicodedata.normalize("NFC", text).lower().translate(_PLAIN_DASHES).split())
    for verb, form in _FORMS.items():
        if parts := form.fullmatch(text):
            value = parts.groupdict().get("value")
            numbers = [int(part) for part in parts.groups()[: form.groups // 2 * 2]]
            cells = tuple(map(Cell, numbers[::2], numbers[1::2]))
            return Move(verb, cells, None if value is None else read_value(value))
    raise UnreadableError(
        "unreadable_move",
        phrase(
            "{move} is not a move. Write it as number 0,2 or number 0,2 as 5, operation 0,1, "
            "equals 0,3, move 0,0 2,0, swap 0,0 0,2, value 0,2 6 or finish.",
            move=quoted(source),
        ),
    )
