"""A line with its needless moves taken out."""

from collections.abc import Sequence
from functools import reduce

from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import View
from solitarium.solvers.spider.coach.engine import moves_between
from solitarium.solvers.spider.coach.views import after

_WINDOW = 24  # moves. The search for a way often fails over more, so it takes a part at a time.


def shortened(view: View, line: Sequence[Move]) -> tuple[Move, ...]:
    """Moves to the same position, though its columns may stand in another order. No deals."""
    line = _with_shorter_start(view, tuple(line), len(line))
    done, rest = line[:0], line
    while len(line) > _WINDOW and len(rest) > _WINDOW // 2:
        rest = _with_shorter_start(view, rest, _WINDOW)
        kept, rest = rest[: _WINDOW // 2], rest[_WINDOW // 2 :]
        view, done = reduce(after, kept, view), done + kept
    return done + rest


def _with_shorter_start(view: View, line: tuple[Move, ...], count: int) -> tuple[Move, ...]:
    start, rest = line[:count], line[count:]
    goal = reduce(after, start, view)
    if len(start) < 2 or not (way := moves_between(view, goal, len(start) - 1)):
        return line
    # The later moves follow their columns to wherever the shorter way has left them.
    place = dict(zip(_sorted_places(goal), _sorted_places(reduce(after, way, view)), strict=True))
    return (*way, *(Move(place[move.source], place[move.target], move.count) for move in rest))


def _sorted_places(view: View) -> list[int]:
    return [place for _, place in sorted((column, n) for n, column in enumerate(view.columns, 1))]
