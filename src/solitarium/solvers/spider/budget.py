"""What a search may spend."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from types import UnionType

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted

LEAST_MEMORY_MB, MOST_MEMORY_MB = 1, 65_536
MOST_CORES = 256


@dataclass(frozen=True)
class Budget:
    """A budget that makes sense. Any other raises ``UnreadableError``."""

    seconds: float = 10
    memory_mb: int = 256
    cores: int = 1
    cancel: threading.Event | None = None
    #: ``time.thread_time`` gives a search on one core the same work however busy the machine is.
    clock: Callable[[], float] = time.perf_counter

    def __post_init__(self) -> None:
        if not _is_number(self.seconds, int | float) or not 0 <= self.seconds < math.inf:
            raise UnreadableError(
                "bad_budget",
                phrase(
                    "The time must be a number of seconds, from 0 up, not {value}.",
                    value=quoted(self.seconds),
                ),
            )
        _check_whole("memory_mb", self.memory_mb, LEAST_MEMORY_MB, MOST_MEMORY_MB)
        _check_whole("cores", self.cores, 1, MOST_CORES)


def _check_whole(name: str, value: int, least: int, most: int) -> None:
    if not _is_number(value, int) or not least <= value <= most:
        raise UnreadableError(
            "bad_budget",
            phrase(
                "{name} must be a whole number from {least} to {most}, not {value}.",
                name=name,
                least=least,
                most=most,
                value=quoted(value),
            ),
        )


def _is_number(value: object, kind: type | UnionType) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)
