"""A grid of coloured characters that remembers what was drawn where, for the mouse."""

from itertools import groupby
from operator import itemgetter

from rich.text import Text

FELT = "#14563a"
ON_FELT = f"#e8f3ec on {FELT}"
FAINT = f"#8fbfa4 on {FELT}"
#: Backgrounds for what has been picked up, and for what a hint names.
PICKED, HINTED = "#ffd75e", "#8fe3ff"


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._rows = [[(" ", ON_FELT)] * width for _ in range(height)]
        self._targets: dict[tuple[int, int], object] = {}

    def put(self, x: int, y: int, text: str, style: str = ON_FELT, target: object = None) -> None:
        """Write text, cut off at the edges. A click on it will find ``target``."""
        if 0 <= y < self.height:
            for at, char in enumerate(text, x):
                if 0 <= at < self.width:
                    self._rows[y][at] = (char, style)
                    self._targets[at, y] = target

    def target_at(self, x: int, y: int) -> object:
        return self._targets.get((x, y))

    def text(self) -> Text:
        lines = (
            Text.assemble(
                *(
                    ("".join(char for char, _ in run), style)
                    for style, run in groupby(row, itemgetter(1))
                )
            )
            for row in self._rows
        )
        return Text("\n", no_wrap=True).join(lines)
