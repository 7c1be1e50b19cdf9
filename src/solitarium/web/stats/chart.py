"""Where the marks of the win rate's chart go, as percentages of its width and height."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from solitarium.web.stats.figures import TrendPoint


@dataclass(frozen=True)
class Chart:
    """Two points or more. Games are evenly spaced, so that a month away leaves no gap."""

    points: Sequence[TrendPoint]

    @property
    def grid(self) -> list[tuple[int, int]]:
        """Each rule's rate, and its distance from the top."""
        return [(rate, 100 - rate) for rate in range(0, 101, 25)]

    @property
    def line(self) -> str:
        return self._path((point.number, point.win_rate) for point in self.points)

    @property
    def band(self) -> str:
        upper = [(point.number, point.high) for point in self.points]
        lower = [(point.number, point.low) for point in reversed(self.points)]
        return self._path(upper + lower)

    @property
    def last_height(self) -> str:
        return f"{100 - self.points[-1].win_rate:.2f}%"

    def _path(self, marks: Iterable[tuple[int, float]]) -> str:
        first, last = self.points[0].number, self.points[-1].number
        return " ".join(
            f"{100 * (number - first) / (last - first):.2f},{100 - rate:.2f}"
            for number, rate in marks
        )
