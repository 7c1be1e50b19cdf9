"""Drawing Spider's table in characters."""

from collections.abc import Mapping
from typing import NamedTuple

from solitarium.games.spider.cards import KING, SETS, Card
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.rules import SeenColumn, View
from solitarium.terminal.canvas import FAINT, Canvas

STOCK = "stock"

_TOP = 3  # the rows above the cards: the stock and the sets, a gap, and the columns' keys
_WIDEST = 10
_FOOT_ROWS = 2
_BACK = "#a9c1f5 on #2f4f94"
_SLOT = "#8fbfa4 on #0f462f"
_MOVABLE, _BURIED = "#fffdf7", "#cfcdc4"
# Four colours, as the suits' shapes are small in a terminal.
_INKS = {"S": "#111111", "H": "#c4161c", "D": "#1747c2", "C": "#0b6e2b"}


class Spot(NamedTuple):
    """The last ``cards`` of a column or, with none, the column itself."""

    column: int
    cards: int


def paint_table(canvas: Canvas, view: View, marks: Mapping[Spot, str], cursor: int | None) -> None:
    """Draw the table. ``marks`` gives the spots to pick out, each with its colour."""
    pitch = max(min(canvas.width // COLUMNS, _WIDEST), 4)
    left, width = max(canvas.width - pitch * COLUMNS + 1, 0) // 2, pitch - 1
    stock = "▏░░" * view.deals
    canvas.put(left, 0, " " * (2 * pitch - 1), _SLOT, STOCK)
    canvas.put(left, 0, stock[: 2 * pitch - 1], _BACK, STOCK)
    for place in range(SETS):
        x = left + (place + 2) * pitch
        if place < len(view.sets):
            king = Card(KING, view.sets[place])
            canvas.put(x, 0, king.face.center(width), _style(king, _MOVABLE))
        else:
            canvas.put(x, 0, " " * width, _SLOT)
    for number, column in enumerate(view.columns, 1):
        x, whole = left + (number - 1) * pitch, Spot(number, 0)
        for y in range(_TOP - 1, canvas.height):
            canvas.put(x, y, " " * pitch, target=whole)
        key = str(number % COLUMNS)
        style = f"bold #111111 on {marks[whole]}" if whole in marks else FAINT
        canvas.put(
            x, _TOP - 1, (f"▸{key}◂" if number == cursor else key).center(width), style, whole
        )
        marked = next(
            ((at.cards, ink) for at, ink in marks.items() if at.column == number), (0, "")
        )
        _paint_column(canvas, x, width, number, column, marked)


def _paint_column(
    canvas: Canvas, x: int, width: int, number: int, column: SeenColumn, marked: tuple[int, str]
) -> None:
    """A column too long to fit loses its backs' rows, then doubles up, then counts the rest."""
    hidden, cards = column
    whole, y, room = Spot(number, 0), _TOP, canvas.height - _TOP
    if not cards:
        for below in range(_FOOT_ROWS + 1):
            canvas.put(x, y + below, " " * width, _SLOT, whole)
        return
    backs = ["▔" * width] * hidden
    if hidden and hidden + len(cards) > room:
        backs = [f"{hidden}".center(width, "▔")]
    rows = _rows(len(cards), room - len(backs), doubling=width >= 6)
    for back in backs:
        canvas.put(x, y, back, _BACK, whole)
        y += 1
    if left_out := len(cards) - sum(map(len, rows)):
        canvas.put(x, y, f"+{left_out}".center(width), f"#111111 on {_BURIED}", whole)
        y += 1
    for row in rows:
        for half, count in enumerate(row):
            card, start = cards[-count], half * (width // 2)
            paper = _MOVABLE if count <= column.run else _BURIED
            style = _style(card, marked[1] if count <= marked[0] else paper)
            text = f"{'›' if count <= marked[0] else ' '}{card.face}"
            room_across = width // 2 if len(row) > 1 and not half else width - start
            text = text[-room_across:].ljust(room_across)
            canvas.put(x + start, y, text, style + " underline" * (count > 1), Spot(number, count))
        y += 1
    for below in range(_FOOT_ROWS):
        text = f"{card.face[-1]} " if below == _FOOT_ROWS - 1 else ""
        canvas.put(x, y + below, text.rjust(width), style, Spot(number, 1))


def _rows(cards: int, room: int, *, doubling: bool) -> list[tuple[int, ...]]:
    """Each row's cards, named by their count from the foot."""
    pairs = min(max(cards - room, 0), (cards - 1) // 2) if doubling else 0
    singles = cards - 2 * pairs
    rows: list[tuple[int, ...]] = [(count, count - 1) for count in range(cards, singles, -2)]
    rows += [(count,) for count in range(singles, 0, -1)]
    return rows if len(rows) <= room else rows[-max(room - 1, 1) :]


def _style(card: Card, paper: str) -> str:
    return f"bold {_INKS[card.suit]} on {paper}"
