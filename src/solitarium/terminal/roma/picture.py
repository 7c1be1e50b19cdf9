"""Drawing Roma's table in characters: the grid, and beside it the piles and the lines."""

from collections.abc import Mapping

from solitarium.games.roma.arithmetic import State
from solitarium.games.roma.cards import Kind
from solitarium.games.roma.layout import Cell, is_on_grid
from solitarium.games.roma.rules import View
from solitarium.terminal.canvas import FAINT, ON_FELT, PICKED, Canvas
from solitarium.terminal.roma.plain import PILES, counters, marked, on_pile, on_table

_RULER = 4  # the width of the rows' numbers
_WIDEST_CARD = 7
_PAPER = {Kind.NUMBER: "#fffdf6", Kind.OPERATION: "#d9ecff", Kind.EQUALS: "#ffe7ad"}
_TRUE, _WRONG = "#b9f0c0", "#ffb3ab"
_LINE_INKS = {State.TRUE: _TRUE, State.FALSE: _WRONG, State.UNFINISHED: "#e8f3ec"}
_PANEL = "#0f462f"


def cells_that_fit(canvas: Canvas, view: View) -> tuple[int, int]:
    """How many rows and columns of the grid there is room for."""
    across = (canvas.width - _panel_width(canvas) - _RULER) // _pitch(view)
    return max(canvas.height - 1, 1), max(across, 1)


def paint_grid(
    canvas: Canvas, view: View, corner: Cell, cursor: Cell, marks: Mapping[object, str]
) -> None:
    """Draw the part of the grid whose top left cell is ``corner``."""
    rows, columns = cells_that_fit(canvas, view)
    pitch, states = _pitch(view), _states(view)
    for across in range(columns):
        canvas.put(_RULER + across * pitch, 0, str(corner.column + across).center(pitch), FAINT)
    for down in range(rows):
        canvas.put(0, down + 1, f"{corner.row + down:>3}", FAINT)
        for across in range(columns):
            cell = Cell(corner.row + down, corner.column + across)
            if not is_on_grid(cell):
                continue
            text, style = "·", FAINT
            if card := view.layout.get(cell):
                text = on_table(card)
                style = f"bold #111111 on {states.get(cell, _PAPER[card.kind])}"
            if cell in marks:
                style = f"bold #111111 on {marks[cell]}"
            text = text if len(text) <= _WIDEST_CARD else f"{text[: _WIDEST_CARD - 1]}…"
            if cell == cursor:
                text = f"[{text.center(pitch - 2)}]" if len(text) <= pitch - 2 else f"[{text}"
                style = "bold reverse " + (ON_FELT if style == FAINT else style)
            canvas.put(_RULER + across * pitch, down + 1, text.center(pitch), style, cell)
    _point_beyond(canvas, view, corner, Cell(corner.row + rows, corner.column + columns))


def _point_beyond(canvas: Canvas, view: View, first: Cell, past: Cell) -> None:
    """In the corner of the rulers, an arrow for each side on which cards are out of sight."""
    for x, (arrow, hidden) in enumerate(
        {
            "←": any(cell.column < first.column for cell in view.layout),
            "↑": any(cell.row < first.row for cell in view.layout),
            "↓": any(cell.row >= past.row for cell in view.layout),
            "→": any(cell.column >= past.column for cell in view.layout),
        }.items()
    ):
        canvas.put(x, 0, arrow * hidden, f"bold #111111 on {PICKED}")


def paint_panel(
    canvas: Canvas, view: View, cursor: Cell, marks: Mapping[object, str], language: str
) -> None:
    """Draw the piles, the counters and the lines, with those through the cursor first."""
    width = _panel_width(canvas)
    x, plain = canvas.width - width, f"#e8f3ec on {_PANEL}"
    for y in range(canvas.height):
        canvas.put(x, y, " " * width, plain)
    for y, (kind, name) in enumerate(PILES.items()):
        pile = view.pile(kind)
        canvas.put(x, y, f" {y + 1} {name.words(language)} ({pile.size})".ljust(width), plain, kind)
        if pile.top:
            top = on_pile(pile.top).strip("{}").center(5)
            paper = marks.get(kind, _PAPER[kind])
            canvas.put(canvas.width - len(top) - 1, y, top, f"bold #111111 on {paper}", kind)
    top_row = len(PILES) + 1
    for y, sentence in enumerate(counters(view), top_row):
        canvas.put(x + 1, y, sentence.words(language), f"bold {plain}")
    lines = sorted(view.report.lines, key=lambda n: (cursor not in n.cells, n.state is State.TRUE))
    for y, line in enumerate(lines, top_row + 3):
        text = marked(line)
        if len(text) >= width:
            text = f"{text[:2]}{text[2:].replace(' ', '')}"
        canvas.put(x + 1, y, text, f"{_LINE_INKS[line.state]} on {_PANEL}", line.cells[0])


def _panel_width(canvas: Canvas) -> int:
    return min(max(canvas.width // 3, 24), 40)


def _pitch(view: View) -> int:
    longest = max(map(len, map(on_table, view.layout.values())), default=0)
    return min(max(longest, 3), _WIDEST_CARD) + 1


def _states(view: View) -> dict[Cell, str]:
    """The colour of each card that is in a true line, in a false one or in a full block."""
    report = view.report
    colours = {c: _TRUE for line in report.lines if line.state is State.TRUE for c in line.cells}
    wrong = (fault for fault in report.faults if fault.code in ("false_line", "side_by_side"))
    return colours | {cell: _WRONG for fault in wrong for cell in fault.cells}
