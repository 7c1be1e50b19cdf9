"""A player's own game as practice: its accuracy, its mistakes, and a second try at one."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solitarium.core.errors import IllegalMoveError
from solitarium.core.words import Phrase, phrase
from solitarium.games.spider.game import Spider
from solitarium.games.spider.moves import Move, read_move
from solitarium.games.spider.rules import View
from solitarium.solvers.advice import Review
from solitarium.solvers.spider import coach
from solitarium.solvers.spider.coach.chances import chance_before_luck
from solitarium.solvers.spider.coach.views import turning
from solitarium.solvers.spider.puzzles.aims import play, shows_card

#: A game with a chance this near to 0 or 1 is decided, and no choice in it is judged.
DECIDED = 0.005
LEAST_COST = 0.02  #: of a mistake that is worth practising
LEAST_STAKE = 0.25  #: of a choice that counts towards accuracy, in log-odds
_NEARLY_NONE = 1e-6


class Lesson(NamedTuple):
    """A mistake, with all that it takes to try again."""

    step: int
    view: View
    played: str
    cost: float
    better: tuple[Move, ...]


class Assessment(NamedTuple):
    kept: list[float]  #: for each choice, the share that it kept of what was at stake
    mistakes: list[Lesson]


def assess(packed: Sequence[str], moves: Sequence[str]) -> Assessment:
    """What the coach makes of a game's packed positions, and the moves between them."""
    positions = list(map(Spider().unpack, packed))
    views, review = [table.view for table in positions], coach.review_line(positions, moves)
    lessons = [
        Lesson(each.index, views[each.index], moves[each.index], each.cost, each.better.moves)
        for each in review.mistakes
        if each.cost >= LEAST_COST
    ]
    return Assessment(list(shares_kept(views, review)), lessons)


def shares_kept(views: Sequence[View], review: Review[Move]) -> Iterator[float]:
    """For each choice that had something at stake, the share of it that the player kept.

    A choice is all the moves up to the next card that shows, and what that card does is left out.
    At stake is what the coach's line gains over making no move. A lucky card raises the stake, and
    so what there is to lose, but not the share.
    """
    first = 0
    for end in range(1, len(views)):
        if end == len(views) - 1 or shows_card(views[first], views[end]):
            best = review.estimates[first]
            if DECIDED < best < 1 - DECIDED:
                made, idle = best + sum(review.choice[first:end]), chance_before_luck(views[first])
                if (stake := _log_odds(best) - _log_odds(idle)) >= LEAST_STAKE:
                    yield (_log_odds(min(max(made, idle), best)) - _log_odds(idle)) / stake
            first = end


def _log_odds(chance: float) -> float:
    bounded = min(max(chance, _NEARLY_NONE), 1 - _NEARLY_NONE)
    return math.log(bounded / (1 - bounded))


def ending(view: View, line: Sequence[str]) -> View | None:
    """Where a line stops, before its card shows or its row is dealt. None if it reaches no stop.

    An illegal move raises its error.
    """
    deals = bool(line) and read_move(line[-1]).is_deal
    end = view
    for move in line[: len(line) - deals]:
        end = play(end, move)
    if deals and turning(end):
        raise IllegalMoveError("card_unseen", phrase("A second try ends where a card turns."))
    if deals:
        end.judge(line[-1])
    return end if deals or turning(end) or (not end.deals and end.sets != view.sets) else None


def judge(lesson: Lesson, end: View | None) -> tuple[bool, Phrase]:
    """Whether a second try that ends there mends the mistake, and the reason for the coach's line.

    It does if it is as good as the coach's, or loses less than half as much as the mistake did.
    """
    reason = coach.explained(lesson.view, lesson.better).reason
    if end is None:
        return False, reason
    coachs = ending(lesson.view, list(map(str, lesson.better)))
    enough = coach.chance(lesson.view) - lesson.cost / 2
    return _chance(end) >= min(enough, _chance(coachs) if coachs else 1), reason


def _chance(stop: View) -> float:
    return chance_before_luck(stop) if stop.deals or turning(stop) else coach.chance(stop)
