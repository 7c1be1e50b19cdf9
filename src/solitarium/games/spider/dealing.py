"""Laying out a new game, from a deal number or from any source of draws."""

import random

from solitarium.core.game import check_level
from solitarium.core.shuffling import Draw, read_number, shuffled
from solitarium.games.spider.cards import ACE, KING, LEVEL_SUITS, Card
from solitarium.games.spider.moves import COLUMNS
from solitarium.games.spider.rules import Column, Table

DEFAULT_SUITS = 2

# The shuffle is PySolFC's, so a number gives the same piles in both. Here the long ones come first.
_PACK_ORDER = {1: "SSSS", 2: "SSHH", 4: "CSHD"}
_LONG_PILES = (0, 3, 6, 9)
_PILE_OF_COLUMN = (*_LONG_PILES, 1, 2, 4, 5, 7, 8)
_FIRST_TWISTER_NUMBER = 32_000


def deal(suits: int = DEFAULT_SUITS, number: int | None = None) -> Table:
    """The deal with that number, of up to 20 digits, or with no number a random one."""
    if number is None:
        return shuffle(suits, random.SystemRandom().randrange)
    return shuffle(suits, _numbered_draws(read_number(number)))


def shuffle(suits: int, draw: Draw) -> Table:
    """The deal whose order ``draw`` decides."""
    order = _PACK_ORDER[check_level(suits, LEVEL_SUITS)] * 2
    pack = (Card(rank, suit) for suit in order for rank in range(ACE, KING + 1))
    deck = reversed(shuffled(pack, draw))
    piles: list[list[Card]] = [[] for _ in range(COLUMNS)]
    row = range(COLUMNS)
    for pile in (*row, *row, *row, *row, *_LONG_PILES, *row):
        piles[pile].append(next(deck))
    rest = list(deck)
    return Table(
        suits,
        tuple(Column(tuple(piles[pile][:-1]), (piles[pile][-1],)) for pile in _PILE_OF_COLUMN),
        tuple(rest[at + pile] for at in range(0, len(rest), COLUMNS) for pile in _PILE_OF_COLUMN),
    )


def _numbered_draws(number: int) -> Draw:
    if number >= _FIRST_TWISTER_NUMBER:
        twister = random.Random(number)
        return lambda n: int(twister.random() * n)
    state = number

    def draw(n: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % 2**31
        return (state >> 16) % n

    return draw
