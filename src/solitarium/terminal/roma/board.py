"""Roma by keys and mouse."""

from textual import events

from solitarium.core.words import Phrase, phrase
from solitarium.games.roma.cards import Kind
from solitarium.games.roma.layout import Cell, is_on_grid
from solitarium.games.roma.moves import FINISH, Move, Verb
from solitarium.games.roma.rules import View
from solitarium.terminal.board import Board, Key
from solitarium.terminal.canvas import HINTED, PICKED, Canvas
from solitarium.terminal.roma.picture import cells_that_fit, paint_grid, paint_panel

_HEADINGS = ((0, 1), (1, 0), (0, -1), (-1, 0))


class RomaBoard(Board):
    KEYS = (
        *(Key(str(key), f"lay('{kind}')") for key, kind in enumerate(Kind, 1)),
        Key("equals_sign", "lay('equals')"),
        Key("left", "step(0, -1)"),
        Key("right", "step(0, 1)"),
        Key("up", "step(-1, 0)"),
        Key("down", "step(1, 0)"),
        Key("enter,space", "choose"),
        Key("v", "value"),
        Key("f", "finish", phrase("Finish")),
    )
    CONTROLS = (
        ("=", phrase("Reach the goal with one crossword of true equalities, none side by side.")),
        ("← ↑ → ↓", phrase("Choose a cell.")),
        ("1  2  3", phrase("Lay a number, an operation or an equals sign there. That is free.")),
        ("Enter", phrase("Pick up a card, then move it or swap it. That costs one of 40 moves.")),
        ("v", phrase("Change the value of a multi-value card, marked m. That is free.")),
        ("f", phrase("Finish, or see what is still wrong.")),
        (phrase("Mouse"), phrase("Drag a card to a cell, or click one and then the other.")),
    )
    PROMPT = phrase("Choose a cell with the arrows, and lay a card on it with 1, 2 or 3.")

    _cursor = Cell(0, 0)
    _heading = _HEADINGS[0]
    _corner = Cell(-1, -1)
    _picked: Cell | Kind | None = None
    _laid: Cell | None = None  #: the card that the cursor has just gone on from
    _followed: object = None  #: the last hinted move that the cursor went to

    @property
    def view(self) -> View:
        view: View = self.saved_game.session.position.view
        return view

    def on_mount(self) -> None:
        if self.view.layout:
            top, left = map(min, zip(*self.view.layout, strict=True))
            self._corner, self._cursor = Cell(top - 1, left - 1), next(iter(self.view.layout))

    def paint(self, canvas: Canvas) -> None:
        marks: dict[object, str] = {self._picked: PICKED}
        if self.hinted:
            move = self.hinted[0]
            # The verb that lays a card is equal to its kind, and so marks its pile.
            marks |= dict.fromkeys((move.verb, *move.cells), HINTED)
            if move.cells and move is not self._followed:
                self._followed, self._cursor, self._laid = move, move.cells[-1], None
        room = cells_that_fit(canvas, self.view)
        self._corner = Cell(*map(_keeping_in_view, self._corner, self._cursor, room))
        paint_grid(canvas, self.view, self._corner, self._cursor, marks)
        paint_panel(canvas, self.view, self._in_question, marks, self.language)

    def remark(self) -> Phrase:
        view, cell = self.view, self._in_question
        if isinstance(self._picked, Cell):
            return phrase("Choose an empty cell, or a card to swap with. That costs one move.")
        if self._picked:
            return phrase("Choose an empty cell for it. That is free.")
        if view.report.valid:
            return phrase("This table wins. Press f to finish, or go on for more points.")
        if cell in view.offers:
            return phrase("As {value}, this card fits. Press v.", value=str(view.offers[cell]))
        for fault in view.report.faults:
            if cell in fault.cells and fault.code in ("false_line", "side_by_side"):
                return fault.detail
        if (card := view.layout.get(cell)) and card.choices:
            return phrase("This card offers {values}. Press v to change it.", values=str(card))
        return self.PROMPT

    def put_down(self) -> None:
        self._picked = None

    def clicked(self, target: Cell | Kind) -> None:
        if isinstance(target, Kind):
            self._picked = None if self._picked == target else target
            self.tell()
        else:
            self._cursor, self._laid = target, None
            self.action_choose()

    def dragged(self, source: Cell | Kind, target: Cell | Kind) -> None:
        if isinstance(target, Cell) and (isinstance(source, Kind) or source in self.view.layout):
            self._picked = source
            self.clicked(target)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_step(*((0, 1) if event.shift else (1, 0)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_step(*((0, -1) if event.shift else (-1, 0)))

    def action_step(self, down: int, across: int) -> None:
        if is_on_grid(cell := Cell(self._cursor.row + down, self._cursor.column + across)):
            self._cursor, self._laid = cell, None
            self.tell()

    def action_lay(self, kind: str) -> None:
        cell, was_empty = self._cursor, self._cursor not in self.view.layout
        self.act(Move(Verb(kind), (cell,)))
        if was_empty and cell in self.view.layout:
            self._laid = cell
            self._go_onward()

    def action_choose(self) -> None:
        picked, cell, layout = self._picked, self._cursor, self.view.layout
        if isinstance(picked, Kind):
            self.action_lay(picked)
        elif picked is None:
            self._picked = cell if cell in layout else None
            self.tell()
        elif picked != cell:
            self.act(Move(Verb.SWAP if cell in layout else Verb.MOVE, (picked, cell)))
        elif layout[cell].choices:
            self.action_value()
        else:
            self.put_down()
            self.tell()

    def action_value(self) -> None:
        cell = self._in_question
        card = self.view.layout.get(cell)
        if not (card and card.choices):
            self.tell(phrase("Only a multi-value card, marked m, can change its value."))
            return
        following = card.choices[(card.choices.index(card.value) + 1) % len(card.choices)]
        self.act(Move(Verb.VALUE, (cell,), self.view.offers.get(cell, following)))

    def action_finish(self) -> None:
        self.act(FINISH)

    @property
    def _in_question(self) -> Cell:
        """The card under the cursor, or else the one that it has just gone on from."""
        return self._cursor if self._cursor in self.view.layout else self._laid or self._cursor

    def _go_onward(self) -> None:
        """To the next empty cell of the line, away from the card that the new one touches."""
        layout, (row, column) = self.view.layout, self._cursor
        headings = (self._heading, *_HEADINGS)
        touching = (step for step in headings if (row - step[0], column - step[1]) in layout)
        self._heading = down, across = next(touching, _HEADINGS[0])
        while (row, column) in layout:
            row, column = row + down, column + across
        if is_on_grid(cell := Cell(row, column)):
            self._cursor = cell


def _keeping_in_view(first: int, cursor: int, room: int) -> int:
    """The first row or column to show, so that the cursor has a cell on either side."""
    margin = int(room > 2)
    return max(min(first, cursor - margin), cursor + margin - room + 1)


BOARD = RomaBoard
