"""Arranging a handful of numbers and operations into a true equality."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, combinations, permutations, product
from typing import TypeVar

from solitarium.games.roma.arithmetic import RANKS, Cause, evaluate, operate
from solitarium.games.roma.cards import Face, Number

MOST_ON_A_SIDE = 4  #: numbers; a fifth would multiply the arrangements by twenty

_PRICES = {1: 0, 2: 1, 3: 6, 4: 36}  #: in steps, for a side of so many numbers

_Item = TypeVar("_Item", Number, str)
_Side = tuple[tuple[Number, ...], tuple[str, ...]]


class Effort:
    """A search's allowance, in steps. Unlike a clock, it runs out at the same point."""

    def __init__(self, steps: int) -> None:
        self.left = steps
        self._paid: dict[_Side, frozenset[Number]] = {}

    def spend(self, steps: int = 1) -> bool:
        """Take some steps, and say whether the search may go on."""
        self.left -= steps
        return self.left > 0

    def values(self, side: _Side) -> frozenset[Number]:
        """Every value that the cards can have as one side of an equality."""
        found = self._paid.get(side)
        if found is None:
            # Paid for even if an earlier search left it in the cache, or results would vary.
            self.left -= _PRICES[len(side[0])]
            found = self._paid[side] = _values(side)
        return found


def equalities(
    numbers: tuple[Number, ...], operations: tuple[str, ...], effort: Effort
) -> Iterator[tuple[Face, ...]]:
    """The true equalities that use all the cards, which are two more numbers than operations."""
    numbers, operations = tuple(sorted(numbers)), tuple(sorted(operations))
    for size in range(len(numbers) // 2, max(len(numbers) - MOST_ON_A_SIDE, 1) - 1, -1):
        for some, others in _splits(numbers, size):
            for signs, other_signs in _splits(operations, size - 1):
                if not effort.spend():
                    return
                first, second = (some, signs), (others, other_signs)
                for value in sorted(effort.values(first) & effort.values(second)):
                    effort.spend(2 * _PRICES[len(others)])
                    for left, right in product(_worth(first, value), _worth(second, value)):
                        yield (*left, "=", *right)
                        yield (*right, "=", *left)


@lru_cache(maxsize=4096)
def _splits(items: tuple[_Item, ...], size: int) -> list[tuple[tuple[_Item, ...], ...]]:
    """Each different way to part the items into ``size`` of them and the rest."""
    splits: list[tuple[tuple[_Item, ...], ...]] = []
    for chosen in dict.fromkeys(combinations(items, size)):
        rest = list(items)
        for item in chosen:
            rest.remove(item)
        splits.append((chosen, tuple(rest)))
    return splits


@cache
def _orders(signs: tuple[str, ...]) -> list[tuple[str, ...]]:
    return list(dict.fromkeys(permutations(signs)))


@lru_cache(maxsize=8192)
def _values(side: _Side) -> frozenset[Number]:
    """Built up from shorter sides, by the operation that is done last: many share those."""
    numbers, signs = side
    if not signs:
        return frozenset(numbers)
    rank = next(rank for rank in reversed(RANKS) if any(sign in rank for sign in signs))
    if rank == "^" and len(signs) > 1:
        return frozenset()
    results: set[Number | Cause] = set()
    for (sign,), other_signs in _splits(signs, 1):
        for size in range(1, len(numbers)) if sign in rank else ():
            for (last, first), (last_signs, first_signs) in product(
                _splits(numbers, size), _splits(other_signs, size - 1)
            ):
                if not any(each in rank for each in last_signs):
                    pairs = product(_values((first, first_signs)), _values((last, last_signs)))
                    results.update(operate(left, sign, right) for left, right in pairs)
    return frozenset(result for result in results if not isinstance(result, Cause))


@lru_cache(maxsize=1024)
def _worth(side: _Side, wanted: Number) -> list[tuple[Face, ...]]:
    """The ways to arrange a side so that it has that value."""
    numbers, signs = side
    arrangements = (
        (first, *chain.from_iterable(zip(order, rest, strict=True)))
        for first, *rest in dict.fromkeys(permutations(numbers))
        for order in _orders(signs)
    )
    return [faces for faces in arrangements if evaluate(faces) == wanted]
