"""Make the table of winnable Roma deals: ``python -m tools.list_roma_deals``."""

import argparse
import json
import textwrap
from pathlib import Path

from solitarium.games.roma.decks import own_decks
from solitarium.solvers.roma.winnable import TABLE, mark


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200, help="at each level")
    numbers = range(1, parser.parse_args().deals + 1)
    table = {
        level: textwrap.wrap("".join(mark(deck, number, seconds=2) for number in numbers), 100)
        for level, deck in own_decks().items()
    }
    Path(str(TABLE)).write_text(json.dumps(table, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
