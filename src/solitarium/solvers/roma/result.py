"""What came of a game that the solver or the bot played."""

from dataclasses import dataclass

from solitarium.games.roma.moves import Move


@dataclass(frozen=True)
class Result:
    """A game that was played. ``won`` and ``score`` are the rules' verdict on ``moves``."""

    won: bool
    score: int
    moves: tuple[Move, ...]
    seconds: float
