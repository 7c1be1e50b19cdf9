"""The full screen around any game's board: title, notice, footer, history and hints."""

import importlib
import threading
from dataclasses import dataclass
from typing import Any, ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.widgets import Footer, Static

from solitarium.core.session import Session, Status
from solitarium.core.words import Phrase, phrase
from solitarium.solvers.advice import Hint
from solitarium.terminal.board import Board, Key
from solitarium.terminal.dialogs import Choose, Help
from solitarium.terminal.saved_game import SavedGame, standing

_KEYS = (
    Key("u", "act('undo')", phrase("Undo")),
    Key("r", "act('redo')", phrase("Redo")),
    Key("h", "hint", phrase("Hint")),
    Key("n", "new", phrase("New")),
    Key("question_mark", "help", phrase("Help")),
    Key("q", "quit", phrase("Quit")),
    Key("ctrl+z,backspace", "act('undo')"),
    Key("ctrl+y", "act('redo')"),
    Key("escape", "put_down"),
)
_CONTROLS = (
    ("Esc", phrase("Put back what you picked up.")),
    ("u  r", phrase("Take a move back, or make it again.")),
    ("h", phrase("Ask for a hint. Press it again to see each move, and to make it.")),
    ("n", phrase("Start a new game, or restart this one.")),
    ("q", phrase("Quit. The game is saved, and goes on next time.")),
)


class TableApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    # Only a binding of the class displaces Textual's own, which asks for Ctrl-Q in English.
    BINDINGS: ClassVar = [Binding("ctrl+c", "quit", show=False, priority=True)]
    CSS = """
    #title { height: 1; padding: 0 1; background: #0c3826; color: #e8f3ec; text-style: bold; }
    #notice { height: 2; padding: 0 1; background: #0c3826; color: #ffe9a8; }
    #notice.long { height: auto; max-height: 7; }
    #notice.won { background: #ffd75e; color: #1a1a1a; text-style: bold; }
    Board { height: 1fr; }
    """

    @dataclass
    class Advised(Message):
        """The advisor's answer, and the game as it stood when it was asked."""

        hint: Hint[object]
        asked: Session[Any]

    def __init__(self, saved_game: SavedGame[Any], language: str) -> None:
        super().__init__()
        self.saved_game, self.language = saved_game, language
        module = importlib.import_module(f"{__package__}.{saved_game.game.name}.board")
        self.board: Board = module.BOARD(saved_game, language)
        self._plain = importlib.import_module(f"{__package__}.{saved_game.game.name}.plain")
        self._title = Static(id="title", markup=False)
        self._notice = Static(id="notice", markup=False)
        self._asking: threading.Thread | None = None
        own = (key._replace(action=f"board({key.action!r})") for key in self.board.KEYS)
        for keys, action, label in (*own, *_KEYS):
            self.bind(keys, action, description=self._words(label or ""), show=bool(label))

    def compose(self) -> ComposeResult:
        yield from (self._title, self.board, self._notice, Footer(compact=True))

    def on_mount(self) -> None:
        self._show()

    def on_board_changed(self, message: Board.Changed) -> None:
        self._show(message.notice)

    def on_table_app_advised(self, message: Advised) -> None:
        self._asking = None
        if message.asked is self.saved_game.session:
            self.board.show_stages(message.hint.stages)
            self._show(None if message.hint.moves else message.hint.reason)

    async def action_board(self, action: str) -> None:
        await self.run_action(action, self.board)

    def action_act(self, action: str) -> None:
        self.board.act(action)

    def action_put_down(self) -> None:
        self.board.put_down()
        self.board.show_stages(())
        self._show()

    def action_hint(self) -> None:
        if self.board.hinted:
            self.board.act(self.board.hinted[0])
        elif self.board.stages:
            self.board.shows_moves = True
            self._show()
        elif self.saved_game.session.status is Status.PLAYING and not self._asking:
            self.board.put_down()
            self._show(phrase("Thinking…"))
            # Not one of Textual's workers, which quitting would wait for: a first hint compiles.
            self._asking = threading.Thread(
                target=self._ask, args=(self.saved_game.session,), daemon=True
            )
            self._asking.start()

    def action_help(self) -> None:
        rows = (*self.board.CONTROLS, *_CONTROLS)
        self.push_screen(Help((self._words(keys), self._words(what)) for keys, what in rows))

    def action_new(self) -> None:
        levels, session = self.saved_game.game.levels, self.saved_game.session
        answers: dict[Any, Phrase] = dict(levels)
        question = phrase("Choose the level of the new game.")
        if session.started and session.status is Status.PLAYING:
            question = phrase("A new game gives this one up. Choose its level.")
            answers["restart"] = phrase("Restart this deal")
        answers[None] = phrase("Back to the table")
        named = {answer: self._words(name) for answer, name in answers.items()}
        first = list(answers).index(self.saved_game.level)
        self.push_screen(Choose(self._words(question), named, first), self._start)

    def _start(self, answer: int | str | None) -> None:
        if isinstance(answer, int):
            self.saved_game.deal(answer)
            self.action_put_down()
        elif answer:
            self.board.act(answer)

    def _ask(self, session: Session[Any]) -> None:
        hint = self.saved_game.hint(session.position)
        self.post_message(self.Advised(hint, session))

    def _show(self, notice: Phrase | None = None) -> None:
        session = self.saved_game.session
        text = self._words(self.saved_game.take_warning() or notice or self._remark())
        self._title.update(self._words(self.saved_game.title))
        self._notice.update(text)
        self._notice.set_class(session.status is Status.WON, "won")
        self._notice.set_class(len(text) > 1.7 * self.size.width, "long")
        self.board.refresh()

    def _remark(self) -> Phrase:
        session = self.saved_game.session
        if session.status is not Status.PLAYING:
            result = standing(session.status, session.game.score(session.position))
            return phrase("{result} Press n for a new game.", result=result)
        if self.board.hinted:
            return phrase(
                "{reason} Press h again to play {move}.",
                reason=self.board.stages[0].reason,
                move=self._plain.typed(self.board.hinted[0]),
            )
        if self.board.stages:
            reason = self.board.stages[0].reason
            return phrase("{reason} Press h again to see how.", reason=reason)
        return self.board.remark()

    def _words(self, text: Phrase | str) -> str:
        return text if isinstance(text, str) else text.words(self.language)
