"""Roma in words, for play by typed lines."""

from solitarium.core.words import Phrase, phrase
from solitarium.games.roma.arithmetic import State, shown
from solitarium.games.roma.cards import Card, Kind
from solitarium.games.roma.checker import Line
from solitarium.games.roma.drawing import printed
from solitarium.games.roma.layout import Cell, Layout
from solitarium.games.roma.moves import Move, Verb
from solitarium.games.roma.rules import View

HOW_TO_TYPE = phrase(
    "A cell is row,column. Type number 0,2 (or number 0,2 as 5), operation 0,1, equals 0,3, "
    "move 0,0 2,0, swap 0,0 0,2, value 0,2 6 or finish."
)
PILES = {
    Kind.NUMBER: phrase("Numbers"),
    Kind.OPERATION: phrase("Operations"),
    Kind.EQUALS: phrase("Equals signs"),
}

_MARKS = {State.TRUE: "✓", State.FALSE: "✗", State.UNFINISHED: "…"}


def describe(view: View, language: str) -> str:
    """The cards with their cells' numbers, each line's state, the piles and the counters."""
    piles = (
        f"{name.words(language)} ({view.pile(kind).size}): {on_pile(view.pile(kind).top)}"
        for kind, name in PILES.items()
    )
    counts = "   ".join(counter.words(language) for counter in counters(view))
    return "\n".join(
        (*_grid(view.layout), *map(marked, view.report.lines), "   ".join(piles), counts)
    )


def typed(move: Move) -> Phrase:
    """A move as the reader would type it."""
    cells, value = " ".join(map(str, move.cells)), str(move.value)
    if move.verb is Verb.NUMBER and move.value is not None:
        return phrase("number {cells} as {value}", cells=cells, value=value)
    return {
        Verb.NUMBER: phrase("number {cells}", cells=cells),
        Verb.OPERATION: phrase("operation {cells}", cells=cells),
        Verb.EQUALS: phrase("equals {cells}", cells=cells),
        Verb.MOVE: phrase("move {cells}", cells=cells),
        Verb.SWAP: phrase("swap {cells}", cells=cells),
        Verb.VALUE: phrase("value {cells} {value}", cells=cells, value=value),
        Verb.FINISH: phrase("finish"),
    }[move.verb]


def counters(view: View) -> tuple[Phrase, Phrase]:
    return (
        phrase("Equalities: {count}/{least}", count=view.report.equalities, least=view.goal),
        phrase("Moves left: {count}", count=view.moves_left),
    )


def marked(line: Line) -> str:
    """A line with a mark for its state and, if its sides differ, their values."""
    text = f"{_MARKS[line.state]} {line}"
    if line.state is State.FALSE and line.left is not None and line.right is not None:
        return f"{text}  ({shown(line.left)} ≠ {shown(line.right)})"
    return text


def on_pile(card: Card | None) -> str:
    """The top card of a pile. A multivalor shows its choices."""
    return "" if card is None else str(card) if card.choices else printed(card.value)


def on_table(card: Card) -> str:
    """A card that has been laid. A multivalor shows its value and an m."""
    return printed(card.value) + "m" * bool(card.choices)


def _grid(layout: Layout) -> list[str]:
    if not layout:
        return []
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*layout, strict=True))
    names = {cell: on_table(card) for cell, card in layout.items()}
    width = max(3, *map(len, names.values())) + 1
    return [
        "     " + "".join(f"{column:>{width}}" for column in columns),
        *(
            f"{row:>3} |" + "".join(names.get(Cell(row, c), ".").rjust(width) for c in columns)
            for row in rows
        ),
    ]
