"""Which of the cards in sight to try first for the next line."""

from collections.abc import Sequence
from itertools import islice, product

from solitarium.games.roma.cards import Kind
from solitarium.solvers.roma.analysis import Analysis, Spare
from solitarium.solvers.roma.new_lines import handfuls

SIZES = (1, 2, 3)  #: how many operations a line may have
OPERATIONS_KEPT = 3  #: for the last line

_NUMBER_HANDFULS, _OPERATION_HANDFULS = 150, 6  #: of each size

# The merit of a line is the awkwardness that it gets rid of, less these costs.
_SHARE_OF_A_TOP_CARD = 0.6  #: which is no burden until it is drawn
_SHARE_OF_AN_OPERATION = 1.5  #: as there are fewer to choose from
_EACH_OPERATION = 0.3
_EACH_KEPT_OPERATION = 2.0
_EACH_CARD_TOO_MANY = 2.0  #: left loose for the lines to come
_EACH_NUMBER_TOO_FEW = 0.6  #: left loose, when moves are too scarce to lay more aside


def by_merit(analysis: Analysis) -> list[tuple[Spare, ...]]:
    """The handfuls that a line could be made of, those that leave the best table first."""
    numbers, operations = (
        analysis.awkward_first(analysis.top(kind) + analysis.lying(kind))
        for kind in (Kind.NUMBER, Kind.OPERATION)
    )
    to_come = analysis.lines_left - 1
    usable = min(analysis.supply(Kind.OPERATION), analysis.supply(Kind.NUMBER) - to_come - 1)
    merits = {}
    for size in SIZES:
        borrowed = min(size - 1, max(OPERATIONS_KEPT - 1 - (usable - size - to_come), 0))
        cost = _EACH_OPERATION * size + _EACH_KEPT_OPERATION * borrowed
        for (some, relief, numbers_left), (signs, sign_relief, operations_left) in product(
            _rated(analysis, numbers, size + 1, _NUMBER_HANDFULS),
            _rated(analysis, operations, size, _OPERATION_HANDFULS),
        ):
            too_many = max(numbers_left - 1.5 * to_come, operations_left - 0.7 * to_come, 0)
            too_few = max(to_come - numbers_left - analysis.slack / 4, 0)
            merits[some + signs] = (
                relief
                + _SHARE_OF_AN_OPERATION * sign_relief
                - _EACH_CARD_TOO_MANY * too_many
                - _EACH_NUMBER_TOO_FEW * too_few
                - cost
            )
    return sorted(merits, key=merits.__getitem__, reverse=True)


def _rated(
    analysis: Analysis, spares: Sequence[Spare], size: int, most: int
) -> list[tuple[tuple[Spare, ...], float, int]]:
    """Handfuls, each with the awkwardness that it takes away and the loose cards that it leaves."""
    relief = {
        spare: analysis.awkwardness(spare) * (1 if spare.cell else _SHARE_OF_A_TOP_CARD)
        for spare in spares
    }
    loose = sum(bool(spare.cell) for spare in spares)
    return [
        (some, sum(map(relief.__getitem__, some)), loose - sum(bool(spare.cell) for spare in some))
        for some in islice(handfuls(spares, size), most)
    ]
