"""Arguments that a game cannot be won. Each is certain, and so none is clever."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from solitarium.games.roma.arithmetic import State
from solitarium.games.roma.cards import Kind
from solitarium.games.roma.layout import Cell, full_blocks, neighbours
from solitarium.games.roma.rules import View

# What a line needs. A card serves two lines at most, as lines may cross at a sign too.
_IN_A_LINE = {Kind.NUMBER: 3, Kind.OPERATION: 1, Kind.EQUALS: 1}


def cannot_win(view: View) -> bool:
    """Whether it is proved that no moves can win, whatever the piles' order."""
    if view.report.valid:
        return False
    if not view.moves_left and any(_beyond_equals_signs(view)):
        return True
    return _too_few_cards(view) or _flaws_apart(view) > 2 * view.moves_left


def _too_few_cards(view: View) -> bool:
    cards = Counter(card.kind for card in view.layout.values())
    for kind in Kind if view.moves_left else (Kind.EQUALS,):
        cards[kind] += view.pile(kind).size
    return any(2 * cards[kind] < view.goal * each for kind, each in _IN_A_LINE.items())


def _flaws_apart(view: View) -> int:
    """Count flaws that no added card can cure, and that share no cell. A move changes two cells."""
    layout = view.layout
    flaws: list[tuple[Cell, ...]] = [
        pair
        for line in view.report.lines
        for pair in pairwise(line.cells)
        if (layout[pair[0]].kind is Kind.NUMBER) == (layout[pair[1]].kind is Kind.NUMBER)
    ]
    used: set[Cell] = set()
    count = 0
    for cells in (*flaws, *full_blocks(layout)):
        if used.isdisjoint(cells):
            used.update(cells)
            count += 1
    return count


def _beyond_equals_signs(view: View) -> Iterator[bool]:
    """For each line and card, whether laying equals signs and choosing values cannot save it."""
    layout = view.layout
    for line in view.report.lines:
        # The only card that could lengthen it would be its second equals sign.
        yield (
            "=" in line.faces
            and line.state is not State.TRUE
            and not any(layout[cell].choices for cell in line.cells)
        )
    for cell, card in layout.items():
        if not any(near in layout for near in neighbours(cell)):
            across_a_gap = [(2 * r - cell.row, 2 * c - cell.column) for r, c in neighbours(cell)]
            yield card.kind is not Kind.NUMBER or not any(far in layout for far in across_a_gap)
