"""Spider by keys and mouse."""

from solitarium.core.words import Phrase, phrase
from solitarium.games.spider.moves import COLUMNS, DEAL, Move
from solitarium.games.spider.rules import View
from solitarium.terminal.board import Board, Key
from solitarium.terminal.canvas import HINTED, PICKED, Canvas
from solitarium.terminal.spider.picture import STOCK, Spot, paint_table
from solitarium.terminal.spider.plain import STUCK


class SpiderBoard(Board):
    KEYS = (
        *(Key(str(n % COLUMNS), f"column({n})") for n in range(1, COLUMNS + 1)),
        Key("d", "deal", phrase("Deal cards")),
        Key("left", "step(-1)"),
        Key("right", "step(1)"),
        Key("up", "take(1)"),
        Key("down", "take(-1)"),
        Key("enter,space", "choose"),
    )
    CONTROLS = (
        ("♠", phrase("Build runs from king down to ace in one suit. Eight of them win.")),
        ("1 … 9  0", phrase("Pick up a column's run, then choose where it goes. 0 is column 10.")),
        ("3 3", phrase("The same key twice sends the run to its best place.")),
        ("← → Enter", phrase("Choose a column with the arrows instead.")),
        ("↑ ↓", phrase("Take more or fewer cards of the run.")),
        ("d", phrase("Deal a card onto each column.")),
        (phrase("Mouse"), phrase("Drag a run, or click a card to send it to its best place.")),
    )
    PROMPT = phrase("Press a column's number, then another's. Or drag, or click a card.")

    _cursor: int | None = None
    _source: int | None = None
    _count: int | None = None  #: with none, the longest part of the run that fits

    @property
    def view(self) -> View:
        view: View = self.saved_game.session.position.view
        return view

    def paint(self, canvas: Canvas) -> None:
        marks = {}
        if self._source:
            marks[Spot(self._source, self._count or self._run(self._source))] = PICKED
            marks |= {Spot(m.target, 0): PICKED for m in self._moves(self._source, self._count)}
        elif self.hinted and not (move := self.hinted[0]).is_deal:
            marks = {Spot(move.source, move.count): HINTED, Spot(move.target, 0): HINTED}
        elif self.stages:
            marks = {Spot(column, 0): HINTED for column in self.stages[0].columns}
        paint_table(canvas, self.view, marks, self._cursor)
        session = self.saved_game.session
        counters = phrase(
            "Deals left: {deals} · Score: {score} · Moves: {moves}",
            deals=self.view.deals,
            score=session.position.score,
            moves=session.step.moves,
        )
        canvas.put(0, 1, counters.words(self.language).center(canvas.width))

    def remark(self) -> Phrase:
        if self._source:
            return phrase("Choose a column. ↑ and ↓ take more or fewer cards.")
        if self.view.is_stuck:
            return phrase("{stuck} Press u to undo, or n to start again.", stuck=STUCK)
        return self.PROMPT

    def put_down(self) -> None:
        self._source = self._count = None

    def clicked(self, target: Spot | str) -> None:
        if not isinstance(target, Spot):
            self.act(DEAL)
        elif self._source:
            self.action_column(target.column)
        elif target.cards:
            self._send(target.column, target.cards)

    def dragged(self, source: Spot | str, target: Spot | str) -> None:
        if source == STOCK:
            self.act(DEAL)
            return
        match source, target:
            case Spot(column, cards), Spot(other, _) if cards and column != other:
                self.act(Move(column, other, cards))

    def action_column(self, column: int) -> None:
        if self._cursor:
            self._cursor = column
        if self._source == column:
            self._send(column, self._count)
        elif self._source:
            self.act(Move(self._source, column, self._count))
        elif self._run(column):
            self._source = column
            self.tell()
        else:
            self.tell(phrase("Column {column} has no cards.", column=column))

    def action_deal(self) -> None:
        self.act(DEAL)

    def action_step(self, step: int) -> None:
        start = self._cursor or self._source
        self._cursor = (start - 1 + step) % COLUMNS + 1 if start else 1
        self.tell()

    def action_take(self, more: int) -> None:
        if self._source:
            run = self._run(self._source)
            self._count = min(max((self._count or run) + more, 1), run)
            self.tell()

    def action_choose(self) -> None:
        if column := self._cursor or self._source:
            self.action_column(column)
        else:
            self.action_step(0)

    def _run(self, column: int) -> int:
        return self.view.columns[column - 1].run

    def _moves(self, source: int, count: int | None) -> list[Move]:
        return [m for m in self.view.legal_moves if m.source == source and count in (None, m.count)]

    def _send(self, source: int, count: int | None) -> None:
        """Prefer the longest run of the same suit, then any card, then an empty column."""

        def merit(move: Move) -> tuple[int, bool, int]:
            target = self.view.columns[move.target - 1]
            suit = self.view.columns[source - 1].cards[-1].suit
            joins = target.run if target.cards and target.cards[-1].suit == suit else 0
            return joins, bool(target.cards), move.count or 0

        if moves := self._moves(source, count):
            self.act(max(moves, key=merit))
        else:
            self.put_down()
            self.tell(phrase("That has nowhere to go."))


BOARD = SpiderBoard
