"""A game's two reviews as JSON data, the same on the site, in the library and in commands."""

from collections.abc import Callable, Sequence
from typing import Any

from solitarium.core.errors import UnreadableError
from solitarium.core.game import Game, Position
from solitarium.core.words import Phrase, phrase
from solitarium.solvers.advice import Review

#: The solver's time to find where a game could last be won.
LOOK_BACK_SECONDS = 4.0


def check_length(game: Game[Any], moves: int) -> None:
    """Refuse a game that is too long for the coach to review."""
    if moves > game.steps_at_once:
        reason = phrase(
            "The coach reviews games of at most {limit} moves.", limit=game.steps_at_once
        )
        raise UnreadableError("too_long_to_review", reason)


def tables_along(
    game: Game[Position], start: Position, moves: Sequence[str]
) -> list[dict[str, Any]]:
    """What the player would see after each move of a line."""
    positions = [start]
    for move in moves:
        positions.append(game.play(positions[-1], move).position)
    show = game.show_line(positions.__getitem__, len(positions))
    return [show(at, position) for at, position in enumerate(positions) if at]


def coach_fields(review: Review[object], say: Callable[[Phrase], str]) -> dict[str, Any]:
    """The coach's review, with its reasons in the words that ``say`` chooses."""
    return {
        "estimates": list(review.estimates),
        "calibrated": review.calibrated,
        "luck": list(review.luck),
        "choice": list(review.choice),
        "mistakes": [
            {
                "step": mistake.index,
                "cost": mistake.cost,
                "moves": list(map(str, mistake.better.moves)),
                "reason": say(mistake.better.reason),
            }
            for mistake in review.mistakes
        ],
    }
