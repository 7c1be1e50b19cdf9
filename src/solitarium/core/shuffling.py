"""Putting cards in an order that a deal number or a secret decides."""

import hashlib
import itertools
from collections.abc import Callable, Iterable
from typing import TypeVar

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted

MAX_NUMBER_DIGITS = 20

#: Given n, returns a number from 0 to n - 1.
Draw = Callable[[int], int]

_Card = TypeVar("_Card")


def shuffled(cards: Iterable[_Card], draw: Draw) -> list[_Card]:
    """The Fisher–Yates shuffle, from the last card to the second."""
    deck = list(cards)
    for i in range(len(deck) - 1, 0, -1):
        j = draw(i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    return deck


def draws_from(seed: bytes) -> Draw:
    """Draws that can be repeated in any programming language, and not foreseen without the seed.

    Draw k, counting from 0, is SHA-256 of the seed followed by k as four big-endian bytes, read as
    a big-endian number, modulo n. With 256 bits the modulo's bias is below 2⁻²⁴⁰.
    """
    counter = itertools.count()

    def draw(n: int) -> int:
        digest = hashlib.sha256(seed + next(counter).to_bytes(4, "big")).digest()
        return int.from_bytes(digest, "big") % n

    return draw


def read_number(number: object) -> int:
    """A deal number, given as an integer or as its digits: JavaScript cannot hold twenty."""
    if isinstance(number, str):
        digits = number.strip()
        if digits.isascii() and digits.isdigit() and len(digits) <= MAX_NUMBER_DIGITS:
            return int(digits)
    elif type(number) is int and 0 <= number < 10**MAX_NUMBER_DIGITS:
        return number
    raise UnreadableError(
        "bad_number",
        phrase(
            "{number} is not a deal number, which is a whole number of up to {digits} digits.",
            number=quoted(number),
            digits=MAX_NUMBER_DIGITS,
        ),
    )
