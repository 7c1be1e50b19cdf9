"""The history of one game, whichever game it is: moves, undo, redo, restart and the end."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Generic, Self

from solitarium.core.errors import IllegalMoveError, UnreadableError
from solitarium.core.game import Game, Position
from solitarium.core.words import counted, phrase

MAX_ACTION_LENGTH = 1000

_TRAVEL = re.compile(r"(undo|redo)(?:\s+([1-9][0-9]{0,5}))?")


def tidy_action(action: str) -> str:
    """An action in lower case and with single spaces, if it is within the limit."""
    if len(action) > MAX_ACTION_LENGTH:
        raise UnreadableError(
            "action_too_long",
            phrase("An action has at most {limit} characters.", limit=MAX_ACTION_LENGTH),
        )
    return " ".join(action.lower().split())


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Step(Generic[Position]):
    """A position that was reached. Steps form a tree, with the deal at its root."""

    position: Position
    turn: int = 0  #: the turn that first reached it, which is its name
    parent: int | None = None  #: the step that undo goes back to
    depth: int = 0  #: how many undos lead back to the deal
    moves: int = 0  #: the player's count of moves from the deal to here


@dataclass(frozen=True)
class Session(Generic[Position]):
    """A game as it stands after ``turn`` actions.

    It holds the current step only, and asks ``recall`` for others by their turn. So a stored game
    need not be loaded whole, and action 2,000 costs what action 20 does.
    """

    game: Game[Position]
    step: Step[Position]
    recall: Callable[[int], Step[Position]]
    parent_of: Callable[[int], int]  #: a step's parent, with no need for its position
    turn: int = 0
    status: Status = Status.PLAYING
    assisted: bool = False
    started: bool = False  #: whether a move was ever made, even one since undone
    undone: tuple[int, ...] = ()  #: the steps that redo can return to, the nearest last

    @property
    def position(self) -> Position:
        return self.step.position

    def act(self, action: str) -> tuple[Self, str]:
        """The session after an action, and that action in full notation.

        An action is a move, ``undo``, ``redo``, ``restart`` or ``resign``. ``undo 3`` and
        ``redo 3`` go three steps in one turn.
        """
        action = tidy_action(action)
        if self.status is not Status.PLAYING:
            raise IllegalMoveError("game_over", phrase("This game is over."))
        if travel := _TRAVEL.fullmatch(action):
            count = int(travel[2] or 1)
            after = self._undo(count) if travel[1] == "undo" else self._redo(count)
        elif action == "restart":
            after = replace(self, step=self.recall(0), undone=(), assisted=True)
        elif action == "resign":
            after = replace(self, status=Status.LOST if self.started else Status.SKIPPED)
        else:
            return self._move(action)
        return replace(after, turn=self.turn + 1), action

    def _move(self, move: str) -> tuple[Self, str]:
        played = self.game.play(self.position, move)
        step = Step(
            played.position,
            turn=self.turn + 1,
            parent=self.step.turn,
            depth=self.step.depth + 1,
            moves=self.step.moves + played.cost,
        )
        status = Status.WON if self.game.is_won(step.position) else Status.PLAYING
        after = replace(self, step=step, turn=step.turn, status=status, started=True, undone=())
        return after, played.move

    def _undo(self, count: int) -> Self:
        if count > self.step.depth:
            raise IllegalMoveError(
                "nothing_to_undo",
                counted(
                    "There is no move to undo.",
                    "There are fewer than {count} moves to undo.",
                    count,
                ),
            )
        turn, undone = self.step.turn, list(self.undone)
        for _ in range(count):
            undone.append(turn)
            turn = self.parent_of(turn)
        return replace(self, step=self.recall(turn), undone=tuple(undone), assisted=True)

    def _redo(self, count: int) -> Self:
        if count > len(self.undone):
            raise IllegalMoveError(
                "nothing_to_redo",
                counted(
                    "There is no move to redo.",
                    "There are fewer than {count} moves to redo.",
                    count,
                ),
            )
        return replace(self, step=self.recall(self.undone[-count]), undone=self.undone[:-count])


class History(Generic[Position]):
    """A whole game kept in memory: its deal, its log of actions and every step they reached."""

    def __init__(self, game: Game[Position], deal: Position, actions: Iterable[str] = ()) -> None:
        self.actions: list[str] = []
        self._steps = {0: Step(deal)}
        self.session = Session(
            game,
            self._steps[0],
            self._steps.__getitem__,
            lambda turn: self._steps[turn].parent or 0,
        )
        for action in actions:
            self.act(action)

    def act(self, action: str) -> Session[Position]:
        """Take an action. If it is refused, nothing changes."""
        self.session, logged = self.session.act(action)
        self.actions.append(logged)
        self._steps[self.session.step.turn] = self.session.step
        return self.session

    def line(self) -> list[tuple[str, Step[Position]]]:
        """The moves from the deal to the current position, each with the step that it reached."""
        line = []
        step = self.session.step
        while step.parent is not None:
            line.append((self.actions[step.turn - 1], step))
            step = self._steps[step.parent]
        return line[::-1]
