"""How many equalities a win takes: the rule sheet's ten, or fewer for a short game."""

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted

SHEET_GOAL = 10
SHORT_GOALS = (3, 5, 7)
GOALS = (*SHORT_GOALS, SHEET_GOAL)


def read_goal(source: object) -> int:
    """One of the goals. It may be in quotes, as a deal's other counts may."""
    for goal in GOALS:
        if isinstance(source, int | str) and str(source).strip() == str(goal):
            return goal
    raise UnreadableError(
        "unknown_goal",
        phrase(
            "There is no goal of {goal} equalities. The goals are: {goals}.",
            goal=quoted(source),
            goals=", ".join(map(str, GOALS)),
        ),
    )
