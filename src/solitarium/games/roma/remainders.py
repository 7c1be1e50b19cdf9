"""Which changes of one number could make a line true, judged by remainders.

Exact arithmetic on a long line of fractions and powers runs to thousands of digits, and a table may
hold thousands of values to try. Sides that are equal leave the same remainder by any prime, so
small numbers rule out nearly all of them.
"""

from collections.abc import Sequence
from math import prod

from solitarium.games.roma.arithmetic import MAX_EXPONENT
from solitarium.games.roma.cards import Face, Number

_PRIME = 2**89 - 1  # larger than any number on a card


class Remainders:
    """A line of numbers and signs in turn, as a sum of products that must come to zero."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self._faces = ["+", *faces, "+"]  # every number now has a sign on each side
        self._terms: list[tuple[int, dict[int, int | None]]] = []  # a sign, and factors by place
        side = 1
        for at in range(1, len(self._faces), 2):
            if (sign := self._faces[at - 1]) in ("+", "-", "="):
                side = -1 if sign == "=" else side
                self._terms.append((-side if sign == "-" else side, {}))
            if sign != "^":
                pair = _factor(self._faces, at)
                self._terms[-1][1][at] = pair and pair[0] * pow(pair[1], -1, _PRIME) % _PRIME

    def candidates(self, index: int, values: Sequence[Number]) -> tuple[Number, ...]:
        """Those of the values that may make the line true, if put at that index."""
        faces, changed = self._faces.copy(), index + 1
        own = changed - 2 if faces[changed - 1] == "^" else changed
        rest = scale = 0
        for sign, factors in self._terms:
            others = [factor for at, factor in factors.items() if at != own]
            if None in others:
                return ()
            term = sign * prod(factor or 0 for factor in others) % _PRIME
            rest, scale = (rest, term) if own in factors else (rest + term, scale)
        found = []
        for value in values:
            faces[changed] = value
            if (pair := _factor(faces, own)) and not (rest * pair[1] + scale * pair[0]) % _PRIME:
                found.append(value)
        return tuple(found)


def _factor(faces: Sequence[Face], at: int) -> tuple[int, int] | None:
    """What the number there and its power multiply and divide a term by, if that is allowed."""
    base, exponent = faces[at], faces[at + 2] if faces[at + 1] == "^" else 1
    assert not isinstance(base, str)
    if isinstance(exponent, str) or exponent.denominator != 1 or exponent > MAX_EXPONENT:
        return None
    power = exponent.numerator
    pair = pow(base.numerator, power, _PRIME), pow(base.denominator, power, _PRIME)
    above, below = pair[::-1] if faces[at - 1] == "/" else pair
    return (above, below) if below else None
