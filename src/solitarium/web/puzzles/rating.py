"""A player's puzzle rating, by Elo's formula. ``static/puzzles/rating.js`` is its twin."""

import math
from collections.abc import Iterable

START = 800
LOWEST = 400


def rating_after(results: Iterable[tuple[int, bool, bool]]) -> int:
    """Each result is the puzzle's rating, whether it was solved, and whether there was help."""
    rating = START
    for count, (puzzle, solved, helped) in enumerate(results):
        score = (0.5 if helped else 1) if solved else 0
        expected = 1 / (1 + 10 ** ((puzzle - rating) / 400))
        weight = max(32, 128 - 8 * count)
        rating = max(
            rating if solved else LOWEST, rating + math.floor(weight * (score - expected) + 0.5)
        )
    return rating
