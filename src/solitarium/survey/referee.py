"""A game by someone's own player, who is shown only views and whose every move is judged."""

import time
from typing import NamedTuple

from solitarium.core.errors import SolitariumError
from solitarium.core.words import quoted
from solitarium.games.spider.rules import Table
from solitarium.survey.player_process import MOST_MOVES, PlayerError, PlayerProcess


class Refereed(NamedTuple):
    length: int
    seconds: float
    cause: str | None  #: why the game was lost, if it was
    detail: str | None


def referee(table: Table, player: PlayerProcess, seconds: float) -> Refereed:
    """Play until the game is won or lost. Each answer must come within ``seconds``."""
    began, made = time.perf_counter(), 0

    def ended(cause: str | None, detail: str | None = None) -> Refereed:
        return Refereed(made, round(time.perf_counter() - began, 6), cause, detail)

    while table.legal_moves and not table.is_stuck:
        try:
            moves = player.ask(table.view, seconds)
        except PlayerError as error:
            return ended(error.cause, error.detail)
        if not moves:
            return ended("resigned")
        for move in moves:
            try:
                table, made = table.play(move), made + 1
            except SolitariumError as error:
                which = "" if "move" in error.facts else f"{quoted(move)}: "
                return ended("illegal_move", f"{which}{error}")
            if table.is_won:
                return ended(None)
            if made == MOST_MOVES:
                return ended("too_many_moves")
    return ended("stuck")
