"""The cards that lie on the table, by cell."""

from collections.abc import Callable, Collection, ItemsView, Iterable, Iterator, KeysView, Mapping
from functools import partial
from typing import NamedTuple

from solitarium.games.roma.cards import Card
from solitarium.games.roma.drawing import draw

REACH = 30  #: rows and columns run from -30 to 30


class Cell(NamedTuple):
    row: int
    column: int

    def __str__(self) -> str:
        return f"{self.row},{self.column}"


#: A cell, or a plain ``(row, column)``, which is equal to it.
Spot = tuple[int, int]

ACROSS, DOWN = (0, 1), (1, 0)

_cell: Callable[[Spot], Cell] = partial(tuple.__new__, Cell)  # as Cell(*spot), in a third the time


class Layout(Mapping[Cell, Card]):
    """Cards by cell, in reading order. It never changes, and prints as a table's text."""

    def __init__(self, cards: Mapping[Cell, Card] | Iterable[tuple[Cell, Card]] = ()) -> None:
        pairs = cards.items() if isinstance(cards, Mapping) else cards
        self._cards: dict[Cell, Card] = dict(sorted(pairs))

    def __getitem__(self, cell: Cell) -> Card:
        return self._cards[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __contains__(self, cell: object) -> bool:
        return cell in self._cards

    def keys(self) -> KeysView[Cell]:
        return self._cards.keys()

    def items(self) -> ItemsView[Cell, Card]:
        return self._cards.items()

    def __hash__(self) -> int:
        return hash(tuple(self._cards.items()))

    def changed(self, changes: Mapping[Cell, Card | None]) -> "Layout":
        """The layout with those cells filled, or emptied where the card is ``None``."""
        cards: dict[Cell, Card | None] = {**self._cards, **changes}
        return Layout([(cell, card) for cell, card in cards.items() if card])

    def __str__(self) -> str:
        """The first cell is 0,0, or further out where cards lie above it or to its left."""
        rows, columns = (
            range(min(0, *axis), max(axis) + 1) for axis in zip(*self or [(0, 0)], strict=True)
        )
        names = {cell: f"{value}{'m' * bool(choices)}" for cell, (value, choices) in self.items()}
        width = max([3, *map(len, names.values())])
        return "\n".join(
            " ".join(names.get(Cell(row, column), ".").rjust(width) for column in columns)
            for row in rows
        )

    def __repr__(self) -> str:
        return f"<Layout of {len(self)} cards>"

    def _repr_svg_(self) -> str:
        return draw(self.items())


def runs(cells: Collection[Spot]) -> Iterator[tuple[Cell, ...]]:
    """Every unbroken run of two or more of the cells: those across, then those down."""
    for down, across in (ACROSS, DOWN):
        for row, column in cells:
            if (row - down, column - across) in cells or (row + down, column + across) not in cells:
                continue
            run, spot = [], (row, column)
            while spot in cells:
                run.append(_cell(spot))
                spot = spot[0] + down, spot[1] + across
            yield tuple(run)


def full_blocks(cells: Collection[Spot]) -> Iterator[tuple[Cell, ...]]:
    """Every 2×2 block that the cells fill."""
    for row, column in cells:
        if (row + 1, column + 1) in cells and all(
            corner in cells for corner in ((row + 1, column), (row, column + 1))
        ):
            yield tuple(Cell(row + down, column + across) for down in (0, 1) for across in (0, 1))


def islands(cells: Collection[Cell]) -> list[tuple[Cell, ...]]:
    """The groups of cells that touch side to side, the largest first."""
    groups, unvisited = [], set(cells)
    for start in cells:
        if start in unvisited:
            unvisited.remove(start)
            group = [start]
            for cell in group:
                reached = unvisited.intersection(neighbours(cell))
                unvisited -= reached
                group += reached
            groups.append(tuple(sorted(map(_cell, group))))
    return sorted(groups, key=len, reverse=True)


def neighbours(cell: Spot) -> tuple[Spot, ...]:
    """The four cells that share a side with this one."""
    row, column = cell
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


def is_on_grid(cell: Spot) -> bool:
    return -REACH <= cell[0] <= REACH and -REACH <= cell[1] <= REACH
