"""A player's own game as practice: its accuracy, its mistakes, and a second try at one."""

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


class Lesson(NamedTuple):
    """A mistake, with all that it takes to try again."""

    step: int
    view: View
    played: str
    cost: float
    better: tuple[Move, ...]


class Assessment(NamedTuple):
    kept: list[float]  #: for each choice, the share of the odds of winning that it kept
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
    return Assessment(list(odds_kept(views, review)), lessons)


def odds_kept(views: Sequence[View], review: Review[Move]) -> Iterator[float]:
    """A choice is all the moves up to the next card that shows. What that card does is left out."""
    first = 0
    for end in range(1, len(views)):
        if end == len(views) - 1 or shows_card(views[first], views[end]):
            before = review.estimates[first]
            after = min(max(before + sum(review.choice[first:end]), 0), before)
            if DECIDED < before < 1 - DECIDED:
                yield after / (1 - after) / (before / (1 - before))
            first = end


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
