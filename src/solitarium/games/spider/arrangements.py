"""Whole tables that fit what is known: every one of them, or one drawn at random."""

import operator
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from math import factorial, prod
from typing import SupportsIndex

from solitarium.core.arguments import require_type
from solitarium.games.spider.cards import UNKNOWN, Card
from solitarium.games.spider.rules import Column, Table, View


def sample(known: Table | View, seed: SupportsIndex | random.Random | None = None) -> Table:
    """A whole table that fits a view, or a table with unknown cards. Each is equally likely.

    The same ``seed`` gives the same table. For a series, pass one ``random.Random`` each time.
    """
    table = as_table(known)
    cards = list(table.unknown_cards)
    if not isinstance(seed, random.Random):
        seed = random.Random(None if seed is None else operator.index(seed))
    seed.shuffle(cards)
    return _filled(table, cards)


def count_arrangements(known: Table | View) -> int:
    """How many different whole tables fit. Copies of a card are alike."""
    cards = as_table(known).unknown_cards
    return factorial(len(cards)) // prod(map(factorial, Counter(cards).values()))


def arrangements(known: Table | View) -> Iterator[Table]:
    """Each different whole table that fits, once."""
    table = as_table(known)
    return (_filled(table, order) for order in _orders(Counter(table.unknown_cards)))


def as_table(known: Table | View) -> Table:
    require_type(known, Table, View)
    return Table.from_view(known) if isinstance(known, View) else known


def _orders(cards: Counter[Card]) -> Iterator[tuple[Card, ...]]:
    if not cards:
        yield ()
    for card in cards:
        yield from ((card, *rest) for rest in _orders(cards - Counter([card])))


def _filled(table: Table, cards: Iterable[Card]) -> Table:
    supply = iter(cards)

    def fill(pile: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(next(supply) if card == UNKNOWN else card for card in pile)

    columns = tuple(Column(fill(down), up) for down, up in table.columns)
    return Table(table.suits, columns, fill(table.stock), table.sets)
