"""How far a rate measured on a few games can be trusted."""

import math

_Z = 1.959964  # the normal distribution holds 95% within this many standard deviations


def wilson_interval(won: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for the chance of a win. It always lies within 0 to 1."""
    if not games:
        return 0.0, 1.0
    centre = won + _Z**2 / 2
    margin = _Z * math.sqrt(won * (games - won) / games + _Z**2 / 4)
    low, high = ((centre + sign * margin) / (games + _Z**2) for sign in (-1, 1))
    return low if won else 0.0, high if won < games else 1.0


def paired_interval(ahead: int, behind: int, games: int) -> tuple[float, float]:
    """A 95% interval for one player's chance less another's, from their games on the same deals.

    ``ahead`` deals were won by the first alone, and ``behind`` by the second alone. This is Bonett
    and Price's interval, which adds one to each of those counts and so holds for few games too.
    """
    first, second = (ahead + 1) / (games + 2), (behind + 1) / (games + 2)
    margin = _Z * math.sqrt((first + second - (first - second) ** 2) / (games + 2))
    return max(first - second - margin, -1.0), min(first - second + margin, 1.0)
