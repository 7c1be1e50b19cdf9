"""Making the most of cards where a person has put them: finishing lines, and putting them right."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from solitarium.core.words import Phrase, phrase
from solitarium.games.roma.arithmetic import State, judge
from solitarium.games.roma.cards import Face, Kind
from solitarium.games.roma.checker import Line
from solitarium.games.roma.drawing import printed
from solitarium.games.roma.layout import Cell, Spot
from solitarium.games.roma.moves import Move, Verb
from solitarium.solvers.advice import Hint
from solitarium.solvers.roma.analysis import Analysis, Plan, Spare
from solitarium.solvers.roma.crossword import Crossword, Slot
from solitarium.solvers.roma.equalities import Effort
from solitarium.solvers.roma.moves import moves_for, view_after
from solitarium.solvers.roma.new_lines import with_equals_signs

_EFFORT = 8000
_COMPARED = 4  #: of each sort of repair
_MOST_BLANKS = 5
_STARTS = 6


class _Begun(NamedTuple):
    """A place for a line, and the loose cards in it that are to stay."""

    analysis: Analysis
    slot: Slot
    kept: tuple[Spare, ...]


def repair(analysis: Analysis) -> Hint[Move] | None:
    """The steps that save the most moves by leaving cards where they lie, if any save one."""
    if analysis.gaps and (
        plan := with_equals_signs(analysis.gaps[:_COMPARED], analysis.free_equals_signs)
    ):
        moves = tuple(moves_for(analysis, plan))
        if view_after(analysis.view, moves):
            return Hint(moves, phrase("An equals sign is all that is missing here."))
    best, most = None, (analysis.slack, 1)
    for repairs in (_choices, _swaps, _completions):
        for hint in islice(repairs(analysis), _COMPARED):
            if not (view := view_after(analysis.view, hint.moves)):
                continue
            after = Analysis.of(view)
            gained = len(after.crossword.lines) - len(analysis.crossword.lines)
            stranded = after.loose and not after.lines_left and analysis.lines_left
            doomed = after.slack + after.half_placed < 0
            if gained > 0 and not stranded and not doomed and (after.slack, gained) > most:
                best, most = hint, (after.slack, gained)
    return best


def starting_points(analysis: Analysis) -> list[Analysis]:
    """Where there is no line yet, the table with each of a few loose numbers as its crossword."""
    if analysis.crossword.faces:
        return [analysis]
    lines = sorted(analysis.view.report.lines, key=lambda line: -len(line.cells))
    cells = dict.fromkeys([*(cell for line in lines for cell in line.cells), *analysis.view.layout])
    numbers = (cell for cell in cells if analysis.view.layout[cell].kind is Kind.NUMBER)
    return [
        analysis.around(Crossword({cell: analysis.view.layout[cell].value}))
        for cell in islice(numbers, _STARTS)
    ]


def spelled(faces: Sequence[Face]) -> str:
    """A line as a hint quotes it."""
    return " ".join(map(printed, faces))


def _choices(analysis: Analysis) -> Iterator[Hint[Move]]:
    for cell, value in analysis.view.offers.items():
        reason = phrase(
            "Let this multi-value card be {value}: that makes it true.", value=str(value)
        )
        yield Hint((Move(Verb.VALUE, (cell,), value),), reason)


def _swaps(analysis: Analysis) -> Iterator[Hint[Move]]:
    """Swaps that make more lines true, the best first."""
    layout, effort = analysis.view.layout, Effort(_EFFORT)
    lines_of: dict[Cell, list[Line]] = {cell: [] for cell in layout}
    for line in analysis.view.report.lines:
        for cell in line.cells:
            lines_of[cell].append(line)
    suspects = [
        cell
        for cell, lines in lines_of.items()
        if any(line.cause and len(line.cells) > 4 and len(line.cells) % 2 for line in lines)
    ]
    gains: dict[tuple[Cell, ...], int] = {}
    for first, second in product(suspects, layout):
        swapped = {first: layout[second].value, second: layout[first].value}
        gain = 0
        for line in dict.fromkeys(lines_of[first] + lines_of[second]):
            faces = tuple(map(swapped.get, line.cells, line.faces))
            gain += (judge(faces).state is State.TRUE) - (line.state is State.TRUE)
            effort.spend(1 + len(faces) // 8)
        if gain > 0:
            gains[tuple(sorted(swapped))] = gain
        if not effort.spend():
            break
    for cells in sorted(gains, key=lambda cells: -gains[cells]):
        first_card, second_card = (printed(layout[cell].value) for cell in cells)
        reason = phrase(
            "Swap the {first} and the {second}: that puts a false line right.",
            first=first_card,
            second=second_card,
        )
        yield Hint((Move(Verb.SWAP, cells),), reason)


def _completions(analysis: Analysis) -> Iterator[Hint[Move]]:
    """Ways to finish a line that has been begun, those that keep the most cards first."""
    effort = Effort(_EFFORT)
    begun = [each for start in starting_points(analysis) for each in _begun(start.unbounded())]
    begun.sort(key=lambda each: (-len(each.kept), len(each.slot)))
    for each in begun:
        if not effort.spend(10):
            return
        if found := _filled(each, effort):
            plan, faces = found
            yield Hint(tuple(moves_for(each.analysis, plan)), _finishing(faces))


def _finishing(faces: Sequence[Face]) -> Phrase:
    return phrase("Finish the line that you have begun: {line}.", line=spelled(faces))


def _begun(analysis: Analysis) -> Iterator[_Begun]:
    loose = analysis.loose
    for anchors in analysis.crossword.anchors.values():
        for anchor in anchors:
            if loose.keys().isdisjoint(anchor.slot(min(anchor.before, 8), min(anchor.after, 8))):
                continue
            for before, after in product(range(0, anchor.before + 1, 2), range(0, 9, 2)):
                if after > anchor.after or not 4 <= before + after <= 8:
                    continue
                slot = anchor.slot(before, after)
                fitting = [
                    loose[cell]
                    for at, cell in enumerate(slot)
                    if cell in loose and (loose[cell].card.kind is Kind.NUMBER) == (at % 2 == 0)
                ]
                for size in (len(fitting), len(fitting) - 1):
                    if size > 0 and len(slot) - 1 - size <= _MOST_BLANKS:
                        yield from (
                            _Begun(analysis, slot, kept) for kept in combinations(fitting, size)
                        )


def _filled(begun: _Begun, effort: Effort) -> tuple[Plan, tuple[Face, ...]] | None:
    """Cards for the blanks that make the line true."""
    analysis, slot, kept = begun
    staying: dict[Spot | None, Spare] = {spare.cell: spare for spare in kept}
    has_equals = any(spare.card.kind is Kind.EQUALS for spare in kept)
    supply = [
        _distinct(
            [spare for spare in analysis.lying(kind) if spare not in kept] + analysis.top(kind),
            analysis,
        )
        for kind in (Kind.NUMBER, Kind.OPERATION)
    ]
    blanks = [cell for cell in slot if cell not in analysis.crossword.faces]
    open_signs = [cell for cell in slot[1::2] if cell not in staying]
    for equals in [None] if has_equals else open_signs if analysis.equals_signs else []:
        choices = [
            [analysis.free_equals_signs[0]]
            if cell == equals
            else [staying[cell]]
            if cell in staying
            else supply[slot.index(cell) % 2]
            for cell in blanks
        ]
        for cards in product(*choices):
            if not effort.spend():
                return None
            if len(set(cards)) < len(cards):
                continue
            for values in product(*(spare.options for spare in cards)):
                chosen = dict(zip(blanks, values, strict=True))
                faces = tuple(
                    chosen[c] if c in chosen else analysis.crossword.faces[c] for c in slot
                )
                if judge(faces).state is State.TRUE:
                    return dict(zip(blanks, zip(cards, values, strict=True), strict=True)), faces
                if not effort.spend():
                    return None
    return None


def _distinct(spares: list[Spare], analysis: Analysis) -> list[Spare]:
    """Two at most of each card, with those that are in no true line first."""
    seen: list[tuple[Face, ...]] = []
    chosen = []
    for spare in sorted(spares, key=lambda spare: spare.cell in analysis.settled):
        if seen.count(spare.options) < 2:
            seen.append(spare.options)
            chosen.append(spare)
    return chosen
