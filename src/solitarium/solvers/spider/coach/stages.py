"""A line cut into short stages. Each reason is read off the views before and after its stage."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from solitarium.core.words import Phrase, counted, phrase
from solitarium.games.spider.cards import SETS
from solitarium.games.spider.moves import COLUMNS, DEAL, Move
from solitarium.games.spider.rules import View
from solitarium.solvers.advice import Stage
from solitarium.solvers.spider.coach.views import after, empty_columns, links, turning

MOST_MOVES = 8
_FEWEST_MOVES = 3  # in a stage that ends anywhere but at a peak of tidiness
_STOP = 1000  # the tidiness of a turned card or a finished set: more than any other gain

_FINISH = {
    "S": phrase("Finish a set of spades."),
    "H": phrase("Finish a set of hearts."),
    "D": phrase("Finish a set of diamonds."),
    "C": phrase("Finish a set of clubs."),
}
_SUIT = {
    "S": phrase("the spades"),
    "H": phrase("the hearts"),
    "D": phrase("the diamonds"),
    "C": phrase("the clubs"),
}

#: A stage's reason, and the columns that it is about.
_Aim = tuple[Phrase, Sequence[int]]


def stages_of(view: View, line: Sequence[Move]) -> Iterator[Stage[Move]]:
    """A deal is a stage of its own, with no column to look at."""
    deals = line[-1].is_deal
    moves = line[:-1] if deals else line
    views = list(accumulate(moves, after, initial=view))
    tidiness, start = list(map(_tidiness, views)), 0
    while start < len(moves):
        end = start + _length(tidiness[start:])
        before, made, reached = views[start], moves[start:end], views[end]
        aim = (
            _stop(before, made, reached)
            or (_filling(before, reached) if deals and end == len(moves) else None)
            or _gain(before, made, reached)
            or _preparation(views[start : end + 1], made, moves[end : end + MOST_MOVES])
        )
        yield Stage(tuple(made), aim[0], tuple(sorted(set(aim[1]))))
        start = end
    if deals:
        yield Stage((DEAL,), phrase("Deal a new row."))


def _tidiness(view: View) -> int:
    stops = len(view.sets) + len(turning(view))
    in_order = len(links(view, in_suit=False)) + len(empty_columns(view))
    return _STOP * stops + 4 * in_order + 2 * len(empty_columns(view)) + len(links(view))


def _length(tidiness: Sequence[int]) -> int:
    """Up to the first peak that is a gain; or else all that is left, or the tidiest place."""
    ends = range(1, min(len(tidiness), MOST_MOVES + 1))
    for end in ends:
        rise = tidiness[end + 1] - tidiness[end] if end + 1 < len(tidiness) else 0
        # A move or two before a stop are told with it.
        is_peak = rise <= 0 or (rise > _STOP / 2 and end >= _FEWEST_MOVES)
        if is_peak and tidiness[end] > max(tidiness[0], tidiness[end - 1]):
            return end
    if len(tidiness) <= MOST_MOVES + 1:
        return ends[-1]
    return max(reversed(ends[_FEWEST_MOVES - 1 :]), key=tidiness.__getitem__)


def _stop(before: View, moves: Sequence[Move], reached: View) -> _Aim | None:
    if len(reached.sets) == SETS:
        return phrase("Finish the last set, and win."), [moves[-1].target]
    if reached.sets != before.sets:
        return _FINISH[reached.sets[-1]], [moves[-1].target]
    if columns := turning(reached):
        return phrase("Turn a card in column {column}.", column=columns[0]), columns
    return None


def _filling(before: View, reached: View) -> _Aim | None:
    if not (columns := empty_columns(before)) or empty_columns(reached):
        return None
    reason = counted(
        "Fill the empty column, so that you can deal.",
        "Fill the {count} empty columns, so that you can deal.",
        len(columns),
    )
    return reason, columns


def _gain(before: View, moves: Sequence[Move], reached: View) -> _Aim | None:
    was_empty, is_empty = empty_columns(before), empty_columns(reached)
    if len(is_empty) > len(was_empty):
        column = next(column for column in is_empty if column not in was_empty)
        return phrase("Empty column {column}.", column=column), [column]
    if joined := Counter(card.suit for card in links(reached)) - Counter(
        card.suit for card in links(before)
    ):
        [(suit, _)] = joined.most_common(1)
        column = max(
            range(1, COLUMNS + 1),
            key=lambda n: _links_in(reached, n, suit) - _links_in(before, n, suit),
        )
        facts = {"suit": _SUIT[suit], "column": column}
        if space := next((move.target for move in moves if move.target in was_empty), None):
            return phrase(
                "Use empty column {space} to put {suit} in order in column {column}.",
                space=space,
                **facts,
            ), [space, column]
        return phrase("Put {suit} in order in column {column}.", **facts), [column]
    return None


def _links_in(view: View, column: int, suit: str) -> int:
    return sum(
        card.suit == suit and under == (card.rank + 1, suit)
        for under, card in pairwise(view.columns[column - 1].cards)
    )


def _preparation(views: Sequence[View], moves: Sequence[Move], later: Sequence[Move]) -> _Aim:
    """What a stage opens up for the moves that follow it; or else what its last move does."""
    for column in (column for move in later for column in (move.source, move.target)):
        old, new = views[0].columns[column - 1].cards, views[-1].columns[column - 1].cards
        if old and not new:
            return phrase("Empty column {column}.", column=column), [column]
        if len(new) < len(old) and old[: len(new)] == new:
            reason = phrase("Uncover {card} in column {column}.", card=new[-1].face, column=column)
            return reason, [column]
    last = moves[-1]
    card = views[-2].columns[last.source - 1].cards[-(last.count or 0)]
    reason = phrase("Bring {card} to column {column}.", card=card.face, column=last.target)
    return reason, [last.target]
