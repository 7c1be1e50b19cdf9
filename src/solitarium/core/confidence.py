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
