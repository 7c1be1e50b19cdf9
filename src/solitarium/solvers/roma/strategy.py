"""The player that sees only the top cards. It decides from the view alone, and remembers nothing.

It lays a few cards aside, and makes lines of them and the top cards, spending awkward cards while
there is a choice. The last lines must use every loose card, so it looks for those together.
It cannot go round in circles: each piece of advice draws a card, costs a move or adds a line.
"""

from collections.abc import Sequence
from itertools import islice, product

from solitarium.core.words import phrase
from solitarium.games.roma.cards import Kind
from solitarium.games.roma.drawing import printed
from solitarium.games.roma.moves import FINISH, Move, Verb
from solitarium.games.roma.rules import View
from solitarium.solvers.advice import Hint
from solitarium.solvers.roma.analysis import Analysis, Spare
from solitarium.solvers.roma.card_choice import OPERATIONS_KEPT, SIZES, by_merit
from solitarium.solvers.roma.equalities import Effort
from solitarium.solvers.roma.moves import moves_for, spare_cell, view_after
from solitarium.solvers.roma.new_lines import NewLine, place, use_up, whole_plan
from solitarium.solvers.roma.repairs import repair, spelled, starting_points

_EFFORT = 12_000
_SLACK_AT_EASE = 6  #: with less, it is time to finish rather than to score
_SLACK_TO_REBUILD = 3
_LAST_LINES = 2  #: that are looked for together
_LOOSE_FOR_A_LINE = 5  #: with more, a line gets too long to search for
_REMOVALS_TRIED = 6
_VERY_AWKWARD = 0.8


def next_steps(view: View) -> Hint[Move] | None:
    """The next few moves towards a win, or ``None`` if there is no way that the player can find."""
    analysis = Analysis.of(view)
    if view.report.valid and not _can_afford_another(analysis):
        reason = phrase(
            "The table wins. Finish now, with {points} points.", points=view.report.equalities
        )
        return Hint((FINISH,), reason)
    if repaired := repair(analysis):
        return repaired
    if _is_hopeless(analysis):
        return None
    return _build(analysis) or _build(analysis.unbounded())


def _build(analysis: Analysis) -> Hint[Move] | None:
    return (
        _close(analysis)
        or (_add_line(analysis) if _may_leave_cards_over(analysis) else None)
        or (_rebuild(analysis) if _should_rebuild(analysis) else None)
        or (_lay_aside(analysis) if analysis.slack > 0 or not analysis.crossword.lines else None)
    )


def next_points(view: View) -> Hint[Move] | None:
    """The next few moves towards one more equality, in a game that is given up for lost."""
    analysis = Analysis.of(view)
    return (_add_line(analysis) or _lay_aside(analysis)) if analysis.lines_left > 0 else None


def _can_afford_another(analysis: Analysis) -> bool:
    """Whether to put a winning table at risk for more points."""
    pile = analysis.view.operations
    easy = [
        card
        for card in (pile.top, *pile.beneath)
        if card and analysis.awkwardness(Spare(card)) < _VERY_AWKWARD
    ]
    return (
        not analysis.loose
        and analysis.lines_left > 0
        and analysis.slack >= _SLACK_AT_EASE
        and len(easy) >= OPERATIONS_KEPT
        and analysis.supply(Kind.NUMBER) >= OPERATIONS_KEPT + 2
        and len(analysis.crossword.anchors) >= 4
    )


def _is_hopeless(analysis: Analysis) -> bool:
    """Each line takes two numbers, and only one of them can come straight from the pile."""
    needed = analysis.lines_needed
    slack = analysis.slack + (not analysis.crossword.lines)  # the first line's first card stays put
    return (
        needed > min(analysis.lines_left, analysis.supply(Kind.OPERATION))
        or 2 * needed > analysis.supply(Kind.NUMBER)
        or slack < max(needed - len(analysis.lying(Kind.NUMBER)), 0)
    )


def _may_leave_cards_over(analysis: Analysis) -> bool:
    """Not with the last line, nor the one before if there is still time to find both together."""
    if analysis.lines_left != _LAST_LINES:
        return analysis.lines_left > _LAST_LINES
    return (
        len(analysis.loose) >= _LAST_LINES * _LOOSE_FOR_A_LINE - 1
        or analysis.slack < _SLACK_AT_EASE - 1
        or not _pile_to_draw(analysis)
    )


def _should_rebuild(analysis: Analysis) -> bool:
    if analysis.slack < _SLACK_TO_REBUILD or not analysis.loose:
        return False
    short_of_moves = analysis.lines_left < _LAST_LINES and analysis.slack < _SLACK_AT_EASE
    return short_of_moves or not _drawing_may_help(analysis)


def _drawing_may_help(analysis: Analysis) -> bool:
    if not _pile_to_draw(analysis):
        return False
    return (
        analysis.lines_left >= _LAST_LINES
        or len(analysis.loose) < analysis.lines_left * _LOOSE_FOR_A_LINE
    )


def _close(analysis: Analysis) -> Hint[Move] | None:
    """Use up every loose card, if that makes the last lines or it is time to stop."""
    pressed = analysis.slack < _SLACK_AT_EASE or analysis.supply(Kind.OPERATION) <= OPERATIONS_KEPT
    fewest = 1 if pressed else analysis.lines_left
    starts = starting_points(analysis)
    return _use_up(starts[0], fewest, analysis.lines_left, _EFFORT) if starts else None


def _use_up(analysis: Analysis, fewest: int, most: int, steps: int) -> Hint[Move] | None:
    for top_numbers, top_operations in product((1, 0), repeat=2):
        numbers = analysis.lying(Kind.NUMBER) + analysis.top(Kind.NUMBER)[:top_numbers]
        operations = analysis.lying(Kind.OPERATION) + analysis.top(Kind.OPERATION)[:top_operations]
        if not max(fewest, analysis.lines_needed, 1) <= len(numbers) - len(operations) <= most:
            continue
        numbers, operations = analysis.awkward_first(numbers), analysis.awkward_first(operations)
        lines = use_up(analysis, analysis.crossword, numbers, operations, Effort(steps))
        if lines and (moves := _legal_moves(analysis, lines)):
            if len(lines) > _LAST_LINES:
                return _building(analysis, lines[0])
            spelled_out = "; ".join(spelled(line.faces) for line in lines)
            return Hint(
                moves, phrase("Build {lines}: that leaves no card over.", lines=spelled_out)
            )
    return None


def _rebuild(analysis: Analysis) -> Hint[Move] | None:
    """Take a line apart, to have more cards to work with."""
    smaller = islice(analysis.crossword.without_a_line(), _REMOVALS_TRIED)
    starts = [analysis.around(crossword) for crossword in smaller]
    hints = (_use_up(each, 1, min(each.lines_left, _LAST_LINES), _EFFORT // 4) for each in starts)
    hint = next(filter(None, hints), None)
    if not hint and not _drawing_may_help(analysis):
        hint = next(filter(None, (_absorb(each, len(analysis.loose)) for each in starts)), None)
    return hint and Hint(
        hint.moves, phrase("Take a line apart and use its cards again. {next}", next=hint.reason)
    )


def _absorb(analysis: Analysis, loose_before: int) -> Hint[Move] | None:
    """Put a longer line in place of one that was taken apart, so that fewer cards are loose."""
    least = len(analysis.loose) - loose_before
    longer = [cards for cards in by_merit(analysis) if sum(bool(s.cell) for s in cards) >= least]
    return _first_line(analysis, longer, _EFFORT // _REMOVALS_TRIED // 2)


def _add_line(analysis: Analysis) -> Hint[Move] | None:
    starts = starting_points(analysis)
    hints = (
        _first_line(each, by_merit(each), _EFFORT // len(SIZES) // len(starts)) for each in starts
    )
    return next(filter(None, hints), None)


def _first_line(
    analysis: Analysis, handfuls: Sequence[Sequence[Spare]], steps: int
) -> Hint[Move] | None:
    """Each length of line has its own effort, or long lines would leave none for short ones."""
    efforts = {2 * size + 1: Effort(steps) for size in SIZES}
    for cards in handfuls:
        effort = efforts[len(cards)]
        if effort.spend() and (line := place(analysis, analysis.crossword, cards, effort)):
            if hint := _building(analysis, line):
                return hint
            effort.spend(steps // 2)  # trying out moves is slow
    return None


def _building(analysis: Analysis, line: NewLine) -> Hint[Move] | None:
    if not (moves := _legal_moves(analysis, [line])):
        return None
    if not analysis.crossword.lines:
        return Hint(moves, phrase("Start the crossword with {line}.", line=spelled(line.faces)))
    (anchor,) = analysis.crossword.faces.keys() & line.slot
    reason = phrase(
        "Build {line}, crossing the {number} on the table.",
        line=spelled(line.faces),
        number=printed(analysis.crossword.faces[anchor]),
    )
    return Hint(moves, reason)


def _legal_moves(analysis: Analysis, lines: Sequence[NewLine]) -> tuple[Move, ...]:
    moves = tuple(moves_for(analysis, whole_plan(analysis, lines)))
    return moves if view_after(analysis.view, moves) else ()


def _pile_to_draw(analysis: Analysis) -> Kind | None:
    """The pile whose next card would do the most good. Lines take more numbers than operations."""
    lead = len(analysis.lying(Kind.NUMBER)) - len(analysis.lying(Kind.OPERATION))
    wanted = 1 if analysis.lines_left < _LAST_LINES else 2 + (not analysis.crossword.lines)
    kinds = (Kind.NUMBER, Kind.OPERATION) if lead < wanted else (Kind.OPERATION, Kind.NUMBER)
    return next((kind for kind in kinds if analysis.view.pile(kind).size > 1), None)


def _lay_aside(analysis: Analysis) -> Hint[Move] | None:
    kind = _pile_to_draw(analysis)
    if kind is None or not analysis.view.moves_left:
        return None
    (top,) = analysis.top(kind)
    name = str(top.card) if top.card.choices else printed(top.card.value)
    if analysis.lines_left <= _LAST_LINES:
        reason = phrase(
            "The last lines must use every loose card. Lay the {card} aside to have more choice.",
            card=name,
        )
    else:
        reason = phrase(
            "I see no line in these cards yet. Lay the {card} aside to see the next.", card=name
        )
    return Hint((Move(Verb(kind.value), (spare_cell(analysis),)),), reason)
