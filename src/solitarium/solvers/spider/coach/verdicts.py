"""What a move costs, and why. The reason is what differs between its line and the coach's."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from solitarium.core.words import Phrase, counted, phrase
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import View
from solitarium.solvers.spider.coach.comparing import continued, end_of
from solitarium.solvers.spider.coach.hints import hint
from solitarium.solvers.spider.coach.views import (
    after,
    empty_columns,
    is_reversible,
    links,
    turning,
)


class Grade(StrEnum):
    BEST = "best"  #: the coach's own choice
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


#: The least cost of each grade, worst first.
_GRADES = ((0.15, Grade.BLUNDER), (0.05, Grade.MISTAKE), (0.02, Grade.INACCURACY), (0, Grade.GOOD))
_LEAST_EXPLAINED = 0.005
_LEAST_SHARE_EXPLAINED = 0.2  # of the chance of winning or of losing, where that is small


class Verdict(NamedTuple):
    grade: Grade
    cost: float  #: how much the coach's chance falls, before any card that the move shows is seen
    reason: Phrase
    chance: float  #: what is left of the coach's, at that moment


def verdict(view: View, made: Sequence[Move]) -> Verdict:
    """Judge a legal move in full notation, or the single moves of a super-move."""
    advice, made = hint(view), tuple(made)
    before = advice.chance or 0
    if not advice.moves:
        return Verdict(Grade.GOOD, 0, phrase("The coach had found nothing that helps."), before)
    if _begins(view, advice.moves, made):
        return Verdict(Grade.BEST, 0, phrase("The coach would have played this too."), before)
    if is_reversible(view, made):
        return Verdict(
            Grade.GOOD, 0, phrase("The next move can take this back at no cost."), before
        )
    line, chance = continued(view, made)
    listed = (plan.chance or 0 for plan in advice.alternatives if _begins(view, plan.moves, made))
    cost = max(before - max([chance, *listed]), 0)
    grade = next(grade for least, grade in _GRADES if cost >= least)
    if not line:
        reason = phrase("After this, the coach finds no way to turn a card or finish a set.")
    elif cost <= min(_LEAST_EXPLAINED, _LEAST_SHARE_EXPLAINED * min(before, 1 - before + cost)):
        reason = phrase("This is about as good as the coach's choice.")
    else:
        reason = next(differences(view, made, line, advice.moves))
    return Verdict(grade, cost, reason, before - cost)


def differences(
    view: View, made: Sequence[Move], line: Sequence[Move], better: Sequence[Move]
) -> Iterator[Phrase]:
    """How a line that begins with ``made`` ends worse than a better one, weightiest first."""
    moved, mine, theirs = end_of(view, made), end_of(view, line), end_of(view, better)
    deals = made[0].is_deal
    if len(theirs.sets) > len(mine.sets):
        yield phrase("This misses a set that could be finished now.")
    if _spaces(theirs) > _spaces(mine):
        if _spaces(moved) < _spaces(view) and _spaces(mine) < _spaces(view):
            yield (
                phrase("This gives up your empty column.")
                if _spaces(view) == 1
                else phrase("This gives up one of your empty columns.")
            )
        else:
            yield phrase("This misses a chance to empty a column.")
    if turning(theirs) and not turning(mine):
        column = turning(theirs)[0]
        yield (
            phrase("This deals while a card could still turn in column {column}.", column=column)
            if deals
            else phrase("This misses a chance to turn a card in column {column}.", column=column)
        )
    # A finished set takes its links with it.
    if len(theirs.sets) == len(mine.sets):
        if (fewer := len(links(theirs)) - len(links(mine))) > 0:
            if len(links(moved)) < len(links(view)):
                yield phrase("This breaks up a run of one suit.")
            yield counted(
                "This ends with one link in suit fewer than the coach's line.",
                "This ends with {count} links in suit fewer than the coach's line.",
                fewer,
            )
        if (fewer := len(links(theirs, in_suit=False)) - len(links(mine, in_suit=False))) > 0:
            yield counted(
                "This ends with one card fewer in order than the coach's line.",
                "This ends with {count} cards fewer in order than the coach's line.",
                fewer,
            )
    if turning(theirs) and turning(mine) and turning(theirs) != turning(mine):
        yield phrase(
            "This goes for the card in column {column}. The coach would turn the one in column "
            "{other}.",
            column=turning(mine)[0],
            other=turning(theirs)[0],
        )
    if not deals:
        target = made[-1].target
        covered = view.columns[target - 1].cards[-1:]
        if covered and covered[0] in _feet(theirs) and covered[0] not in _feet(mine):
            yield phrase(
                "This covers {card} in column {column}, which the coach keeps free.",
                card=covered[0].face,
                column=target,
            )
    yield (
        phrase("The coach would deal at once.")
        if better[0].is_deal
        else phrase("The coach would arrange the cards another way.")
    )


def _begins(view: View, line: Sequence[Move], made: Sequence[Move]) -> bool:
    """Whether a line passes through where these moves lead."""
    if made[0].is_deal:
        return line[0].is_deal
    moves = (move for move in line if not move.is_deal)
    return end_of(view, made) in list(accumulate(moves, after, initial=view))[1:]


def _spaces(view: View) -> int:
    return len(empty_columns(view))


def _feet(view: View) -> set[object]:
    return {cards[-1] for _, cards in view.columns if cards}
