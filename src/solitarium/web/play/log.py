"""Reading a stored game's log of actions, only as far as each question needs."""

from collections.abc import Iterator, Sequence
from typing import Any

from solitarium.core.session import Session, Status, Step
from solitarium.core.words import phrase
from solitarium.web.http.refusals import NotFoundError
from solitarium.web.play.models import Action, StoredGame
from solitarium.web.priority import give_way

_ROWS_AT_ONCE = 100
_PARENTS_AT_ONCE = 1500


def no_such_game() -> NotFoundError:
    return NotFoundError("unknown_game_id", phrase("You have no such game."))


class Log:
    """A game's steps, each named by the turn that reached it. The deal is 0.

    A step is missing if the game has been deleted, or restored from a backup, since it was read.
    """

    def __init__(self, stored: StoredGame) -> None:
        self.stored = stored
        self._steps: dict[int, Step[Any]] = {}
        self._parents: dict[int, int] = {}

    def session(self) -> Session[Any]:
        """The game as it stands."""
        stored = self.stored
        step = Step(
            stored.read_position(), stored.step_turn, stored.parent, stored.depth, stored.moves
        )
        return Session(
            stored.rules,
            self.remember(step),
            self.recall,
            self.parent_of,
            stored.turn,
            Status(stored.status),
            stored.assisted,
            stored.started,
            tuple(stored.undone),
        )

    def remember(self, step: Step[Any]) -> Step[Any]:
        """Know a step that may not be stored yet."""
        self._steps[step.turn], self._parents[step.turn] = step, step.parent or 0
        return step

    def recall(self, turn: int) -> Step[Any]:
        if turn in self._steps:
            return self._steps[turn]
        stored = self.stored
        if turn == 0:
            return self.remember(Step(stored.rules.unpack(stored.deal)))
        try:
            row = stored.actions.get(turn=turn)
        except Action.DoesNotExist:
            raise no_such_game() from None
        position = stored.rules.unpack(row.position, stored.deal)
        return self.remember(Step(position, turn, row.parent, row.depth, row.moves))

    def parent_of(self, turn: int) -> int:
        """Each query reads further back than the last, so a long undo takes few."""
        if turn not in self._parents:
            give_way()
            first = turn - min(8 * max(len(self._parents), 4), _PARENTS_AT_ONCE)
            rows = self.stored.actions.filter(turn__range=(first, turn))
            self._parents.update(
                (at, parent or 0) for at, parent in rows.values_list("turn", "parent")
            )
            if turn not in self._parents:
                raise no_such_game()
        return self._parents[turn]

    def line(self, *, with_undone: bool = False) -> list[int]:
        """The steps from the deal to the current one, and perhaps those that redo could reach."""
        turns = [self.stored.step_turn]
        while turns[-1]:
            turns.append(self.parent_of(turns[-1]))
        return [*reversed(turns), *reversed(self.stored.undone if with_undone else ())]

    def rows(self, turns: Sequence[int]) -> Iterator[tuple[str, str, int]]:
        """For each of a line's steps: its move, its packed position and its count of moves."""
        if turns and turns[0] == 0:
            yield "", self.stored.deal, 0
        for at in range(0, len(turns), _ROWS_AT_ONCE):
            give_way()
            found = self.stored.actions.filter(turn__in=turns[at : at + _ROWS_AT_ONCE])
            yield from found.order_by("turn").values_list("action", "position", "moves")
