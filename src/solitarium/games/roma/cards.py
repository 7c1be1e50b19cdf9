"""Cards, and how they are written: ``7``, ``1/2``, ``{4,5,6}``, ``+ - * / ^`` and ``=``."""

import math
import re
import unicodedata
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted

MAX_DIGITS = 20  #: above the fraction's bar, and below it
MAX_CHOICES = 12

#: Whole numbers are kept as ``int``, which is many times quicker than ``Fraction``.
Number = int | Fraction

#: What a card reads as: a number, or one of ``+ - * / ^ =``.
Face = Number | str

DASHES = "-−–—‐‑"

_SIGNS = {
    **dict.fromkeys(DASHES, "-"),
    **dict.fromkeys("*×xX·⋅∙•✕✖", "*"),
    **dict.fromkeys("/÷:∕", "/"),
    **dict.fromkeys(("^", "**", "ˆ"), "^"),
    **dict.fromkeys("+＋", "+"),
    **dict.fromkeys("=＝", "="),
}
_RATIO = re.compile(r"([0-9]+)(?:\s*[/⁄]\s*([0-9]+))?")
_DECIMAL = re.compile(r"([0-9]*)[.,]([0-9]+)")
_SCIENTIFIC = re.compile(r"([0-9](?:[.,][0-9]+)?)[eE]([-+][0-9]{2})")  # as spreadsheets write it
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_VULGAR = re.compile(r"([0-9]*) ?([¼-¾⅐-⅞])")
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_LONGEST_NUMBER = 2 * MAX_DIGITS + 3


class Kind(StrEnum):
    """A kind of card, and the pile that it comes from."""

    NUMBER = "number"
    OPERATION = "operation"
    EQUALS = "equals"


class Card(NamedTuple):
    """A card. A multivalor has ``choices``, and ``value`` is the one that it stands for now."""

    value: Face
    choices: tuple[Number, ...] = ()

    @property
    def kind(self) -> Kind:
        if not isinstance(self.value, str):
            return Kind.NUMBER
        return Kind.EQUALS if self.value == "=" else Kind.OPERATION

    def standing_for(self, value: Number) -> "Card":
        return Card(value, self.choices)

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.choices))}}}" if self.choices else str(self.value)

    def __repr__(self) -> str:
        return f"<Card {self} as {self.value}>" if self.choices else f"<Card {self}>"


EQUALS = Card("=")


def in_order(card: Card) -> tuple[float, tuple[Number, ...], Face]:
    """Sorts the cards of one pile: plain ones by value, then the multivalor."""
    # The float changes no order. It spares most comparisons of fractions, which are slow.
    return float(card.choices[0]) if card.choices else -math.inf, card.choices, card.value


def simplest(number: Number) -> Number:
    """The same number, as an ``int`` if it is whole."""
    return number.numerator if number.denominator == 1 else number


def read_card(source: object) -> Card:
    """The card that text names, as people type it. JSON and TOML may give a bare number."""
    if isinstance(source, bool) or not isinstance(source, str | int | float):
        raise _not_a_card(type(source).__name__ if isinstance(source, list | dict) else source)
    if isinstance(source, int) and abs(source) >= 10**MAX_DIGITS:
        raise _too_long()
    text = str(source).strip()
    if len(text) > MAX_CHOICES * (_LONGEST_NUMBER + 2):
        raise _too_long() if text.isdigit() else _not_a_card(text)
    return _read_card(text)


def read_value(text: str) -> Number:
    """A number written as ``7``, ``1/2``, ``½``, ``0.5`` or ``0,5``."""
    if len(text) > _LONGEST_NUMBER:
        raise _too_long() if text[0].isdigit() else _not_a_card(text)
    text = text.translate(_WIDE_DIGITS)
    if _THOUSANDS.fullmatch(text):
        raise UnreadableError(
            "ambiguous_number",
            phrase(
                "{number} could be a decimal or a number of thousands. "
                "Write a fraction, or digits alone.",
                number=quoted(text),
            ),
        )
    if (ratio := _RATIO.fullmatch(text)) and int(ratio[2] or 1):
        number = Fraction(int(ratio[1]), int(ratio[2] or 1))
    elif decimal := _DECIMAL.fullmatch(text):
        number = Fraction(int(decimal[1] + decimal[2]), 10 ** len(decimal[2]))
    elif scientific := _SCIENTIFIC.fullmatch(text):
        number = Fraction(scientific[1].replace(",", ".")) * Fraction(10) ** int(scientific[2])
    elif vulgar := _VULGAR.fullmatch(text):
        part = unicodedata.normalize("NFKC", vulgar[2]).replace("⁄", "/")
        number = int(vulgar[1] or 0) + Fraction(part)
    else:
        raise _not_a_card(text)
    if max(number.numerator, number.denominator) >= 10**MAX_DIGITS:
        raise _too_long()
    return simplest(number)


@lru_cache(maxsize=1024)
def _read_card(text: str) -> Card:
    if text in _SIGNS:
        return Card(_SIGNS[text])
    if not (text.startswith("{") and text.endswith("}")):
        return Card(read_value(text))
    # Those who write decimals with a comma part the values with semicolons.
    parts = text[1:-1].split(";" if ";" in text else ",")
    choices = tuple(read_value(part.strip()) for part in parts if part.strip())
    if not len(parts) == len(set(choices)) <= MAX_CHOICES:
        raise UnreadableError(
            "bad_multivalor",
            phrase(
                "{card} is not a multi-value card, which offers up to {limit} different numbers.",
                card=quoted(text),
                limit=MAX_CHOICES,
            ),
        )
    return Card(choices[0], choices)


def _not_a_card(source: object) -> UnreadableError:
    return UnreadableError(
        "unreadable_card",
        phrase(
            "{card} is not a card. Write a number such as 7 or 1/2, or one of + - * / ^ =.",
            card=quoted(source),
        ),
    )


def _too_long() -> UnreadableError:
    return UnreadableError(
        "number_too_long", phrase("A number has at most {limit} digits.", limit=MAX_DIGITS)
    )
