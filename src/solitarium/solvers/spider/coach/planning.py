"""The coach's decision: from a view, the line to the best stop.

Every answer depends on its arguments alone, so answers are remembered freely. Importing this
module loads Numba.
"""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from solitarium.games.spider.cards import SUITS, Card
from solitarium.games.spider.moves import DEAL, Move
from solitarium.games.spider.rules import View
from solitarium.solvers.spider.coach import network
from solitarium.solvers.spider.coach.efforts import Effort
from solitarium.solvers.spider.coach.evaluation import NO_STOP, WON
from solitarium.solvers.spider.coach.features import DEALS_LEFT, SETS_DONE, SUIT
from solitarium.solvers.spider.coach.lookahead import HEADER, expect, explore
from solitarium.solvers.spider.coach.priorities import PRIORITIES
from solitarium.solvers.spider.coach.steps import NOWHERE
from solitarium.solvers.spider.coach.super_moves import Step, moves_of
from solitarium.solvers.spider.coach.views import unseen_cards
from solitarium.solvers.spider.coach.workspace import new_workspace

_LAST_LOOK = 15_000  # the effort after which a game is given up
_MOVE_COST = 0.002  # between stops as good as each other, the nearer is chosen
_MARGIN = 0.6  # a stop this much worse than the best gets no closer look
_DECIDED = 5.5  # nor does any, in a game with such log-odds of winning or of losing
_TRUST = 0.8  # in the closer look, against the network's first opinion

_idle_workspaces: list[network.Record] = []


class _Stop(NamedTuple):
    steps: tuple[Step, ...]
    deals: bool
    length: int
    value: float
    board: bytes


@cache
def weights(suits: int) -> Any:
    """The network that ships for a level."""
    return network.load_weights(network.WEIGHTS_FOLDER / f"{suits}.npz")[0]


@lru_cache(maxsize=256)
def plan(view: View, effort: Effort) -> tuple[Move, ...]:
    """The moves up to the best stop, with the deal if that is what follows. None, if none helps."""
    board = _board(view)
    with _workspace() as work:
        if _explore(work, board, effort.search) == NOWHERE:
            return ()
        stops = list(_shortlist(work, board, effort))
    best = stops[0] if len(stops) == 1 else _after_a_closer_look(stops, effort)
    moves, whole = moves_of(view, best.steps)
    return moves + (DEAL,) * (whole and best.deals)


def _after_a_closer_look(stops: list[_Stop], effort: Effort) -> _Stop:
    gains = {stop: _look_ahead(stop.board, effort) - stop.value for stop in stops}
    # A sample of rows tells deals apart, but is too small to weigh a deal against a turn.
    deals = [stop for stop in stops if stop.deals]
    luck = sum(map(gains.__getitem__, deals)) / max(len(deals), 1)
    return max(
        stops,
        key=lambda stop: (
            stop.value + _TRUST * (gains[stop] - luck / 2 * stop.deals) - _MOVE_COST * stop.length
        ),
    )


def best_odds(view: View, effort: int) -> float:
    """The network's log-odds of winning from the best stop within reach."""
    with _workspace() as work:
        best = _explore(work, _board(view), effort)
        if best == NOWHERE:
            return -math.inf
        stop = work["nodes"][best]
        return math.inf if stop["value"] == WON else float(stop["win"])


def stop_odds(view: View) -> float:
    """The network's log-odds of winning, if a card is about to turn or a row to be dealt."""
    with _workspace() as work:
        explore(work, weights(view.suits), np.frombuffer(_board(view), np.int8), 0)
        return float(work["nodes"][0]["win"])


def _explore(work: Any, board: bytes, effort: int) -> int:
    cells = np.frombuffer(board, np.int8)
    best = explore(work, weights(board[0]), cells, effort)
    if best == NOWHERE and work["waiting_count"]:
        best = explore(work, weights(board[0]), cells, _LAST_LOOK)
    return best


def _shortlist(work: Any, board: bytes, effort: Effort) -> Iterator[_Stop]:
    """The best few stops. The very best are often near twins, so each kind has a quota."""
    nodes = work["nodes"][: work["node_count"]]
    merits = nodes["value"] - _MOVE_COST * nodes["length"]
    good = np.flatnonzero(merits > max(merits.max() - _MARGIN, NO_STOP))
    taken: Counter[int] = Counter()
    for number in good[np.argsort(-merits[good], kind="stable")[:200]]:
        node = nodes[number]
        kind = int(node["source"]) if node["turning"] else NOWHERE
        if taken[kind] < (effort.twins if node["turning"] else effort.stops):
            taken[kind] += 1
            deals = bool(node["position"][DEALS_LEFT]) and not node["turning"]
            reached = _board_at(work, node, board)
            yield _Stop(
                _steps(nodes, node), deals, int(node["length"]), float(node["value"]), reached
            )
            if taken.total() == effort.stops or node["value"] == WON or abs(node["win"]) > _DECIDED:
                return


def _steps(nodes: Any, node: Any) -> tuple[Step, ...]:
    steps = []
    while node["parent"] != NOWHERE:
        source, target, count, back = node[["source", "target", "count", "back"]].item()
        steps.append((source + 1, target + 1, count, back))
        node = nodes[node["parent"]]
    return tuple(reversed(steps))


@lru_cache(maxsize=1024)
def _look_ahead(board: bytes, effort: Effort) -> float:
    with _workspace() as work:
        cells = np.frombuffer(board, np.int8)
        win, progress = expect(work, weights(board[0]), cells, effort.reply, effort.rows)
    return _log_odds(win) + PRIORITIES["progress"] * _log_odds(progress)


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-9) / (1 - chance + 1e-9))


def _board(view: View) -> bytes:
    unseen = bytearray(4 * SUIT)
    for card in unseen_cards(view):
        unseen[_number(card)] += 1
    columns = (bytes((hidden, len(cards), *map(_number, cards))) for hidden, cards in view.columns)
    return b"".join((bytes((view.suits, len(view.sets), view.deals)), unseen, *columns))


def _board_at(work: Any, node: Any, start: bytes) -> bytes:
    position = node["position"]
    columns = (
        bytes((column["hidden"], column["length"])) + column["cards"][: column["length"]].tobytes()
        for column in work["columns"][position[:SETS_DONE]]
    )
    return b"".join((start[:1], bytes((position[SETS_DONE],)), start[2:HEADER], *columns))


def _number(card: Card) -> int:
    return SUITS.index(card.suit) * SUIT + card.rank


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
