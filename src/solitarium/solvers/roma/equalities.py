"""Arranging a handful of numbers and operations into a true equality."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, permutations, product
from math import factorial
from typing import TypeVar

from solitarium.games.roma.arithmetic import Cause, evaluate
from solitarium.games.roma.cards import Face, Number

MOST_ON_A_SIDE = 4  #: numbers; a fifth would multiply the arrangements by twenty

_Item = TypeVar("_Item", Number, str)
_Side = tuple[tuple[Number, ...], tuple[str, ...]]


class Effort:
    """A search's allowance, in sums worked out. Unlike a clock, it runs out at the same point."""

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
            self.left -= factorial(len(side[0])) * len(_orders(side[1]))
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
                    for left, right in product(_worth(first, value), _worth(second, value)):
                        yield (*left, "=", *right)
                        yield (*right, "=", *left)


@lru_cache(maxsize=4096)
def _splits(items: tuple[_Item, ...], size: int) -> list[tuple[tuple[_Item, ...], ...]]:
    """Each different way to part the items into ``size`` of them and the rest."""
    splits = []
    for chosen in dict.fromkeys(combinations(items, size)):
        rest = list(items)
        for item in chosen:
            rest.remove(item)
        splits.append((chosen, tuple(rest)))
    return splits


@cache
def _orders(signs: tuple[str, ...]) -> list[tuple[str, ...]]:
    return list(dict.fromkeys(permutations(signs)))


def _arrangements(side: _Side) -> Iterator[tuple[list[Face], Number]]:
    numbers, signs = side
    faces: list[Face] = [*numbers, *signs]
    for faces[::2] in dict.fromkeys(permutations(numbers)):
        for faces[1::2] in _orders(signs):
            if not isinstance(value := evaluate(faces), Cause):
                yield faces, value


@lru_cache(maxsize=4096)
def _values(side: _Side) -> frozenset[Number]:
    return frozenset(value for _, value in _arrangements(side))


@lru_cache(maxsize=1024)
def _worth(side: _Side, wanted: Number) -> list[tuple[Face, ...]]:
    return [tuple(faces) for faces, value in _arrangements(side) if value == wanted]
