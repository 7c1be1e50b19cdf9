"""What a puzzle may ask for, and whether a line does it, by the real rules."""

from collections.abc import Iterable
from enum import StrEnum

from solitarium.core.errors import IllegalMoveError
from solitarium.core.words import phrase
from solitarium.games.spider.cards import SETS
from solitarium.games.spider.moves import Move, read_move
from solitarium.games.spider.rules import View
from solitarium.solvers.spider.coach.views import after, empty_columns, turning


class Aim(StrEnum):
    EMPTY = "empty"  #: have one more empty column than at the start
    SET = "set"  #: finish a set
    TURN = "turn"  #: turn a card, and have as many empty columns as at the start
    WIN = "win"

    def is_met(self, start: View, view: View) -> bool:
        gained = len(empty_columns(view)) - len(empty_columns(start))
        return {
            Aim.EMPTY: gained > 0,
            Aim.SET: len(view.sets) > len(start.sets),
            Aim.TURN: gained >= 0 and bool(turning(view)),
            Aim.WIN: len(view.sets) == SETS,
        }[self]


def play(view: View, move: Move | str) -> View:
    """The view after a move. A card that turns stays unseen, so its column is out of play."""
    move = read_move(move)
    if move.is_deal or {move.source, move.target} & {*turning(view)}:
        reason = phrase("A puzzle needs no unseen card: do not deal, or use a card that turns.")
        raise IllegalMoveError("card_unseen", reason)
    return after(view, move)


def shows_card(view: View, later: View) -> bool:
    """Whether a card is turned or a row dealt between two views of a game."""
    hidden = [[column.hidden for column in each.columns] for each in (view, later)]
    return later.deals < view.deals or hidden[0] != hidden[1]


def solves(start: View, aim: Aim, line: Iterable[Move | str]) -> bool:
    """Whether the aim is met after the last move of a line. An illegal move raises its error."""
    view = start
    for move in line:
        view = play(view, move)
    return aim.is_met(start, view)
