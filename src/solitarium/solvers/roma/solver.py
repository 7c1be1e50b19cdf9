"""Whole games: by the solver, which knows the piles' order, and by the bot, which does not."""

import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice

from solitarium.core.errors import IllegalMoveError
from solitarium.games.roma.cards import Kind
from solitarium.games.roma.goals import SHEET_GOAL, SHORT_GOALS
from solitarium.games.roma.moves import FINISH, Move, Verb
from solitarium.games.roma.rules import Table, View
from solitarium.solvers.advice import Hint
from solitarium.solvers.roma.analysis import Analysis, Spare
from solitarium.solvers.roma.equalities import Effort
from solitarium.solvers.roma.moves import moves_for, spare_cell
from solitarium.solvers.roma.new_lines import use_up, whole_plan
from solitarium.solvers.roma.repairs import repair, starting_points
from solitarium.solvers.roma.result import Result
from solitarium.solvers.roma.strategy import next_points, next_steps

_MOST_LINES = 40
_ATTEMPTS = 60
_ATTEMPTS_AT_THE_TOP = 24
_COMPACT_ATTEMPTS = 16
_EFFORT_FOR_A_LINE = 1200
_EXTRA_OPERATIONS = (3, 4, 2, 5, 6, 3, 7, 4, 1, 9, 0, 12)


def solve(table: Table) -> Result:
    """Play knowing the piles' order, for a line to each equals sign, or a short game's goal."""
    began = time.perf_counter()
    return _result(table, search(table) or bot_moves(table), began)


def bot(table: Table) -> Result:
    """Play seeing only what a player sees. The same things seen give the same moves."""
    began = time.perf_counter()
    return _result(table, bot_moves(table), began)


def search(
    table: Table, deadline: float = math.inf, clock: Callable[[], float] = time.perf_counter
) -> list[Move] | None:
    """Moves that win, if any are found before the clock reaches the deadline."""
    if table.is_won:
        return []
    opening: list[Move] = []
    table = _follow(table, lambda view: repair(Analysis.of(view)), opening, deadline, clock)
    if table.numbers and table.moves_left and not starting_points(Analysis.of(table.view)):
        opening.append(Move(Verb.NUMBER, (spare_cell(Analysis.of(table.view)),)))
        table = table.play(opening[-1])
    for moves in _attempts_at_each_goal(table):
        if _wins(table, moves):
            return opening + moves
        if clock() > deadline:
            break
    if _wins(table, [FINISH]):
        return [*opening, FINISH]
    return opening if _follow(table, next_steps, opening, deadline, clock).is_won else None


def _attempts_at_each_goal(table: Table) -> Iterator[list[Move]]:
    """A longer crossword wins a short game too, and has more room for awkward cards."""
    for goal in SHORT_GOALS:
        if goal >= table.goal:
            yield from islice(_attempts(replace(table, goal=goal)), len(_EXTRA_OPERATIONS))
    yield from _attempts(replace(table, goal=SHEET_GOAL))


def _attempts(table: Table) -> Iterator[list[Move]]:
    """Take enough cards off each pile for some number of lines, and try to use them all.

    An attempt that fails gives no moves. The next takes other cards, in another order.
    """
    starts = starting_points(Analysis.of(table.view))
    if not starts or starts[0].slack < 0:
        return
    chance = random.Random(0)
    for attempt in range(_ATTEMPTS):
        analysis = starts[attempt % len(starts)]
        if attempt >= _COMPACT_ATTEMPTS:
            analysis = analysis.unbounded()
        numbers, operations = (
            analysis.lying(kind) + [Spare(card, None, depth) for depth, card in enumerate(pile)]
            for kind, pile in ((Kind.NUMBER, table.numbers), (Kind.OPERATION, table.operations))
        )
        most = min(analysis.lines_left, len(operations), len(numbers) // 2, _MOST_LINES)
        least = max(analysis.lines_needed, 1)
        if most < least:
            return
        given_up = max(attempt - _ATTEMPTS_AT_THE_TOP + 1, 0) / (_ATTEMPTS - _ATTEMPTS_AT_THE_TOP)
        lines = most - math.ceil((most - least) * given_up)
        # Every loose card must be among those taken.
        fewest = max(
            lines, len(analysis.lying(Kind.OPERATION)), len(analysis.lying(Kind.NUMBER)) - lines
        )
        extra = _EXTRA_OPERATIONS[attempt % len(_EXTRA_OPERATIONS)]
        taken = min(max(lines + extra, fewest + extra // 3), len(operations), len(numbers) - lines)
        if taken < fewest:
            continue
        blur = min(attempt / 4, 1)
        some, signs = (
            sorted(spares, key=lambda spare: blur * chance.random() - analysis.awkwardness(spare))
            for spares in (numbers[: taken + lines], operations[:taken])
        )
        effort = Effort(_EFFORT_FOR_A_LINE * (lines + 5))
        found = use_up(analysis, analysis.crossword, some, signs, effort)
        yield [*moves_for(analysis, whole_plan(analysis, found)), FINISH] if found else []


def bot_moves(table: Table, deadline: float = math.inf) -> list[Move]:
    """The bot's game, as far as it gets by the deadline."""
    moves: list[Move] = []
    _follow(_follow(table, next_steps, moves, deadline), next_points, moves, deadline)
    return moves


def _follow(
    table: Table,
    adviser: Callable[[View], Hint[Move] | None],
    log: list[Move],
    deadline: float = math.inf,
    clock: Callable[[], float] = time.perf_counter,
) -> Table:
    """Take advice while there is any, adding its moves to the log."""
    while not table.is_won and clock() < deadline and (hint := adviser(table.view)):
        table = reduce(Table.play, hint.moves, table)
        log += hint.moves
    return table


def _wins(table: Table, moves: Sequence[Move]) -> bool:
    try:
        return reduce(Table.play, moves, table).is_won
    except IllegalMoveError:
        return False


def _result(table: Table, moves: Sequence[Move], began: float) -> Result:
    end = reduce(Table.play, moves, table)
    return Result(end.is_won, end.score, tuple(moves), time.perf_counter() - began)
