from fractions import Fraction
from itertools import permutations

import pytest

from solitarium.games.roma.arithmetic import State, judge
from solitarium.solvers.roma.equalities import Effort, equalities

HALF = Fraction(1, 2)


def by_trying_every_order(numbers, operations):
    found = set()
    for first, *rest in set(permutations(numbers)):
        for signs in set(permutations((*operations, "="))):
            faces = (first, *(face for pair in zip(signs, rest, strict=True) for face in pair))
            if judge(faces).state is State.TRUE:
                found.add(faces)
    return found


@pytest.mark.parametrize(
    ("numbers", "operations"),
    [
        ((3, 4, 7), "-"),
        ((0, 0, 2, 2), "/*"),
        ((HALF, 2, 4, 1), "^*"),
        ((1, 2, 3, 4, 6), "+-/"),
        ((1, 2, 2, 3, 8), "^^*"),
        ((HALF, 2, 3, 6, 1), "//-"),
    ],
)
def test_every_true_arrangement_is_found_and_no_other(numbers, operations):
    found = set(equalities(numbers, tuple(operations), Effort(10**6)))
    assert found
    assert found == by_trying_every_order(numbers, operations)


def test_effort_is_the_same_whether_or_not_the_work_was_cached():
    efforts = Effort(10**6), Effort(10**6)
    for effort in efforts:
        list(equalities((101, 102, 103, 104, 1), ("+", "-", "*"), effort))
    assert efforts[0].left == efforts[1].left < 10**6
