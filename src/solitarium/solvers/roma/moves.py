"""Turning a plan into moves, and trying them out."""

from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile

from solitarium.core.errors import IllegalMoveError
from solitarium.games.roma.cards import Face
from solitarium.games.roma.layout import REACH, Cell, Spot, is_on_grid
from solitarium.games.roma.moves import Move, Verb
from solitarium.games.roma.rules import Table, View
from solitarium.solvers.roma.analysis import Analysis, Plan, Spare

_ROOM_TO_GROW = 4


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
    """A cell for a card to wait in, near the crossword but clear of every other card.

    Lines run along the rows and columns of their numbers, so those between stay free.
    """
    filled = {*analysis.view.layout, *analysis.crossword.faces, *taken}
    if not filled:
        return Cell(0, 0)
    growing = {*analysis.crossword.faces, *taken} or {max(filled)}
    row, column = min(growing, key=lambda cell: (cell[0] + cell[1], cell))
    candidates = (cell for cell in _spiral(row + 1, column + 1) if cell not in filled)
    first = next(candidates)  # there are more such cells than any deal has cards
    return next(
        (
            cell
            for cell in candidates
            if _is_clear(cell, filled, 1) and _is_clear(cell, growing, _ROOM_TO_GROW)
        ),
        first,
    )


def _is_clear(cell: Cell, others: Collection[Spot], margin: int) -> bool:
    near = range(-margin, margin + 1)
    return all(
        (cell.row + down, cell.column + across) not in others for down in near for across in near
    )


def view_after(view: View, moves: Iterable[Move]) -> View | None:
    """The view after moves that draw only cards in sight, or ``None`` if one is illegal."""
    numbers, operations = (
        (pile.top, *pile.beneath) if pile.top else () for pile in (view.numbers, view.operations)
    )
    table = Table(0, numbers, operations, view.equals.size, view.layout, view.moves_used)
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
