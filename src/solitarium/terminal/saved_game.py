"""The game being played in the terminal. Every action is saved, so that it can be resumed."""

import json
import os
import random
from contextlib import suppress
from pathlib import Path
from typing import Generic

from solitarium.core.game import Game, Position
from solitarium.core.session import History, Session, Status
from solitarium.core.words import Phrase, phrase
from solitarium.solvers.advice import Hint, advisor_for, noted, rest_of

#: Of the saved file. Every later release must go on reading this one.
VERSION = 1


class SavedGame(Generic[Position]):
    """The last game left in the data folder, until another is started."""

    history: History[Position]

    def __init__(self, game: Game[Position], folder: Path) -> None:
        self.game = game
        self.level = game.default_level
        self.number: int | None = None
        self.goal = game.goals[-1] if game.goals else None
        self.resumable = False
        self._warning: Phrase | None = None
        self._can_save = True
        self._last_hint = ""
        self._path = folder / "terminal" / f"{game.name}.json"
        try:
            self._load()
        except OSError:
            pass  # there is no saved game; if the folder is at fault, saving will say so
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self._set_aside()

    @property
    def session(self) -> Session[Position]:
        return self.history.session

    @property
    def title(self) -> str | Phrase:
        """The game, its level and its number."""
        level = self.game.levels.get(self.level, str(self.level))
        if self.number is None:
            return self.game.title
        return phrase(
            "{game} · {level} · deal {number}",
            game=self.game.title,
            level=level,
            number=self.number,
        )

    def deal(self, level: int, number: int | None = None, goal: int | None = None) -> None:
        """Start the deal with that number, or a random one. The goal stays, unless one is given."""
        number = any_number() if number is None else number
        rules = self.game.with_goal(self.goal if goal is None else goal)
        self.start(rules.deal(level, number), level, number)

    def start(self, position: Position, level: int, number: int | None) -> None:
        """Start a game from any position."""
        self.history, self.level, self.number = History(self.game, position), level, number
        self._take_goal(self.game.pack(position))
        self._save()

    def act(self, action: str) -> None:
        """Take an action and save it. If it is refused, nothing changes."""
        self.history.act(action)
        self._save()

    def hint(self, position: Position) -> Hint[object]:
        """Advice for a position of this game."""
        begun = rest_of(self.game, self._last_hint, position)
        hint = advisor_for(self.game.name).hint(self.game.view(position), begun)
        self._last_hint = noted(self.game, position, hint)
        return hint

    def take_warning(self) -> Phrase | None:
        """What went wrong with the saved game, if the player has yet to be told."""
        warning, self._warning = self._warning, None
        return warning

    def _take_goal(self, deal: str) -> None:
        if self.game.goals:
            self.goal = self.game.short_goal(deal) or self.game.goals[-1]

    def _load(self) -> None:
        saved = json.loads(self._path.read_bytes())
        if saved["version"] != VERSION:
            raise ValueError(saved["version"])
        deal = self.game.unpack(saved["deal"])
        self.history = History(self.game, deal, saved["actions"])
        self.game.view(self.session.position).to_dict()  # a damaged deal fails now, not in play
        self.number = None if saved["number"] is None else int(saved["number"])
        self._take_goal(saved["deal"])
        if saved["level"] in self.game.levels:
            self.level = saved["level"]
        self.resumable = self.session.status is Status.PLAYING

    def _set_aside(self) -> None:
        aside = self._path.with_suffix(f".{any_number()}.unread")
        with suppress(OSError):
            self._path.replace(aside)
        self._warning = phrase(
            "The saved game could not be read. It has been kept as {file}.", file=aside
        )

    def _save(self) -> None:
        saved = {
            "version": VERSION,
            "level": self.level,
            "number": self.number,
            "deal": self.game.pack(self.session.recall(0).position),
            "actions": self.history.actions,
        }
        draft = self._path.with_suffix(f".{os.getpid()}.draft")
        try:
            draft.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("w", encoding="ascii") as file:
                file.write(json.dumps(saved))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            if self._can_save:
                self._warning = phrase("The game cannot be saved: {cause}.", cause=error.strerror)
            self._can_save = False
        else:
            self._can_save = True


def any_number() -> int:
    """A random deal number that is short enough to pass on."""
    return random.SystemRandom().randrange(1, 10**9)


def standing(status: Status, score: int) -> Phrase:
    """How a game stands, in words."""
    if status is Status.PLAYING:
        return phrase("Still playing. Score: {score}.", score=score)
    if status is Status.WON:
        return phrase("Won. Score: {score}.", score=score)
    if status is Status.SKIPPED:
        return phrase("Skipped: no move was made.")
    return phrase("Lost. Score: {score}.", score=score)
