"""The coach's decision: from a view, the lines to the best stops. Importing this loads Numba."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitarium.games.spider import moves
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import View
from solitarium.solvers.spider.coach import piles
from solitarium.solvers.spider.coach.efforts import HINT, Effort, eased
from solitarium.solvers.spider.coach.endgame import certain_win
from solitarium.solvers.spider.coach.engine import Stop, best_odds, best_stops, odds_after
from solitarium.solvers.spider.coach.evaluation import WON
from solitarium.solvers.spider.coach.lookahead import DEAL, TURN
from solitarium.solvers.spider.coach.parts import has_short_parts
from solitarium.solvers.spider.coach.priorities import PRIORITIES
from solitarium.solvers.spider.coach.shortening import shortened
from solitarium.solvers.spider.coach.super_moves import moves_of
from solitarium.solvers.spider.coach.views import to_first_stop

_GLANCE = 100  # the effort that tells how much more a position is worth
_DECIDED = 5.5  # there is no closer look in a game with such log-odds of winning or of losing
_TRUST = 0.9  # in the closer look, against the network's first opinion
_ROWS_OF_DOUBT = 16  # a sample of this size gets half that trust
_CLOSE_TURN = 0.25  # the network is seldom further out between two turns, until the stock is gone
_CLOSE = 0.3  # stops this near the best get more rows; nearer still in each later round


class Plan(NamedTuple):
    """Moves up to a stop, with the deal if that is what follows."""

    moves: tuple[Move, ...]
    merit: float  #: what plans are ranked by
    win: float  #: the log-odds of winning, which are ``WON`` if the win is certain

    @property
    def is_certain(self) -> bool:
        return self.win == WON


def plans(view: View, effort: Effort) -> Iterable[Plan]:
    """The plans worth a thought, best first. There are none if nothing helps."""
    if line := certain_win(view):
        yield Plan(to_first_stop(view, line), WON - len(line), WON)
        return
    ranked, too_long = _ranked(view, effort), []
    for stop, merit, win in ranked:
        line, whole = moves_of(view, stop.steps)
        deals = whole and stop.event == DEAL
        found = Plan(shortened(view, line) + (moves.DEAL,) * deals, merit, win)
        if has_short_parts(view, found.moves):
            yield found
        else:
            too_long.append(found)
    # Lines that are too long to follow come last. If all are, a glance finds nearer stops.
    if ranked and len(too_long) == len(ranked) and effort.search > _GLANCE:
        yield from plans(view, Effort(_GLANCE))
    yield from too_long


@lru_cache(maxsize=256)
def plan(view: View, effort: Effort) -> Plan | None:
    """The best of :func:`plans`."""
    return next(iter(plans(view, effort)), None)


def forget() -> None:
    """Drop every remembered answer, which changes the time of the next and nothing else."""
    for remembered in (plan, _ranked, _look):
        remembered.cache_clear()


@lru_cache(maxsize=64)
def _ranked(view: View, effort: Effort) -> list[tuple[Stop, float, float]]:
    """The best stops, each with its merit and its log-odds of winning."""
    if effort.search > HINT.search:
        odds = best_odds(view, _GLANCE)
        # Once the stock is gone, a long search may save a game that looks lost.
        effort = eased(effort, odds if view.deals and odds > -WON else max(odds, 0))
    stops = best_stops(view, effort)
    ranked = [(stop, stop.merit, stop.win) for stop in stops]
    if all(stop.event == TURN and stop.deals for stop in stops):
        stops = [stop for stop in stops if stop.merit > stops[0].merit - _CLOSE_TURN]
    if len(stops) < 2 or abs(stops[0].win) > _DECIDED:
        return ranked
    ranked[: len(stops)] = _compared(stops, effort, 0)
    for rounds in range(1, effort.rounds + 1):
        least = ranked[0][1] - _CLOSE / 2 ** (rounds / 2)
        close = [stop for stop, merit, _ in ranked[: max(len(stops) >> rounds, 2)] if merit > least]
        if len(close) < 2 or not any(stop.event == DEAL for stop in close):
            break
        ranked[: len(close)] = _compared(close, effort, rounds)
    return ranked


def _compared(stops: list[Stop], effort: Effort, rounds: int) -> list[tuple[Stop, float, float]]:
    """The stops after a closer look, best first."""
    if all(stop.deals == (stop.event == DEAL) for stop in stops):
        effort = effort._replace(reply=effort.reply * effort.late)
    chances = np.array([_chances(stop, effort, rounds) for stop in stops])
    wins, progress = np.log((chances + 1e-9) / (1 - chances + 1e-9)).T
    gains = wins + PRIORITIES["progress"] * progress - [stop.value for stop in stops]
    # A sample's luck cancels between deals, but not between a deal and a turn.
    deals = np.array([stop.event == DEAL for stop in stops])
    gains -= deals * gains[deals].sum() / max(deals.sum(), 1) / (1 + 2**rounds)
    rows = effort.rows << rounds
    trust = _TRUST * rows / (rows + _ROWS_OF_DOUBT * deals)
    merits = [stop.merit for stop in stops] + trust * gains
    ranked = zip(stops, merits.tolist(), wins.tolist(), strict=True)
    return sorted(ranked, key=lambda each: -each[1])


def _chances(stop: Stop, effort: Effort, rounds: int) -> NDArray[Any]:
    """The chance to win and the progress after a stop. Each round doubles a sample."""
    look = partial(_look, stop.board, stop.event, effort.reply)
    if stop.event != DEAL:
        return look(0, 0)
    mean = look(effort.rows, 0)
    for doubling in range(rounds):
        mean = (mean + look(effort.rows << doubling, doubling + 1)) / 2
    return mean


@lru_cache(maxsize=1024)
def _look(board: bytes, event: int, effort: int, rows: int, seed: int) -> NDArray[Any]:
    """The mean over so many sampled rows or, with no rows, over every card."""
    orders, shares = piles.sampled(board, rows, seed) if rows else piles.every_card(board)
    chances = 1 / (1 + np.exp(-odds_after(board, event, orders, effort)))
    mean: NDArray[Any] = (shares[:, None] * chances).sum(axis=0)
    return mean
