"""A puzzle's shortest answer, and how hard it is to find. Importing this module loads Numba."""

import math
import random
from collections import Counter
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from solitarium.games.spider.cards import ACE, KING, SUITS, Card
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import View
from solitarium.solvers.spider.coach.views import empty_columns
from solitarium.solvers.spider.puzzles import kernels
from solitarium.solvers.spider.puzzles.aims import Aim

TRIES = 64

_CODES = {Aim.EMPTY: kernels.EMPTY, Aim.SET: kernels.SET, Aim.TURN: kernels.TURN}


class Answer(NamedTuple):
    moves: tuple[Move, ...]
    detours: int  #: its moves beyond those that a count of the runs shows to be needed
    hasty_wins: int  #: of ``TRIES``, by a player who looks one move ahead

    @property
    def rating(self) -> int:
        surprise = math.log2((TRIES + 1) / (self.hasty_wins + 1))
        return 10 * round(50 + 3 * len(self.moves) + 6 * self.detours + 12 * surprise)


def shortest_answer(view: View, aim: Aim, positions: int) -> Answer | None:
    """None if there is no answer, or if a search of so many positions proves none the shortest."""
    if aim is Aim.WIN and (view.deals or any(column.hidden for column in view.columns)):
        return None
    puzzle = _encoded(view, aim)
    line, bound = kernels.shortest(*puzzle, positions)
    if not len(line):
        return None
    roll = random.Random(0).random
    dice = np.array([[roll() for _ in range(2 * len(line) + 4)] for _ in range(TRIES)])
    moves = tuple(Move(source + 1, target + 1, count) for source, target, count in line.tolist())
    return Answer(moves, len(moves) - bound, kernels.hasty_wins(*puzzle, dice))


def _encoded(view: View, aim: Aim) -> tuple[Any, Any, Any]:
    cards = [card for column in view.columns for card in column.cards]
    ends = accumulate((len(column.cards) for column in view.columns), initial=kernels.CARDS)
    values = [*list(ends)[1:], 0, *(16 * SUITS.index(suit) + rank for rank, suit in cards)]
    position = np.array(values + [0] * (kernels.SIZE - len(values)), np.uint8)
    copies = Counter(cards)
    sets = sum(min(copies[Card(rank, suit)] for rank in range(ACE, KING + 1)) for suit in SUITS)
    goal = [_CODES.get(aim, kernels.WIN), len(empty_columns(view)) + (aim is Aim.EMPTY), sets]
    covers = [column.hidden > 0 for column in view.columns]
    return position, np.array(covers, np.uint8), np.array(goal, np.int64)
