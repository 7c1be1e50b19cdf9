"""Deals that the solver has won, graded by how many of twelve quick searches win them.

Each is one narrow beam search with slightly changed weights. ``python -m tools.grade_deals``
makes the table.
"""

import json
from functools import cache
from importlib.resources import files

from solitarium.core.errors import UnreadableError
from solitarium.core.game import check_level
from solitarium.core.shuffling import Draw
from solitarium.core.words import phrase, quoted
from solitarium.games.spider.cards import LEVEL_SUITS

QUICK_SEARCHES = 12
#: How many of them win a deal of each grade.
GRADES = {"easy": range(9, QUICK_SEARCHES + 1), "medium": range(5, 9), "hard": range(5)}

#: For each level, a character for each deal from 1 up: the wins in hexadecimal, or ``UNSOLVED``.
TABLE = files(__package__) / "winnable.json"
UNSOLVED = "?"


def draw_number(level: int, grade: str | None, draw: Draw) -> int:
    """The number of a deal known to be winnable: ``easy``, ``medium``, ``hard`` or of any grade."""
    check_level(level, LEVEL_SUITS)
    if grade not in (None, *GRADES):
        raise UnreadableError(
            "unknown_grade",
            phrase(
                "There is no grade {grade}. The grades are: {grades}.",
                grade=quoted(grade),
                grades=", ".join(GRADES),
            ),
        )
    numbers = graded_deals(level, grade)
    return numbers[draw(len(numbers))]


@cache
def graded_deals(level: int, grade: str | None) -> tuple[int, ...]:
    """All the table's deals of that grade."""
    marks = "".join(json.loads(TABLE.read_bytes())[str(level)])
    return tuple(
        number
        for number, mark in enumerate(marks, 1)
        if mark != UNSOLVED and (grade is None or int(mark, 16) in GRADES[grade])
    )


@cache
def grade_letters(level: int) -> str:
    """For each deal from 1 up, the first letter of its grade, or ``UNSOLVED``."""
    letters = {number: grade[0] for grade in GRADES for number in graded_deals(level, grade)}
    return "".join(letters.get(number, UNSOLVED) for number in range(1, max(letters) + 1))
