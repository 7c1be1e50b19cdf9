from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solitarium.games.roma.arithmetic import Cause, State, evaluate, judge, shown
from solitarium.games.roma.cards import MAX_DIGITS, read_card

seeded = settings(derandomize=True, deadline=None, max_examples=200)
numbers = st.integers(0, 12) | st.fractions(0, 5, max_denominator=6)
steps = st.lists(st.tuples(st.sampled_from("+-*/^"), numbers), max_size=6)
sides = st.builds(lambda first, rest: (first, *(x for step in rest for x in step)), numbers, steps)


def faces(text):
    return tuple(read_card(name).value for name in text.split())


def by_descent(side):
    """A second evaluator, which splits at the last of the weakest operations."""
    for weakest in ("+-", "*/", "^"):
        places = [at for at in range(1, len(side), 2) if side[at] in weakest]
        if places:
            at = places[-1]
            left, right = by_descent(side[:at]), by_descent(side[at + 1 :])
            if side[at] == "^":
                if len(places) > 1 or right not in range(11):
                    raise ArithmeticError
                return left**right
            if side[at] == "/":
                return left / right
            return {"+": left + right, "-": left - right, "*": left * right}[side[at]]
    return Fraction(side[0])


@pytest.mark.parametrize(
    "line",
    [
        "5 - 2 + 1 = 4",
        "12 / 6 / 2 = 1",
        "8 / 3 * 3 = 8",
        "1/10 + 2/10 = 3/10",
        "0 / 1 = 0",
        "2 + 3 * 2 ^ 2 = 14",
        "1 - 5 = 2 - 6",
        "1 - 2 ^ 2 + 4 = 1",
        "7 = 3 + 4",
        "2 ^ 10 = 1024",
        "0 ^ 0 = 1",
        "3/2 ^ 2 = 9/4",
        "2 ^ 2 * 3 ^ 2 = 36",
    ],
)
def test_true(line):
    assert judge(faces(line)).state is State.TRUE


@pytest.mark.parametrize(
    ("line", "state", "cause"),
    [
        ("5 - 2 + 1 = 2", "false", "unequal"),
        ("1 / 3 = 0.33333333333333333", "false", "unequal"),
        ("1 / 0 = 1 / 0", "false", "divides_by_zero"),
        ("1 = 1 / 0 ^ 2", "false", "divides_by_zero"),
        ("1 ^ 11 = 1", "false", "bad_exponent"),
        ("4 ^ 1/2 = 2", "false", "bad_exponent"),
        ("99999999999999999999 ^ 99999999999999999999 = 1", "false", "bad_exponent"),
        ("2 ^ 2 ^ 2 = 16", "false", "power_of_power"),
        ("1 2 = 6 + 6", "false", "not_alternating"),
        ("1 + - 2", "false", "not_alternating"),
        ("1 + 1 = 2 = 2", "false", "two_equals"),
        ("- 1 + 3 = 2", "unfinished", "sign_at_end"),
        ("1 + 1 =", "unfinished", "sign_at_end"),
        ("1 + 1", "unfinished", "no_equals"),
        ("7 = 7", "unfinished", "no_operation"),
    ],
)
def test_not_true(line, state, cause):
    assert judge(faces(line))[:2] == (state, cause)


def test_a_false_line_gives_both_values():
    assert judge(faces("1 - 4 = 1 / 2"))[2:] == (-3, Fraction(1, 2))


def test_the_largest_value_of_any_line_can_be_shown():
    side = faces(" * ".join([f"{'9' * MAX_DIGITS} ^ 10"] * 14))
    assert shown(evaluate(side)) == "≈1.00000e+2800"
    assert shown(Fraction(-7, 2)) == "-7/2"


@seeded
@given(sides)
def test_evaluation_agrees_with_a_second_method(side):
    try:
        expected = by_descent(side)
    except ArithmeticError:
        assert isinstance(evaluate(side), Cause)
    else:
        assert evaluate(side) == expected


@seeded
@given(sides, sides)
def test_the_sides_of_a_line_can_change_places(left, right):
    one, other = judge((*left, "=", *right)), judge((*right, "=", *left))
    assert (one.state, one.left, one.right) == (other.state, other.right, other.left)


@seeded
@given(sides, numbers.filter(bool))
def test_an_operation_and_its_inverse_cancel_exactly(side, number):
    value = evaluate(side)
    assert evaluate((*side, "/", number, "*", number)) == value
    assert evaluate((*side, "-", number, "+", number)) == value
