"""Playing without a screen: a move is typed on each line, and the table is printed after it."""

import importlib
from collections.abc import Callable, Iterable
from typing import Any

from solitarium.core.errors import SolitariumError
from solitarium.core.records import on_line
from solitarium.core.session import Status, tidy_action
from solitarium.core.words import Phrase, phrase
from solitarium.terminal.saved_game import SavedGame, standing

_Output = Callable[[Phrase | str], None]

#: What Spanish and Italian players may type in place of each word.
_OTHER_WORDS = {
    "deal": "repartir distribuire distribuisci",
    "undo": "deshacer indietro annulla",
    "redo": "rehacer avanti ripeti",
    "restart": "reiniciar ricomincia",
    "resign": "abandonar abbandona",
    "new": "nueva nuova",
    "hint": "pista suggerimento",
    "help": "ayuda aiuto ?",
    "quit": "salir esci exit q",
}
_IN_ENGLISH = {other: word for word, others in _OTHER_WORDS.items() for other in others.split()}
_COMMANDS = phrase("You can also type: undo, redo, restart, resign, new, hint, help, quit.")


def play_by_lines(
    saved_game: SavedGame[Any], lines: Iterable[str], language: str, say: _Output, note: _Output
) -> None:
    """Obey each line. Tables go to ``say``, and refusals to ``note``."""
    game = saved_game.game
    plain = importlib.import_module(f"{__package__}.{game.name}.plain")

    def show() -> None:
        if warning := saved_game.take_warning():
            note(warning)
        session = saved_game.session
        say(f"\n{plain.describe(game.view(session.position), language)}")
        say(standing(session.status, game.score(session.position)))

    for text in (saved_game.title, plain.HOW_TO_TYPE, _COMMANDS):
        say(text)
    show()
    for number, line in enumerate(lines, 1):
        try:
            first, *rest = tidy_action(line.partition("#")[0]).split(" ")
            match " ".join((_IN_ENGLISH.get(first, first), *rest)):
                case "":
                    pass
                case "quit":
                    return
                case "help":
                    say(plain.HOW_TO_TYPE)
                    say(_COMMANDS)
                case "hint":
                    _give_hint(saved_game, say, lambda move: plain.typed(move).words(language))
                case "new":
                    saved_game.deal(saved_game.level)
                    say(saved_game.title)
                    show()
                case action:
                    saved_game.act(action)
                    show()
        except SolitariumError as error:
            note(on_line(error, number).reason)


def _give_hint(saved_game: SavedGame[Any], say: _Output, typed: Callable[[object], str]) -> None:
    if saved_game.session.status is not Status.PLAYING:
        say(phrase("This game is over."))
        return
    hint = saved_game.hint(saved_game.session.position)
    if hint.stages:
        say(phrase("Hint: {moves}", moves="; ".join(map(typed, hint.stages[0].moves))))
    say(hint.stages[0].reason if hint.stages else hint.reason)
