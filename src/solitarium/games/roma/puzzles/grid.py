"""Crossing sums into a compact crossword."""

from collections import Counter
from typing import NamedTuple

from solitarium.core.shuffling import Draw, shuffled
from solitarium.games.roma.layout import Cell
from solitarium.games.roma.puzzles.sums import Sum, Sums

#: The cells of a sum's cards. Its equals sign lies between the last two.
Slot = tuple[Cell, ...]

_OFFSETS = (0, 1, 2, 4)


class Grid(NamedTuple):
    faces: dict[Cell, str]
    lines: list[Slot]


def build(sums: Sums, equalities: int, decks: int, draw: Draw) -> Grid | None:
    """A crossword from the cards of so many decks, or none if it runs into a dead end."""
    grid, slots = Grid({}, []), _slots(equalities)
    left = Counter({card: count * decks for card, count in sums.stock.items()})
    unused = sums.worth_asking
    while len(grid.lines) < equalities:
        joined = [slot for slot in slots if not grid.lines or grid.faces.keys() & slot]
        for slot in shuffled(joined, draw):
            if fitting := _fitting(unused, [grid.faces.get(cell) for cell in slot], left):
                break
        else:
            return None
        chosen = _choose(fitting, sums.stock, not grid.lines, draw)
        left.subtract(
            card for cell, card in zip(slot, chosen, strict=True) if cell not in grid.faces
        )
        grid.faces.update(zip(slot, chosen, strict=True))
        grid.lines.append(slot)
        slots = [other for other in slots if not _is_in_line(other, slot)]
        # A deck with few sums must repeat them.
        unused = unused if decks > 1 else [each for each in unused if set(each) != set(chosen)]
    return grid


def _slots(equalities: int) -> list[Slot]:
    """Numbers lie in even rows and columns, so no two lines can be side by side."""
    side = 2 * max(3, (equalities + 3) // 2)
    across = [
        tuple(Cell(row, start + offset) for offset in _OFFSETS)
        for row in range(0, side, 2)
        for start in range(0, side - 4, 2)
    ]
    return across + [tuple(Cell(column, row) for row, column in slot) for slot in across]


def _is_in_line(one: Slot, other: Slot) -> bool:
    """Whether the two share a cell and a direction."""
    same_way = (one[0].row == one[1].row) == (other[0].row == other[1].row)
    return same_way and not set(one).isdisjoint(other)


def _fitting(sums: list[Sum], lying: list[str | None], left: Counter[str]) -> list[Sum]:
    for at, card in enumerate(lying):
        sums = [each for each in sums if each[at] == card] if card else sums
    blanks = [at for at, card in enumerate(lying) if not card]
    needs = ([each[at] for at in blanks] for each in sums)
    return [
        each
        for each, needed in zip(sums, needs, strict=True)
        if all(needed.count(card) <= left[card] for card in needed)
    ]


def _choose(fitting: list[Sum], stock: Counter[str], is_first: bool, draw: Draw) -> Sum:
    """The first line has the deck's hardest operation. Numbers that it has many of come often."""
    signs = list(dict.fromkeys(each[1] for each in fitting))
    sign = signs[-1] if is_first else signs[draw(len(signs))]
    weighted = [
        each
        for each in fitting
        if each[1] == sign
        for _ in range(max(stock[each[0]], stock[each[2]], stock[each[3]]))
    ]
    return weighted[draw(len(weighted))]
