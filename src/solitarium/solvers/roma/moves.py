"""Turning a plan into moves, and trying them out."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice, product, takewhile

from solitarium.core.errors import IllegalMoveError
from solitarium.games.roma.cards import Face
from solitarium.games.roma.layout import REACH, Cell, Spot, is_on_grid, neighbours
from solitarium.games.roma.moves import Move, Verb
from solitarium.games.roma.rules import Table, View
from solitarium.solvers.roma.analysis import Analysis, Plan, Spare

_CELLS_COMPARED = 40
_ROW_LENGTH = 11
_LINE_REACH = 4  #: how far most lines go from the number that they cross
_IN_THE_WAY = 3  #: a cell that touches a likely line counts as this much further off


def moves_for(analysis: Analysis, plan: Plan) -> list[Move]:
    """Moves that put each card of the plan in its cell: one for a loose card, none for a new one.

    Loose cards go first, so that a player who asks again halfway still has the same cards in sight.
    But only equals signs may be laid after the last move, so with none to spare new cards go first.
    """
    plan = _keeping_equal_cards(analysis, plan)
    lying: dict[Spot, Spare] = dict(analysis.loose)
    fresh = [cell for cell, (spare, _) in plan.items() if not spare.cell]
    fresh.sort(key=lambda cell: (plan[cell][1] == "=", plan[cell][0].depth))
    shifts = list(_shifts(plan, lying))
    early = 0
    if sum(move.cost for move in shifts) >= analysis.view.moves_left:
        early = len(list(takewhile(lambda cell: cell not in analysis.loose, fresh)))
    moves = [*(_laying(cell, *plan[cell]) for cell in fresh[:early]), *shifts]
    for cell in fresh[early:]:
        if cell in lying:
            aside = spare_cell(analysis, lying.keys() | plan.keys())
            lying[aside] = lying.pop(cell)
            moves.append(Move(Verb.MOVE, (Cell(*cell), aside)))
        moves.append(_laying(cell, *plan[cell]))
    return moves


def spare_cell(analysis: Analysis, taken: Collection[Spot] = ()) -> Cell:
    """A cell for a card to wait in: near the crossword, clear of all cards, and out of the way.

    Lines run along the rows and columns of their numbers, so those between stay free.
    """
    crossword = analysis.crossword
    filled: set[Spot] = {*analysis.view.layout, *crossword.faces, *taken}
    if not filled:
        return Cell(0, 0)
    if not crossword.faces:
        # In a row, the first line can often be made with some of the cards left where they lie.
        row, column = min(filled)
        in_row = (Cell(row, column + far) for far in range(2, _ROW_LENGTH, 2))
        return next(_clear_cells(chain(filter(is_on_grid, in_row), _spiral(row, column)), filled))
    (top, left), (bottom, right) = crossword.corners
    middle = (top + (bottom - top) // 4 * 2 + 1, left + (right - left) // 4 * 2 + 1)
    wanted = {
        cell
        for anchors in crossword.anchors.values()
        for anchor in anchors
        for cell in anchor.slot(min(anchor.before, _LINE_REACH), min(anchor.after, _LINE_REACH))
    }
    return min(
        islice(_clear_cells(_spiral(*middle), filled), _CELLS_COMPARED),
        key=lambda cell: (
            crossword.distance_from_middle(cell)
            + _IN_THE_WAY * (not wanted.isdisjoint(neighbours(cell)))
        ),
    )


def _clear_cells(cells: Iterable[Cell], filled: set[Spot]) -> Iterator[Cell]:
    """Those of the cells that touch no card. With none, the empty ones."""
    empty, found = [], False
    for cell in cells:
        if filled.isdisjoint(product(*(range(at - 1, at + 2) for at in cell))):
            found = True
            yield cell
        elif cell not in filled:
            empty.append(cell)
    if not found:
        yield from empty  # a spiral has more cells than any deal has cards


def view_after(view: View, moves: Iterable[Move]) -> View | None:
    """The view after moves that draw only cards in sight, or ``None`` if one is illegal."""
    numbers, operations = (
        (pile.top, *pile.beneath) if pile.top else () for pile in (view.numbers, view.operations)
    )
    table = Table(
        0, numbers, operations, view.equals.size, view.layout, view.moves_used, goal=view.goal
    )
    try:
        for move in moves:
            table = table.play(move)
    except IllegalMoveError:
        return None
    return table.view


def _keeping_equal_cards(analysis: Analysis, plan: Plan) -> Plan:
    """The same plan, but a cell that holds the right card already keeps it."""
    plan = dict(plan)
    for cell in plan:
        spare, value = plan[cell]
        twin = analysis.loose.get(cell)
        if twin and twin != spare and twin.options == spare.options:
            plan |= {at: (spare, face) for at, (other, face) in plan.items() if other == twin}
            plan[cell] = (twin, value)
    return plan


def _shifts(plan: Plan, lying: dict[Spot, Spare]) -> Iterator[Move]:
    """Move the plan's loose cards, keeping track in ``lying`` of those that a swap displaces."""
    for cell, (spare, value) in sorted(plan.items()):
        if not spare.cell:
            continue
        source = next(at for at, other in lying.items() if other == spare)
        if source != cell:
            verb = Verb.SWAP if cell in lying else Verb.MOVE
            yield Move(verb, (Cell(*source), Cell(*cell)))
            del lying[source]
            if cell in lying:
                lying[source] = lying[cell]
            lying[cell] = spare
        if not isinstance(value, str) and value != spare.card.value:
            yield Move(Verb.VALUE, (Cell(*cell),), value)


def _laying(cell: Spot, spare: Spare, value: Face) -> Move:
    chosen = value if spare.card.choices and not isinstance(value, str) else None
    return Move(Verb(spare.card.kind.value), (Cell(*cell),), chosen)


def _spiral(row: int, column: int) -> Iterator[Cell]:
    """The table's cells at even distances from one, the nearest first."""
    for ring in range(0, 2 * REACH + 2, 2):
        for down in range(-ring, ring + 1, 2):
            for across in range(-ring, ring + 1, 2 if abs(down) == ring else 2 * ring):
                if is_on_grid(cell := Cell(row + down, column + across)):
                    yield cell
