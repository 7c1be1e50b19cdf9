"""The sums that a deck's plain cards can make."""

from collections import Counter
from functools import lru_cache
from itertools import product
from typing import NamedTuple, cast

from solitarium.games.roma.arithmetic import operate
from solitarium.games.roma.cards import Card, Number

GAP = "?"
SIGNS = "+-*/^"  #: from the easiest

#: A line's cards as text, without its equals sign.
Sum = tuple[str, ...]

_MOST_VALUES = 60


class Sums(NamedTuple):
    stock: Counter[str]  #: the deck's cards, in its order
    worth_asking: list[Sum]
    patterns: frozenset[Sum]  #: every true sum, with any of its cards as gaps


@lru_cache(maxsize=8)
def sums_of(cards: tuple[Card, ...]) -> Sums:
    plain = [card.value for card in cards if not card.choices]
    values = [value for value in dict.fromkeys(plain) if not isinstance(value, str)][:_MOST_VALUES]
    stock, known = Counter(map(str, plain)), set(values)
    true = [
        (str(first), sign, str(second), str(result))
        for sign in SIGNS
        if sign in stock
        for first, second in product(values, values)
        if (result := cast("Number", operate(first, sign, second))) in known
    ]
    patterns = (pattern for each in true for pattern in product(*((card, GAP) for card in each)))
    return Sums(stock, [each for each in true if not _is_trivial(each)], frozenset(patterns))


def _is_trivial(cards: Sum) -> bool:
    """Such as 7 × 1 or 7 + 0."""
    return "0" in cards or ("1" in cards and cards[1] not in "+-")
