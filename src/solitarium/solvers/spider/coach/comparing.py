"""Lines other than the coach's own: where they lead, and the best few to choose from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice

from solitarium.games.spider.cards import SETS
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import View
from solitarium.solvers.advice import Hint
from solitarium.solvers.spider.coach.chances import EFFORT, chance, chance_before_luck
from solitarium.solvers.spider.coach.efforts import Effort
from solitarium.solvers.spider.coach.hints import explained, hint
from solitarium.solvers.spider.coach.views import (
    after,
    empty_columns,
    is_reversible,
    turning,
    unseen_cards,
)

PLANS = 3
_MOST_OPENINGS = 8  # which bounds the time

_Line = tuple[Move, ...]


def best_plans(view: View) -> Hint[Move]:
    """A hint with two alternatives, if the position has that many different plans.

    A hint lists only those that are nearly as good as its own. The rest are the best lines that
    begin with other moves. Once every card is known, the one best line is enough.
    """
    advice = hint(view)
    plans = [advice, *advice.alternatives][:PLANS]
    if advice.moves and len(plans) < PLANS and (view.deals or len(set(unseen_cards(view))) > 1):
        tried = (continued(view, [move]) for move in islice(_openings(view), _MOST_OPENINGS))
        ends = {_outcome(view, plan.moves) for plan in plans}
        for line, estimate in sorted(tried, key=lambda each: (-each[1], len(each[0]))):
            if line and len(plans) < PLANS and (end := _outcome(view, line)) not in ends:
                ends.add(end)
                shown = min(estimate, plans[-1].chance or 0)
                plans.append(replace(explained(view, line), chance=shown))
    return replace(advice, alternatives=tuple(plans[1:]))


def continued(view: View, made: Sequence[Move]) -> tuple[_Line, float]:
    """These moves and the coach's after them, up to a stop, and its chance once they are made.

    The line is empty if the coach finds no stop.
    """
    from solitarium.solvers.spider.coach.planning import plan

    reached = end_of(view, made)
    if made[0].is_deal or turning(reached):
        return tuple(made), chance_before_luck(reached)
    if len(reached.sets) == SETS:
        return tuple(made), 1.0
    if (rest := plan(reached, Effort(EFFORT))) is None:
        return (), 0.0
    return (*made, *rest.moves), 1.0 if rest.is_certain else chance(reached)


def end_of(view: View, line: Sequence[Move]) -> View:
    """The view after a line, before any card turns or is dealt."""
    return reduce(after, (move for move in line if not move.is_deal), view)


def _openings(view: View) -> Iterator[Move]:
    """The moves that change something for good. Empty columns are all alike."""
    spare = empty_columns(view)[1:]
    for move in view.legal_moves:
        if move.target not in spare and not is_reversible(view, [move]):
            yield move


def _outcome(view: View, line: Sequence[Move]) -> object:
    """The same for lines that end with the same columns, in whatever order."""
    return tuple(sorted(end_of(view, line).columns)), line[-1].is_deal
