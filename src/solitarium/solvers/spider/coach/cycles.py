"""Plans that do not go round in a circle for a player who asks again after every move.

From halfway along a line, a fresh search may prefer another line, which may lead back. Remembering
the first line would make a hint depend on what was asked before. Instead the coach follows its own
first moves. If they close a cycle, every position that leads into it agrees on one way out: the
plan of the cycle's best position.
"""

from collections.abc import Callable
from functools import cache, partial

from solitarium.games.spider.rules import View
from solitarium.solvers.spider.coach.boards import board_of
from solitarium.solvers.spider.coach.efforts import Effort
from solitarium.solvers.spider.coach.planning import Plan, plan
from solitarium.solvers.spider.coach.views import after, may_recur

_REPAIRS = 4  # the way out of one cycle may lead into another
_MOST_FOLLOWED = 24  # moves, which bounds a hint's time

_Planner = Callable[[View], Plan | None]


def plan_without_cycles(view: View, effort: Effort) -> Plan | None:
    planner: _Planner = lambda view: plan(view, effort)  # noqa: E731
    for _ in range(_REPAIRS):
        if not _cycle(planner, view):
            break
        planner = cache(partial(_repaired, planner))
    return planner(view)


def _repaired(planner: _Planner, view: View) -> Plan | None:
    if cycle := _cycle(planner, view):
        reached, way_out = max(cycle, key=lambda each: (each[1].merit, board_of(each[0])))
        for at, move in enumerate(way_out.moves):
            if reached == view:
                return way_out._replace(moves=way_out.moves[at:])
            if not may_recur(reached, move):
                break
            reached = after(reached, move)
    return planner(view)


def _cycle(planner: _Planner, view: View) -> list[tuple[View, Plan]]:
    """The cycle that first moves lead into, if they do."""
    met: dict[View, Plan] = {}
    while view not in met:
        best = planner(view) if len(met) < _MOST_FOLLOWED else None
        if best is None or not may_recur(view, best.moves[0]):
            return []
        met[view] = best
        view = after(view, best.moves[0])
    return list(met.items())[list(met).index(view) :]
