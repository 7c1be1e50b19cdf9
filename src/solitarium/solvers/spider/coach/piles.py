"""*Piles*: orders in which a board's unseen cards might show, each with how likely it is.

Boards with the same unseen cards get the same piles, so luck cancels when they are compared.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.spider.coach.boards import HEADER, UNSEEN
from solitarium.solvers.spider.coach.workspace import PILE

NO_CARDS = np.zeros((1, PILE), np.int8)

Piles = tuple[NDArray[np.int8], NDArray[Any]]


def every_card(board: bytes) -> Piles:
    """A pile that begins with each card that could turn."""
    if not len(unseen := _unseen(board)):
        return NO_CARDS, np.ones(1)
    _, firsts, copies = np.unique(unseen, return_index=True, return_counts=True)
    return unseen[(firsts[:, None] + np.arange(PILE)) % len(unseen)], copies / len(unseen)


def sampled(board: bytes, count: int, seed: int) -> Piles:
    """A sample of the rows that could be dealt."""
    unseen = _unseen(board)
    piles = unseen[_places(len(unseen), count, seed)]
    _, firsts, copies = np.unique(piles.view(f"V{PILE}"), return_index=True, return_counts=True)
    return piles[firsts], copies / count


def _unseen(board: bytes) -> NDArray[np.int8]:
    counts = np.frombuffer(board, np.int8, HEADER - UNSEEN, UNSEEN)
    return np.repeat(np.arange(len(counts), dtype=np.int8), counts)


@lru_cache(maxsize=512)
def _places(cards: int, count: int, seed: int) -> NDArray[np.uint8]:
    """Places among so many cards. A shuffle is dealt to its end, so all show about as often."""
    random, each = np.random.RandomState(seed), cards // COLUMNS
    shuffles = random.random_sample((-(-count // each), cards)).argsort()
    places = (COLUMNS * np.arange(each)[:, None] + np.arange(PILE)) % cards
    return np.ascontiguousarray(shuffles[:, places].reshape(-1, PILE)[:count], np.uint8)
