"""Taking cards out of a crossword, so that they go back in one way only."""

from collections import Counter

from solitarium.core.shuffling import Draw, shuffled
from solitarium.games.roma.layout import Cell
from solitarium.games.roma.puzzles.grid import Grid, Slot
from solitarium.games.roma.puzzles.sums import GAP, Sum


def choose_gaps(grid: Grid, count: int, patterns: frozenset[Sum], draw: Draw) -> list[Cell] | None:
    """As many as possible can be filled in turn, each as the last gap of some line."""
    cells = shuffled(grid.faces, draw)
    gaps: list[Cell] = []
    for in_turn in (True, False):
        for cell in cells:
            if cell in gaps or (in_turn and not _fill_in_turn(grid.lines, {*gaps, cell})):
                continue
            faces = grid.faces | dict.fromkeys([*gaps, cell], GAP)
            cards = Counter(grid.faces[gap] for gap in (*gaps, cell))
            if _solutions(Grid(faces, grid.lines), cards, patterns) == 1:
                gaps.append(cell)
            if len(gaps) == count:
                return gaps
    return None


def _fill_in_turn(lines: list[Slot], gaps: set[Cell]) -> bool:
    while last := next((found for line in lines if len(found := gaps & set(line)) == 1), None):
        gaps = gaps - last
    return not gaps


def _solutions(grid: Grid, cards: Counter[str], patterns: frozenset[Sum]) -> int:
    """How many ways the cards fill the gaps: 0, 1, or 2 for more."""
    faces = grid.faces
    unfilled = [gaps for line in grid.lines if (gaps := [c for c in line if faces[c] == GAP])]
    if not unfilled:
        return 1
    cell, found = min(unfilled, key=len)[0], 0
    crossing = [line for line in grid.lines if cell in line]
    for card in +cards:
        faces[cell] = card
        if found < 2 and all(tuple(faces[c] for c in line) in patterns for line in crossing):
            cards[card] -= 1
            found += _solutions(grid, cards, patterns)
            cards[card] += 1
    faces[cell] = GAP
    return min(found, 2)
