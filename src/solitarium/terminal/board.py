"""What the full-screen tables of all games share: drawing, the mouse and talking to the app."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from solitarium.core.errors import SolitariumError
from solitarium.core.words import Phrase
from solitarium.solvers.advice import Stage
from solitarium.terminal.canvas import Canvas
from solitarium.terminal.saved_game import SavedGame


class Key(NamedTuple):
    """Keys by Textual's names, and their action. With a ``label``, they are in the footer."""

    keys: str
    action: str
    label: Phrase | None = None


class Board(Widget):
    """A game's table. It is drawn from the player's view alone."""

    KEYS: ClassVar[Sequence[Key]]
    CONTROLS: ClassVar[Sequence[tuple[str | Phrase, Phrase]]]  #: each control, and what it does
    PROMPT: ClassVar[Phrase]
    ALLOW_SELECT = False

    @dataclass
    class Changed(Message):
        """There may be something new to show, and something to tell the player."""

        notice: Phrase | None = None

    def __init__(self, saved_game: SavedGame[Any], language: str) -> None:
        super().__init__()
        self.saved_game, self.language = saved_game, language
        #: What is left of the last hint. The first stage has lost the moves that were made.
        self.stages: Sequence[Stage[Any]] = ()
        #: Whether that stage's moves are shown, or only where to look for them.
        self.shows_moves = False
        self._canvas = Canvas(0, 0)
        self._held: object = None

    @property
    def hinted(self) -> Sequence[Any]:
        """The hinted moves to mark on the table."""
        return self.stages[0].moves if self.stages and self.shows_moves else ()

    def show_stages(self, stages: Sequence[Stage[Any]]) -> None:
        self.stages, self.shows_moves = stages, bool(stages) and not stages[0].columns

    def paint(self, canvas: Canvas) -> None:
        """Draw the table, with a target on whatever can be clicked."""
        raise NotImplementedError

    def clicked(self, target: Any) -> None:
        raise NotImplementedError

    def dragged(self, source: Any, target: Any) -> None:
        raise NotImplementedError

    def put_down(self) -> None:
        """Let go of whatever has been picked up."""
        raise NotImplementedError

    def remark(self) -> Phrase:
        """What to say when there is no notice."""
        return self.PROMPT

    def act(self, action: object) -> None:
        """Take an action, or tell the player why not."""
        self.put_down()
        try:
            self.saved_game.act(str(action))
        except SolitariumError as error:
            self.tell(error.reason)
            return
        self._follow_hint(self.saved_game.history.actions[-1])
        self.tell()

    def _follow_hint(self, action: str) -> None:
        if not self.stages or action != str(self.stages[0].moves[0]):
            self.show_stages(())
        elif rest := self.stages[0].moves[1:]:
            self.stages = (replace(self.stages[0], moves=rest), *self.stages[1:])
        else:
            self.show_stages(self.stages[1:])

    def tell(self, notice: Phrase | None = None) -> None:
        self.post_message(self.Changed(notice))

    def render(self) -> Text:
        self._canvas = Canvas(*self.size)
        self.paint(self._canvas)
        return self._canvas.text()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._held = self._canvas.target_at(event.x, event.y)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        source, target, self._held = self._held, self._canvas.target_at(event.x, event.y), None
        if source is None or target is None:
            return
        if source == target:
            self.clicked(target)
        else:
            self.dragged(source, target)
