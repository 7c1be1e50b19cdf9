"""A whole game by the coach, under a referee who shows it only views."""

import time
from dataclasses import dataclass

from solitarium.games.spider.dealing import deal
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import Table
from solitarium.solvers.spider.coach import endgame
from solitarium.solvers.spider.coach.efforts import GAMES, Effort


@dataclass(frozen=True)
class BotGame:
    """A game that the coach played. ``seconds`` leaves out loading and compiling."""

    won: bool
    moves: tuple[Move, ...]
    seconds: float


def warm_up(suits: int) -> None:
    """Read a level's weights, and compile or load the kernels."""
    from solitarium.solvers.spider.coach.engine import moves_between
    from solitarium.solvers.spider.coach.planning import plan

    view = deal(suits, 1).view
    plan(view, Effort(search=10, stops=2, reply=1, rows=1))
    moves_between(view, view, 0)


def play(table: Table, effort: Effort | None = None) -> BotGame:
    """Play until the game is won or nothing helps. Each line turns, deals or finishes a set."""
    from solitarium.solvers.spider.coach.planning import plan

    effort = effort or GAMES[table.suits]
    warm_up(table.suits)
    endgame.warm_up()
    began = time.perf_counter()
    moves: list[Move] = []
    while not table.is_won and (best := plan(table.view, effort)):
        for move in best.moves:
            table = table.play(move)
        moves += best.moves
    return BotGame(table.is_won, tuple(moves), time.perf_counter() - began)
