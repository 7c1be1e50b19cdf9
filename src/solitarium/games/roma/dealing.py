"""Shuffling a deck's piles, by a deal number or by any source of draws."""

import random

from solitarium.core.game import check_level
from solitarium.core.shuffling import Draw, draws_from, read_number, shuffled
from solitarium.games.roma.deals import DEFAULT_LEVEL
from solitarium.games.roma.decks import Deck, own_decks
from solitarium.games.roma.rules import Table


def deal(level: int | Deck = DEFAULT_LEVEL, number: int | None = None) -> Table:
    """The deal with that number, of up to 20 digits, or with no number a random one.

    ``level`` is one of ours, from 1 to 4, or a deck of your own.
    """
    deck = level if isinstance(level, Deck) else own_decks()[check_level(level, own_decks())]
    if number is None:
        return shuffle(deck, random.SystemRandom().randrange)
    return shuffle(deck, draws_from(f"roma {deck.level} {read_number(number)}".encode()))


def shuffle(deck: Deck, draw: Draw) -> Table:
    """The deal whose order ``draw`` decides: first the numbers, then the operations."""
    numbers = tuple(shuffled(deck.numbers, draw))
    return Table(deck.level, numbers, tuple(shuffled(deck.operations, draw)), deck.equals)
