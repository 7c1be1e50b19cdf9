import pytest

from solitarium.solvers.advice import Outcome, Solution
from solitarium.solvers.turning_point import TurningPoint, find_turning_point

OUTCOMES = {"w": Outcome.WINNABLE, "i": Outcome.IMPOSSIBLE, "?": Outcome.UNKNOWN}


def outlook(position, seconds):
    index, letter = position
    return Solution(OUTCOMES[letter], (f"from {index}",), 0)


@pytest.mark.parametrize(
    ("line", "last_winnable", "first_impossible"),
    [
        ("wwwwiiiiiii", 3, 4),
        ("www", 2, None),
        ("iii", None, 0),
        ("ww???", 1, None),
        ("ww???iiiii", 1, 5),
        ("?", None, None),
    ],
)
def test_only_what_is_known_is_claimed(line, last_winnable, first_impossible):
    moves = () if last_winnable is None else (f"from {last_winnable}",)
    found = find_turning_point(outlook, list(enumerate(line)), 600)
    assert found == TurningPoint(last_winnable, moves, first_impossible)


def test_a_hard_position_is_asked_again_with_more_time():
    asked = []

    def slow(position, seconds):
        asked.append(seconds)
        return outlook(position if seconds > asked[0] else (0, "?"), seconds)

    assert find_turning_point(slow, list(enumerate("wwi")), 600) == TurningPoint(1, ("from 1",), 2)
