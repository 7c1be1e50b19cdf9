"""What several benchmarks share."""

import sys
from collections.abc import Iterable

import psutil


def peak_megabytes() -> float:
    """The most memory that this process has held."""
    if sys.platform == "win32":
        return float(psutil.Process().memory_info().peak_wset / 1e6)
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def verdict(targets_met: Iterable[bool]) -> int:
    """Say how it went, and return the exit status."""
    missed = not all(targets_met)
    print("A target is missed." if missed else "Every target is met.")
    return int(missed)
