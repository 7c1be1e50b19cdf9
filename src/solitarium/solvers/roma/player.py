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
from solitarium.solvers.roma.building import NewLine, place, use_up, whole_plan
from solitarium.solvers.roma.choosing import OPERATIONS_KEPT, SIZES, by_merit
from solitarium.solvers.roma.equalities import Effort
from solitarium.solvers.roma.mending import mend, seeded, spelled
from solitarium.solvers.roma.steps import imagined, moves_for, parking
from solitarium.solvers.roma.survey import Spare, Survey

_EFFORT = 12_000
_SLACK_AT_EASE = 6  #: with less, it is time to finish rather than to score
_SLACK_TO_REBUILD = 3
_LAST_LINES = 2  #: that are looked for together
_LOOSE_FOR_A_LINE = 5  #: with more, a line gets too long to search for
_LEAVES_TRIED = 6
_VERY_AWKWARD = 0.8


def next_steps(view: View) -> Hint[Move] | None:
    """The next few moves towards a win, or ``None`` if there is no way that the player can find."""
    survey = Survey.of(view)
    if view.report.valid and not _can_afford_another(survey):
        reason = phrase(
            "The table wins. Finish now, with {points} points.", points=view.report.equalities
        )
        return Hint((FINISH,), reason)
    if mended := mend(survey):
        return mended
    if _is_hopeless(survey):
        return None
    return (
        _close(survey)
        or (_add_line(survey) if _may_leave_cards_over(survey) else None)
        or (_rebuild(survey) if _should_rebuild(survey) else None)
        or (_lay_aside(survey) if survey.slack > 0 or not survey.crossword.lines else None)
    )


def next_points(view: View) -> Hint[Move] | None:
    """The next few moves towards one more equality, in a game that is given up for lost."""
    survey = Survey.of(view)
    return (_add_line(survey) or _lay_aside(survey)) if survey.lines_left > 0 else None


def _can_afford_another(survey: Survey) -> bool:
    """Whether to put a winning table at risk for more points."""
    pile = survey.view.operations
    easy = [
        card
        for card in (pile.top, *pile.beneath)
        if card and survey.awkwardness(Spare(card)) < _VERY_AWKWARD
    ]
    return (
        not survey.loose
        and survey.lines_left > 0
        and survey.slack >= _SLACK_AT_EASE
        and len(easy) >= OPERATIONS_KEPT
        and survey.supply(Kind.NUMBER) >= OPERATIONS_KEPT + 2
        and len(survey.crossword.anchors) >= 4
    )


def _is_hopeless(survey: Survey) -> bool:
    """Each line takes two numbers, and only one of them can come straight from the pile."""
    needed = survey.lines_needed
    slack = survey.slack + (not survey.crossword.lines)  # the first line's first card stays put
    return (
        needed > min(survey.lines_left, survey.supply(Kind.OPERATION))
        or 2 * needed > survey.supply(Kind.NUMBER)
        or slack < max(needed - len(survey.lying(Kind.NUMBER)), 0)
    )


def _may_leave_cards_over(survey: Survey) -> bool:
    """Not with the last line, nor the one before if there is still time to find both together."""
    if survey.lines_left != _LAST_LINES:
        return survey.lines_left > _LAST_LINES
    return (
        len(survey.loose) >= _LAST_LINES * _LOOSE_FOR_A_LINE - 1
        or survey.slack < _SLACK_AT_EASE - 1
        or not _pile_to_draw(survey)
    )


def _should_rebuild(survey: Survey) -> bool:
    if survey.slack < _SLACK_TO_REBUILD or not survey.loose:
        return False
    short_of_moves = survey.lines_left < _LAST_LINES and survey.slack < _SLACK_AT_EASE
    return short_of_moves or not _drawing_may_help(survey)


def _drawing_may_help(survey: Survey) -> bool:
    if not _pile_to_draw(survey):
        return False
    return (
        survey.lines_left >= _LAST_LINES
        or len(survey.loose) < survey.lines_left * _LOOSE_FOR_A_LINE
    )


def _close(survey: Survey) -> Hint[Move] | None:
    """Use up every loose card, if that makes the last lines or it is time to stop."""
    pressed = survey.slack < _SLACK_AT_EASE or survey.supply(Kind.OPERATION) <= OPERATIONS_KEPT
    fewest = 1 if pressed else survey.lines_left
    starts = seeded(survey)
    return _use_up(starts[0], fewest, survey.lines_left, _EFFORT) if starts else None


def _use_up(survey: Survey, fewest: int, most: int, steps: int) -> Hint[Move] | None:
    for top_numbers, top_operations in product((1, 0), repeat=2):
        numbers = survey.lying(Kind.NUMBER) + survey.top(Kind.NUMBER)[:top_numbers]
        operations = survey.lying(Kind.OPERATION) + survey.top(Kind.OPERATION)[:top_operations]
        if not max(fewest, survey.lines_needed, 1) <= len(numbers) - len(operations) <= most:
            continue
        numbers, operations = survey.awkward_first(numbers), survey.awkward_first(operations)
        lines = use_up(survey, survey.crossword, numbers, operations, Effort(steps))
        if lines and (moves := _legal_moves(survey, lines)):
            if len(lines) > _LAST_LINES:
                return _building(survey, lines[0])
            spelled_out = "; ".join(spelled(line.faces) for line in lines)
            return Hint(
                moves, phrase("Build {lines}: that leaves no card over.", lines=spelled_out)
            )
    return None


def _rebuild(survey: Survey) -> Hint[Move] | None:
    """Take a line apart, to have more cards to work with."""
    leaves = islice(survey.crossword.without_a_leaf(), _LEAVES_TRIED)
    starts = [survey.around(crossword) for crossword in leaves]
    hints = (_use_up(each, 1, min(each.lines_left, _LAST_LINES), _EFFORT // 4) for each in starts)
    hint = next(filter(None, hints), None)
    if not hint and not _drawing_may_help(survey):
        hint = next(filter(None, (_absorb(each, len(survey.loose)) for each in starts)), None)
    return hint and Hint(
        hint.moves, phrase("Take a line apart and use its cards again. {next}", next=hint.reason)
    )


def _absorb(survey: Survey, loose_before: int) -> Hint[Move] | None:
    """Put a longer line in place of one that was taken apart, so that fewer cards are loose."""
    least = len(survey.loose) - loose_before
    longer = [cards for cards in by_merit(survey) if sum(bool(s.cell) for s in cards) >= least]
    return _first_line(survey, longer, _EFFORT // _LEAVES_TRIED // 2)


def _add_line(survey: Survey) -> Hint[Move] | None:
    starts = seeded(survey)
    hints = (
        _first_line(each, by_merit(each), _EFFORT // len(SIZES) // len(starts)) for each in starts
    )
    return next(filter(None, hints), None)


def _first_line(
    survey: Survey, handfuls: Sequence[Sequence[Spare]], steps: int
) -> Hint[Move] | None:
    """Each length of line has its own effort, or long lines would leave none for short ones."""
    efforts = {2 * size + 1: Effort(steps) for size in SIZES}
    for cards in handfuls:
        effort = efforts[len(cards)]
        if effort.spend() and (line := place(survey, survey.crossword, cards, effort)):
            if hint := _building(survey, line):
                return hint
            effort.spend(steps // 2)  # trying out moves is slow
    return None


def _building(survey: Survey, line: NewLine) -> Hint[Move] | None:
    if not (moves := _legal_moves(survey, [line])):
        return None
    if not survey.crossword.lines:
        return Hint(moves, phrase("Start the crossword with {line}.", line=spelled(line.faces)))
    (anchor,) = survey.crossword.faces.keys() & line.slot
    reason = phrase(
        "Build {line}, crossing the {number} on the table.",
        line=spelled(line.faces),
        number=printed(survey.crossword.faces[anchor]),
    )
    return Hint(moves, reason)


def _legal_moves(survey: Survey, lines: Sequence[NewLine]) -> tuple[Move, ...]:
    moves = tuple(moves_for(survey, whole_plan(survey, lines)))
    return moves if imagined(survey.view, moves) else ()


def _pile_to_draw(survey: Survey) -> Kind | None:
    """The pile whose next card would do the most good. Lines take more numbers than operations."""
    lead = len(survey.lying(Kind.NUMBER)) - len(survey.lying(Kind.OPERATION))
    wanted = 1 if survey.lines_left < _LAST_LINES else 2 + (not survey.crossword.lines)
    kinds = (Kind.NUMBER, Kind.OPERATION) if lead < wanted else (Kind.OPERATION, Kind.NUMBER)
    return next((kind for kind in kinds if survey.view.pile(kind).size > 1), None)


def _lay_aside(survey: Survey) -> Hint[Move] | None:
    kind = _pile_to_draw(survey)
    if kind is None or not survey.view.moves_left:
        return None
    (top,) = survey.top(kind)
    name = str(top.card) if top.card.choices else printed(top.card.value)
    if survey.lines_left <= _LAST_LINES:
        reason = phrase(
            "The last lines must use every loose card. Lay the {card} aside to have more choice.",
            card=name,
        )
    else:
        reason = phrase(
            "I see no line in these cards yet. Lay the {card} aside to see the next.", card=name
        )
    return Hint((Move(Verb(kind.value), (parking(survey),)),), reason)
