"""The player that sees only the top cards. It decides from the view alone, and remembers nothing.

It lays a few cards aside, and makes lines of them and the top cards, spending awkward cards while
there is a choice. The last line has no choice of cards, so moves and operations are kept for it.
It cannot go round in circles: each step draws a card, costs a move or adds a line.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from solitarium.core.words import counted, phrase
from solitarium.games.roma.cards import Kind
from solitarium.games.roma.checker import MIN_EQUALITIES
from solitarium.games.roma.drawing import printed
from solitarium.games.roma.moves import FINISH, Move, Verb
from solitarium.games.roma.rules import View
from solitarium.solvers.advice import Hint
from solitarium.solvers.roma.building import NewLine, handfuls, place, use_up, whole_plan
from solitarium.solvers.roma.equalities import Effort
from solitarium.solvers.roma.mending import mend, seeded, spelled
from solitarium.solvers.roma.steps import imagined, moves_for, parking
from solitarium.solvers.roma.survey import Spare, Survey

_EFFORT = 12_000
_HANDFULS = 150  #: of each length of line
_SLACK_TO_GO_ON = 6  #: with less, a table that wins is not put at risk for another point
_SLACK_TO_REBUILD = 5
_OPERATIONS_KEPT = 3  #: for the last line
_W = dict(top=0.6, over=2.0, short=0.6, long=0.3, anchor=0, opp=2, keep=2.0)


def next_steps(view: View) -> Hint[Move] | None:
    """The next few moves towards a win, or ``None`` if there is no way that the player can find."""
    survey = Survey.of(view)
    if view.report.valid and not _can_afford_another(survey):
        return _finish(view)
    if mended := mend(survey):
        return mended
    if _is_hopeless(survey):
        return None
    return _close(survey) or _add_line(survey) or _rebuild(survey) or _draw(survey)


def next_points(view: View) -> Hint[Move] | None:
    """The next few moves towards one more equality, in a game that is given up for lost."""
    survey = Survey.of(view)
    if not survey.lines_left:
        return None
    return _add_line(survey, may_strand=True) or _lay_aside(survey)


def _finish(view: View) -> Hint[Move]:
    reason = phrase(
        "The table wins. Finish now, with {count} points.", count=view.report.equalities
    )
    return Hint((FINISH,), reason)


def _can_afford_another(survey: Survey) -> bool:
    return (
        not survey.loose
        and survey.lines_left > 0
        and survey.slack >= _SLACK_TO_GO_ON
        and survey.supply(Kind.OPERATION) >= _OPERATIONS_KEPT
        and survey.supply(Kind.NUMBER) >= _OPERATIONS_KEPT + 2
        and len(survey.crossword.anchors) >= 4
    )


def _lines_needed(survey: Survey) -> int:
    """Ten in all, and one for each equals sign that is on the table."""
    return max(MIN_EQUALITIES - len(survey.crossword.lines), len(survey.lying(Kind.EQUALS)))


def _is_hopeless(survey: Survey) -> bool:
    """Each line takes two numbers, and only one of them can come straight from the pile."""
    needed = _lines_needed(survey)
    slack = survey.slack + (not survey.crossword.lines)  # the first line's first card stays put
    return (
        needed > min(survey.lines_left, survey.supply(Kind.OPERATION))
        or 2 * needed > survey.supply(Kind.NUMBER)
        or slack < max(needed - len(survey.lying(Kind.NUMBER)), 0)
    )


def _close(survey: Survey) -> Hint[Move] | None:
    """Use up every loose card, if that makes the last line or it is time to stop."""
    pressed = survey.slack < _SLACK_TO_GO_ON or survey.supply(Kind.OPERATION) <= _OPERATIONS_KEPT
    least = max(_lines_needed(survey), 1 if pressed or survey.lines_left < 2 else survey.lines_left)
    return _use_up(seeded(survey)[:1], least, survey.lines_left)


def _use_up(surveys: Sequence[Survey], least: int, most: int) -> Hint[Move] | None:
    for survey in surveys:
        for top_number, top_operation in product((1, 0), repeat=2):
            numbers = survey.lying(Kind.NUMBER) + survey.top(Kind.NUMBER)[:top_number]
            operations = survey.lying(Kind.OPERATION) + survey.top(Kind.OPERATION)[:top_operation]
            if not least <= len(numbers) - len(operations) <= most:
                continue
            lines = use_up(
                survey,
                survey.crossword,
                survey.awkward_first(numbers),
                survey.awkward_first(operations),
                Effort(_EFFORT // len(surveys)),
            )
            if lines and (moves := _legal(survey, lines)):
                if len(lines) > 2:
                    return _building(survey, lines[0])
                return Hint(
                    moves,
                    phrase(
                        "Build {lines}: that leaves no card over.",
                        lines="; ".join(spelled(line.faces) for line in lines),
                    ),
                )
    return None


def _rebuild(survey: Survey) -> Hint[Move] | None:
    """Take a line apart to have more cards to work with, when drawing more will not do."""
    can_draw = survey.lines_left and _pile_to_draw(survey) and len(survey.loose) < 7
    if survey.slack < 3 or not survey.loose or (can_draw and survey.slack > _SLACK_TO_REBUILD):
        return None
    surveys = [survey.around(each) for each in islice(survey.crossword.without_a_leaf(), 6)]
    hint = _use_up(surveys, max(_lines_needed(survey), 0) + 1, min(survey.lines_left + 1, 2))
    if hint is None and not can_draw:
        hint = next(filter(None, (_absorb(each, len(survey.loose)) for each in surveys)), None)
    return hint and Hint(
        hint.moves, phrase("Take a line apart and use its cards again. {next}", next=hint.reason)
    )


def _absorb(survey: Survey, loose_before: int) -> Hint[Move] | None:
    """Put a longer line in place of one that was taken apart, so that fewer cards are loose."""
    effort = Effort(_EFFORT // 6)
    for cards in _by_merit(survey):
        if len(survey.loose) - 1 - sum(bool(spare.cell) for spare in cards) >= loose_before:
            continue
        if (line := place(survey, survey.crossword, cards, effort)) and (
            hint := _building(survey, line)
        ):
            return hint
        if not effort.spend():
            break
    return None


def _add_line(survey: Survey, *, may_strand: bool = False) -> Hint[Move] | None:
    if survey.lines_left < (1 if may_strand else 2):
        return None
    starts = seeded(survey)
    for start in starts:
        # Long lines could take all the effort, where a short one is quickly found.
        efforts = {size: Effort(_EFFORT // 3 // len(starts)) for size in (3, 5, 7)}
        for cards in _by_merit(start):
            effort = efforts[len(cards)]
            line = effort.spend() and place(start, start.crossword, cards, effort)
            if line and effort.spend(500) | True and (hint := _building(start, line)):
                return hint
    return None


def _by_merit(survey: Survey) -> Iterator[tuple[Spare, ...]]:
    """The handfuls that a line could be made of, those that leave the best table first."""
    numbers, operations = (
        survey.awkward_first(survey.top(kind) + survey.lying(kind))
        for kind in (Kind.NUMBER, Kind.OPERATION)
    )
    relief = {spare: survey.awkwardness(spare) for spare in (*numbers, *operations)}
    lines = survey.lines_left - 1
    loose_numbers, loose_operations = (
        len(survey.lying(Kind.NUMBER)),
        len(survey.lying(Kind.OPERATION)),
    )
    spare_operations = (
        min(survey.supply(Kind.OPERATION), survey.supply(Kind.NUMBER) - lines - 1) - lines
    )
    rated = []
    for size in (1, 2, 3):
        scarcity = _W["keep"] * min(
            size - 1, max(_OPERATIONS_KEPT - 1 - (spare_operations - size), 0)
        )
        for some in islice(handfuls(numbers, size + 1), _HANDFULS):
            numbers_left = loose_numbers - sum(bool(spare.cell) for spare in some)
            for signs in islice(handfuls(operations, size), 6):
                operations_left = loose_operations - sum(bool(spare.cell) for spare in signs)
                merit = (
                    sum(
                        relief[spare] * (1 if spare.cell else _W["top"])
                        for spare in (*some, *signs)
                    )
                    - _W["over"] * max(numbers_left - 1.5 * lines, operations_left - 0.7 * lines, 0)
                    - _W["short"] * max(lines - numbers_left - survey.slack / 4, 0)
                    + _W["anchor"] * (loose_operations - operations_left)
                    - _W["long"] * size
                    - scarcity
                )
                rated.append((merit, (*some, *signs)))
    rated.sort(key=lambda each: -each[0])
    return (cards for _, cards in rated)


def _building(survey: Survey, line: NewLine) -> Hint[Move] | None:
    moves = _legal(survey, [line])
    if not moves:
        return None
    if not survey.crossword.lines:
        return Hint(moves, phrase("Start the crossword with {line}.", line=spelled(line.faces)))
    crossed = next(survey.crossword.faces[c] for c in line.slot if c in survey.crossword.faces)
    reason = phrase(
        "Build {line}, crossing the {number} on the table.",
        line=spelled(line.faces),
        number=printed(crossed),
    )
    return Hint(moves, reason)


def _legal(survey: Survey, lines: Sequence[NewLine]) -> tuple[Move, ...]:
    moves = tuple(moves_for(survey, whole_plan(survey, lines)))
    return moves if imagined(survey.view, moves) else ()


def _draw(survey: Survey) -> Hint[Move] | None:
    if survey.slack <= 0 and survey.crossword.lines:
        return None
    return _lay_aside(survey)


def _pile_to_draw(survey: Survey) -> Kind | None:
    """The pile whose next card would do the most good."""
    numbers, operations = len(survey.lying(Kind.NUMBER)), len(survey.lying(Kind.OPERATION))
    lead = 1 if survey.lines_left < 2 else _W["opp"] + (not survey.crossword.lines)
    kinds = (Kind.NUMBER, Kind.OPERATION)
    wanted = kinds if numbers - operations < lead else kinds[::-1]
    return next((kind for kind in wanted if survey.view.pile(kind).size > 1), None)


def _lay_aside(survey: Survey) -> Hint[Move] | None:
    kind = _pile_to_draw(survey)
    if kind is None or not survey.view.moves_left:
        return None
    (top,) = survey.top(kind)
    name = str(top.card) if top.card.choices else printed(top.card.value)
    if survey.lines_left < 2:
        reason = phrase(
            "The last line must use every loose card. Lay the {card} aside to have more choice.",
            card=name,
        )
    else:
        reason = phrase(
            "The cards in sight make no line yet. Lay the {card} aside to see the next.", card=name
        )
    return Hint((Move(Verb(kind.value), (parking(survey),)),), reason)
