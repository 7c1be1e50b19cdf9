"""How hard the coach thinks. Effort is counted in positions, so every machine plays alike."""

import math
from typing import NamedTuple


class Effort(NamedTuple):
    search: int  #: positions judged without finding a better stop, before a search ends
    stops: int = 1  #: how many of the best stops get a closer look
    twins: int = 2  #: how many of those may turn the same card
    reply: int = 60  #: the effort of each search in a closer look
    rows: int = 32  #: sampled rows in a closer look at a deal
    rounds: int = 0  #: how often the rows may be doubled, for the stops that are still close
    shortcut: int = 1200  #: the effort of one more search, if the best line is long
    late: int = 1  #: multiplies ``reply`` in a closer look whose searches all have no stock left


#: A hint may have to work out a plan for each move of its line, and all within a second.
HINT = Effort(search=600, stops=5, reply=40, rows=16, rounds=2)
GAME = Effort(search=9000, stops=8, reply=38, rows=16, rounds=3, shortcut=24_000, late=5)
#: A game has ten seconds, on a slow machine too. With fewer suits, fewer decisions are in doubt.
GAMES = {
    1: GAME._replace(search=12_000, stops=10, reply=60, rows=24),
    2: GAME._replace(search=8000, stops=9, reply=42),
    4: GAME,
}


def eased(effort: Effort, odds: float) -> Effort:
    """The effort that a game with these log-odds of winning is worth.

    The nearer it is to won or lost, the less chance a better move can add. So the search and the
    stops shrink, down to a hint's.
    """
    doubt = 1 / math.cosh(odds / 2)
    search = max(round(effort.search * doubt), min(effort.search, HINT.search))
    stops = max(round(effort.stops * math.sqrt(doubt)), min(effort.stops, HINT.stops))
    return effort._replace(search=search, stops=stops)
