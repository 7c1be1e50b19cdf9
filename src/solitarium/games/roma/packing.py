"""A table in the forms that are stored.

The full form is ``LEVEL EQUALS MOVES WON|NUMBERS|OPERATIONS|CARDS``, with single spaces in each
part. A card on the table is ``ROW:COLUMN:CARD:CHOICE``, where choices count from 0.

A typed deal can make that 100 kB, so a long one may refer to its deal instead:
``LEVEL EQUALS MOVES WON NUMBERS OPERATIONS|PLACES``, which counts the cards left in each pile. The
others are on the table. In the deal's order, each has a character for its row, one for its column
and, if it is a multivalor, one for its choice.

In a short game, ``LEVEL`` is followed by a slash and the goal.
"""

import string
from collections import defaultdict
from functools import lru_cache

from solitarium.games.roma.cards import EQUALS, Card, read_card
from solitarium.games.roma.goals import SHEET_GOAL
from solitarium.games.roma.layout import REACH, Cell, Layout
from solitarium.games.roma.rules import Table

_LONGEST_IN_FULL = 1200
_DIGITS = string.digits + string.ascii_letters


def pack(table: Table, deal: str = "") -> str:
    level = table.level if table.goal == SHEET_GOAL else f"{table.level}/{table.goal}"
    counts = (level, table.equals, table.moves_used, int(table.is_won))
    cards = [
        f"{row}:{column}:{card}:{_choice(card)}" for (row, column), card in table.layout.items()
    ]
    parts = (counts, table.numbers, table.operations, cards)
    full = "|".join(" ".join(map(str, part)) for part in parts)
    if not deal or len(full) <= _LONGEST_IN_FULL:
        return full
    places = defaultdict(list)
    for (row, column), card in table.layout.items():
        choice = _DIGITS[int(_choice(card))] if card.choices else ""
        places[str(card)].append(_DIGITS[row + REACH] + _DIGITS[column + REACH] + choice)
    left = len(table.numbers), len(table.operations)
    drawn = _drawn(unpack(deal), *left, table.equals)
    return (
        f"{' '.join(map(str, counts + left))}|{''.join(places[str(card)].pop() for card in drawn)}"
    )


def unpack(packed: str, deal: str = "") -> Table:
    counts, *parts = packed.split("|")
    level, goal = level_and_goal(counts)
    equals, moves_used, won, *left = map(int, counts.split()[1:])
    if left:
        dealt, digits = unpack(deal), map(_DIGITS.index, parts[0])
        numbers = dealt.numbers[len(dealt.numbers) - left[0] :]
        operations = dealt.operations[len(dealt.operations) - left[1] :]
        cards = [
            (
                Cell(next(digits) - REACH, next(digits) - REACH),
                card.standing_for(card.choices[next(digits)]) if card.choices else card,
            )
            for card in _drawn(dealt, left[0], left[1], equals)
        ]
    else:
        numbers, operations = (tuple(map(read_card, pile.split())) for pile in parts[:2])
        cards = list(map(_laid_card, parts[2].split()))
    return Table(level, numbers, operations, equals, Layout(cards), moves_used, bool(won), goal)


def level_and_goal(packed: str) -> tuple[int, int]:
    level, _, goal = packed.partition(" ")[0].partition("/")
    return int(level), int(goal or SHEET_GOAL)


def _drawn(dealt: Table, numbers: int, operations: int, equals: int) -> list[Card]:
    """The deal's cards that are on the table, when that many are left in the piles."""
    return [
        *dealt.layout.values(),
        *dealt.numbers[: len(dealt.numbers) - numbers],
        *dealt.operations[: len(dealt.operations) - operations],
        *[EQUALS] * (dealt.equals - equals),
    ]


def _choice(card: Card) -> int | str:
    return card.choices.index(card.value) if card.choices else ""


@lru_cache(maxsize=4096)  # a move leaves nearly every card as it was
def _laid_card(packed: str) -> tuple[Cell, Card]:
    row, column, name, choice = packed.split(":")
    card = read_card(name)
    if choice:
        card = card.standing_for(card.choices[int(choice)])
    return Cell(int(row), int(column)), card
