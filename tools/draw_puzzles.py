"""Draw Spider's puzzles from the coach's games: ``python -m tools.draw_puzzles``."""

import argparse
import json
from collections import Counter
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from solitarium.games.spider.cards import LEVEL_SUITS
from solitarium.solvers.spider.puzzles.aims import Aim
from solitarium.solvers.spider.puzzles.collection import FILE
from solitarium.solvers.spider.puzzles.drawing import choose, found_in
from solitarium.solvers.spider.puzzles.packing import pack

#: At each level. The aims that games offer least often choose first.
COUNTS = {Aim.WIN: 50, Aim.TURN: 90, Aim.EMPTY: 95, Aim.SET: 108}
#: The same puzzles, for the site's page.
PACKED = files("solitarium.web") / "static" / "puzzles" / "all.txt"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=400, help="games to play at each level")
    parser.add_argument("--out", type=Path, help="write this file, and leave the shipped ones")
    options = parser.parse_args()
    puzzles = []
    for suits in LEVEL_SUITS:
        found = [each for deal in range(1, options.deals + 1) for each in found_in(suits, deal)]
        chosen = choose(found, COUNTS)
        counts = Counter(puzzle.aim for puzzle in chosen)
        print(f"level {suits}:", ", ".join(f"{counts[aim]} {aim}" for aim in Aim), flush=True)
        puzzles += chosen
    records = (json.dumps(puzzle.to_dict(), separators=(",", ":")) for puzzle in puzzles)
    _write(options.out or Path(str(FILE)), records)
    if not options.out:
        _write(Path(str(PACKED)), map(pack, puzzles))


def _write(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
