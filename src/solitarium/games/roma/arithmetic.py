"""Whether a run of cards is a true equality, in exact arithmetic."""

from collections.abc import Sequence
from decimal import Context
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from solitarium.games.roma.cards import MAX_DIGITS, Face, Number, simplest

MAX_EXPONENT = 10
RANKS = ("^", "*/", "+-")  #: the order of operations; within a rank, from left to right


class State(StrEnum):
    TRUE = "true"
    FALSE = "false"
    UNFINISHED = "unfinished"  #: cards added at its ends could give it the form of an equality


class Cause(StrEnum):
    """Why a line is not a true equality."""

    UNEQUAL = "unequal"
    DIVIDES_BY_ZERO = "divides_by_zero"
    BAD_EXPONENT = "bad_exponent"
    POWER_OF_POWER = "power_of_power"
    NOT_ALTERNATING = "not_alternating"
    TWO_EQUALS = "two_equals"
    SIGN_AT_END = "sign_at_end"
    NO_EQUALS = "no_equals"
    NO_OPERATION = "no_operation"


class Verdict(NamedTuple):
    """What a line amounts to. ``left`` and ``right`` are given where both sides have a value."""

    state: State
    cause: Cause | None = None
    left: Number | None = None
    right: Number | None = None


@lru_cache(maxsize=4096)
def judge(faces: tuple[Face, ...]) -> Verdict:
    """The verdict on a whole line, read from left to right or from top to bottom."""
    signs = [isinstance(face, str) for face in faces]
    if any(this == following for this, following in pairwise(signs)):
        return Verdict(State.FALSE, Cause.NOT_ALTERNATING)
    if faces.count("=") > 1:
        return Verdict(State.FALSE, Cause.TWO_EQUALS)
    if signs[0] or signs[-1]:
        return Verdict(State.UNFINISHED, Cause.SIGN_AT_END)
    if "=" not in faces:
        return Verdict(State.UNFINISHED, Cause.NO_EQUALS)
    if sum(signs) == 1:
        return Verdict(State.UNFINISHED, Cause.NO_OPERATION)
    middle = faces.index("=")
    left, right = evaluate(faces[:middle]), evaluate(faces[middle + 1 :])
    if isinstance(left, Cause):
        return Verdict(State.FALSE, left)
    if isinstance(right, Cause):
        return Verdict(State.FALSE, right)
    if left != right:
        return Verdict(State.FALSE, Cause.UNEQUAL, left, right)
    return Verdict(State.TRUE, None, left, right)


def evaluate(side: Sequence[Face]) -> Number | Cause:
    """The value of numbers and operations in turn, or the reason why there is none."""
    numbers = [face for face in side if not isinstance(face, str)]
    signs = [face for face in side if isinstance(face, str)]
    if ("^", "^") in pairwise(signs):
        return Cause.POWER_OF_POWER
    for rank in RANKS:
        at = 0
        while at < len(signs):
            if signs[at] not in rank:
                at += 1
                continue
            result = operate(numbers[at], signs.pop(at), numbers.pop(at + 1))
            if isinstance(result, Cause):
                return result
            numbers[at] = result
    return numbers[0]


def operate(first: Number, sign: str, second: Number) -> Number | Cause:
    """The result of one operation, or the reason why there is none."""
    if sign == "+":
        return simplest(first + second)
    if sign == "-":
        return simplest(first - second)
    if sign == "*":
        return simplest(first * second)
    if sign == "/":
        return simplest(Fraction(first, second)) if second else Cause.DIVIDES_BY_ZERO
    if second.denominator != 1 or not 0 <= second <= MAX_EXPONENT:
        return Cause.BAD_EXPONENT
    return simplest(first**second.numerator)


def shown(number: Number) -> str:
    """A side's value for people: exact, unless it is too long to read."""
    if max(abs(number.numerator), number.denominator) < 10 ** (2 * MAX_DIGITS):
        return str(number)
    return f"≈{Context(prec=6).divide(number.numerator, number.denominator):g}"
