"""Shuffling a deck's piles, by a deal number or by any source of draws."""

import random

from solitarium.core.game import check_level
from solitarium.core.shuffling import Draw, draws_from, read_number, shuffled
from solitarium.games.roma.deals import DEFAULT_LEVEL
from solitarium.games.roma.decks import Deck, own_decks
from solitarium.games.roma.goals import SHEET_GOAL, read_goal
from solitarium.games.roma.rules import Table


def deal(
    level: int | Deck = DEFAULT_LEVEL, number: int | None = None, goal: int = SHEET_GOAL
) -> Table:
    """The deal with that number, of up to 20 digits, or with no number a random one.

    ``level`` is one of ours, from 1 to 4, or a deck of your own. A ``goal`` of 3, 5 or 7
    equalities makes a short game of the same cards.
    """
    deck = level if isinstance(level, Deck) else own_decks()[check_level(level, own_decks())]
    if number is None:
        return shuffle(deck, random.SystemRandom().randrange, goal)
    return shuffle(deck, draws_from(f"roma {deck.level} {read_number(number)}".encode()), goal)


def shuffle(deck: Deck, draw: Draw, goal: int = SHEET_GOAL) -> Table:
    """The deal whose order ``draw`` decides: first the numbers, then the operations."""
    numbers = tuple(shuffled(deck.numbers, draw))
    operations = tuple(shuffled(deck.operations, draw))
    return Table(deck.level, numbers, operations, deck.equals, goal=read_goal(goal))
