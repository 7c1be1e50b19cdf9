"""A game of Spider, judged by the coach and by the solver."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from solitarium.core.arguments import require_type
from solitarium.core.session import History
from solitarium.games.spider.game import Spider
from solitarium.games.spider.moves import Move, read_move, split_moves
from solitarium.games.spider.rules import Table
from solitarium.solvers.advice import Review
from solitarium.solvers.reviews import LOOK_BACK_SECONDS, check_length, coach_fields, tables_along
from solitarium.solvers.spider import advisor
from solitarium.solvers.spider.budget import Budget
from solitarium.solvers.turning_point import find_turning_point


@dataclass(frozen=True, repr=False)
class GameReview(Review[Move]):
    """Steps count from 0, the start. The coach judges by what could be seen at the time.

    The solver sees every card. Of any step between its two, it is not sure.
    """

    played: tuple[str, ...]  #: the move made at each step, without those that were undone
    last_winnable: int | None
    moves: tuple[Move, ...]  #: a line that wins from there, if every card is known
    first_impossible: int | None
    positions: tuple[Table, ...]  #: at each step

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        """JSON data, with the fields of the site's two reviews."""
        moves = list(map(str, self.moves))
        return {
            "last_winnable": self.last_winnable,
            "moves": moves,
            "tables": tables_along(Spider(), self.positions[self.last_winnable or 0], moves),
            "first_impossible": self.first_impossible,
            **coach_fields(self, lambda reason: reason.words(language)),
        }

    def __repr__(self) -> str:
        return f"<GameReview of {len(self.played)} moves>"


def review(
    start: Table, moves: Iterable[Move | str] | str, *, seconds: float = LOOK_BACK_SECONDS
) -> GameReview:
    """What luck and choice did at each move, the costliest mistakes, and where the game was lost.

    ``moves`` may hold ``undo``, ``redo`` and ``restart``. ``seconds`` is the solver's time.
    """
    require_type(start, Table)
    Budget(seconds)
    actions = split_moves(moves) if isinstance(moves, str) else map(str, moves)
    history = History(Spider(), start, actions)
    check_length(Spider(), history.session.step.moves)
    played = tuple(move for move, _ in history.line())
    positions = (start, *(step.position for _, step in history.line()))
    advisor.warm_up()  # or loading would use up the solver's time
    turning = find_turning_point(advisor.outlook, positions, seconds)
    return GameReview(
        **vars(advisor.review(positions, played)),
        played=played,
        last_winnable=turning.last_winnable,
        moves=tuple(map(read_move, turning.moves)),
        first_impossible=turning.first_impossible,
        positions=positions,
    )
