"""The compiled search, as Python calls it. Importing this module loads Numba.

Every answer depends on its arguments alone, so callers may remember answers freely.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitarium.games.spider.moves import COLUMNS, Move
from solitarium.games.spider.rules import View
from solitarium.solvers.spider.coach import network
from solitarium.solvers.spider.coach.boards import HEADER, board_of, card_number, cells
from solitarium.solvers.spider.coach.efforts import Effort
from solitarium.solvers.spider.coach.evaluation import NO_STOP, WON
from solitarium.solvers.spider.coach.features import DEALS_LEFT, SETS_DONE
from solitarium.solvers.spider.coach.fixed_point import for_play
from solitarium.solvers.spider.coach.lookahead import DEAL, NOTHING, TURN, explore
from solitarium.solvers.spider.coach.piles import NO_CARDS
from solitarium.solvers.spider.coach.priorities import PRIORITIES, move_cost
from solitarium.solvers.spider.coach.shortest_way import shortest_way
from solitarium.solvers.spider.coach.steps import NOWHERE, price_nodes
from solitarium.solvers.spider.coach.super_moves import Step
from solitarium.solvers.spider.coach.workspace import new_workspace

_LAST_LOOK = 3000  # the least effort after which a game is given up
_MARGIN = 0.6  # a stop this much worse than the best is not listed
_UNLIKE, _MOST_UNLIKE = 0.05, 6  # the favour for each column that differs, and for how many

_idle_workspaces: list[network.Record] = []


class Stop(NamedTuple):
    """A stop that a search found."""

    steps: tuple[Step, ...]
    event: int  #: what follows it: ``TURN``, ``DEAL`` or, after a finished set, ``NOTHING``
    win: float  #: the network's log-odds
    value: float
    length: int  #: about how many moves lead to it
    cost: float  #: of those moves
    board: bytes
    key: int  #: the same for stops that differ only in the order of their columns
    column: int  #: where a card turns, counted from 0, or else ``NOWHERE``
    columns: tuple[int, ...] = ()  #: their keys

    @property
    def merit(self) -> float:
        return self.value - self.cost

    @property
    def deals(self) -> int:
        """How many are left, counting one that follows this stop."""
        return self.board[2]


@cache
def weights(suits: int) -> Any:
    """The network that ships for a level."""
    return for_play(network.load_weights(network.WEIGHTS_FOLDER / f"{suits}.npz"))


def best_stops(view: View, effort: Effort) -> list[Stop]:
    """The best few, best first, once their moves are paid for.

    The first search finds the best position by any path, which is often a roundabout one. The
    second is guided to that position, and finds short paths to it and to others like it.
    """
    board = board_of(view)
    with _workspace() as work:
        if (odds := _search(work, board, effort.search)) == -WON:
            return []
        work["move_cost"] = move_cost(odds, view.suits)
        stops, goal = _listed(work, board, effort), _best_node(work)
        if goal["depth"] > 2:
            columns = work["columns"][goal["position"][:SETS_DONE]]
            _guide_to(work, (column["cards"][: column["length"]].tolist() for column in columns))
            _explore(work, board, NOTHING, NO_CARDS, effort.search, guided=True)
            stops += _listed(work, board, effort)
            if max(stops, key=lambda stop: stop.merit).length > PRIORITIES["long_line"]:
                _explore(work, board, NOTHING, NO_CARDS, effort.shortcut, guided=True)
                stops += _listed(work, board, effort)
    stops.sort(key=lambda stop: -stop.merit)
    distinct = {stop.key: stop for stop in reversed(stops)}
    good = [s for s in stops if distinct[s.key] is s and s.merit > stops[0].merit - _MARGIN]
    merits, turned = np.array([[stop.merit, stop.column] for stop in good]).T
    columns = np.array([stop.columns for stop in good])
    return [good[at] for at in _varied(merits, turned, columns, effort)]


def _best_node(work: Any) -> Any:
    nodes = work["nodes"][: work["node_count"]]
    return nodes[nodes["value"].argmax()]


def moves_between(view: View, goal: View, most: int) -> tuple[Move, ...]:
    """At most so many moves that give the goal's columns in any order, if any are found."""
    with _workspace() as work:
        work["weighs"] = False
        _guide_to(work, (map(card_number, column.cards) for column in goal.columns))
        boards = cells(board_of(view)), cells(board_of(goal))
        end = shortest_way(work, weights(view.suits), *boards, most)
        steps = () if end == NOWHERE else _steps(work["nodes"], work["nodes"][end])
    return tuple(Move(*step[:3]) for step in steps)


def _guide_to(work: Any, columns: Iterable[Iterable[int]]) -> None:
    wanted = np.zeros_like(work["wanted"])
    for cards in columns:
        for under, card in pairwise([0, *cards]):
            wanted[under] |= 1 << card
    work["wanted"] = wanted


def _listed(work: Any, board: bytes, effort: Effort) -> list[Stop]:
    """The best stops of the last search."""
    nodes = work["nodes"][: work["node_count"]]
    price_nodes(work)
    merits = np.where(nodes["value"] > NO_STOP, nodes["value"] - nodes["cost"], -np.inf)
    good = np.flatnonzero(merits > merits.max() - _MARGIN)
    good = good[np.argsort(-merits[good], kind="stable")[:200]]
    turned = np.where(nodes["turning"][good], nodes["source"][good], NOWHERE)
    columns = work["columns"]["key"][nodes["position"][good, :SETS_DONE]]
    chosen = _varied(merits[good], turned, columns, effort)
    return [_stop(work, nodes[good[at]], board) for at in chosen]


def _varied(
    merits: NDArray[Any], turned: NDArray[Any], columns: NDArray[Any], effort: Effort
) -> list[int]:
    """Which stops to keep, in their order. The best are often nearly the same, which wastes a
    closer look. So few may turn the same card, and those unlike the kept ones are favoured."""
    unlike, allowed = np.full(len(merits), _MOST_UNLIKE), np.ones(len(merits), bool)
    kept: list[int] = []
    while allowed.any() and len(kept) < effort.stops:
        at = int(np.where(allowed, merits + _UNLIKE * unlike, -np.inf).argmax())
        kept.append(at)
        allowed[at] = False
        if turned[at] != NOWHERE and (turned[kept] == turned[at]).sum() == effort.twins:
            allowed &= turned != turned[at]
        shared = (columns[:, :, None] == columns[at]).any(axis=2).sum(axis=1)
        unlike = np.minimum(unlike, COLUMNS - shared)
    return sorted(kept)


def best_odds(view: View, effort: int) -> float:
    """The network's log-odds of winning from the best stop within reach. ±``WON`` is certain."""
    with _workspace() as work:
        return _search(work, board_of(view), effort)


def stop_odds(view: View) -> float:
    """The network's log-odds of winning, if a card is about to turn or a row to be dealt."""
    with _workspace() as work:
        _explore(work, board_of(view), NOTHING, NO_CARDS, 0)
        return float(work["nodes"][0]["win"])


def odds_after(board: bytes, event: int, piles: NDArray[np.int8], effort: int) -> NDArray[Any]:
    """For each pile that the event may draw from, the log-odds of winning and of progress."""
    with _workspace() as work:
        return _explore(work, board, event, piles, effort)


def _search(work: Any, board: bytes, effort: int) -> float:
    odds = _explore(work, board, NOTHING, NO_CARDS, effort)[0, 0]
    if odds == -WON and work["waiting_count"] and effort < _LAST_LOOK:
        odds = _explore(work, board, NOTHING, NO_CARDS, _LAST_LOOK)[0, 0]
    return float(odds)


def _explore(
    work: Any, board: bytes, event: int, piles: NDArray[np.int8], effort: int, guided: bool = False
) -> NDArray[Any]:
    work["guided"], work["weighs"] = guided, True
    odds = np.empty((len(piles), 2))
    explore(work, weights(board[0]), cells(board), event, piles, effort, odds)
    return odds


def _stop(work: Any, node: Any, start: bytes) -> Stop:
    position = node["position"]
    columns = (
        bytes((column["hidden"], column["length"])) + column["cards"][: column["length"]].tobytes()
        for column in work["columns"][position[:SETS_DONE]]
    )
    board = b"".join((start[:1], bytes((position[SETS_DONE],)), start[2:HEADER], *columns))
    event = TURN if node["turning"] else DEAL if position[DEALS_LEFT] else NOTHING
    win = WON if node["value"] == WON else float(node["win"])
    steps = _steps(work["nodes"], node)
    value, length, cost, key = node[["value", "length", "cost", "key"]].item()
    column = int(node["source"]) if node["turning"] else NOWHERE
    keys = tuple(work["columns"]["key"][position[:SETS_DONE]].tolist())
    return Stop(steps, event, win, value, length, cost, board, key, column, keys)


def _steps(nodes: Any, node: Any) -> tuple[Step, ...]:
    steps = []
    while node["parent"] != NOWHERE:
        source, target = int(node["source"]) + 1, int(node["target"]) + 1
        steps.append((source, target, int(node["count"]), int(node["back"])))
        node = nodes[node["parent"]]
    return tuple(reversed(steps))


@contextmanager
def _workspace() -> Iterator[Any]:
    """A workspace that no other thread is using."""
    try:
        work = _idle_workspaces.pop()
    except IndexError:
        work = new_workspace()
    try:
        yield work[0]
    finally:
        _idle_workspaces.append(work)
