"""Why a line is good, read off the views before and after it, so that it is always true."""

from collections.abc import Iterator

from solitarium.core.words import Phrase, counted, phrase
from solitarium.games.spider.cards import SETS
from solitarium.games.spider.rules import View
from solitarium.solvers.spider.coach.views import empty_columns, links, turning

_MOST_POINTS = 3


def reason(before: View, after: View, *, deals: bool) -> Phrase:
    """One sentence. ``after`` is the view before any card turns or is dealt."""
    if len(after.sets) == SETS:
        return phrase("This finishes the last set and wins the game.")
    points = list(_gains(before, after))[:_MOST_POINTS]
    if not deals:
        return phrase("This {gains}.", gains=_listed(points or [phrase("begins a long plan")]))
    if before == after:
        return phrase("Dealing is best now.")
    if _empty(before) > _empty(after):
        points[_MOST_POINTS - 1 :] = [
            counted(
                "fills the empty column",
                "fills {count} empty columns",
                _empty(before) - _empty(after),
            )
        ]
    return phrase(
        "This {gains}. After that, dealing is best.",
        gains=_listed(points or [phrase("rearranges the cards for the next row")]),
    )


def _gains(before: View, after: View) -> Iterator[Phrase]:
    if finished := len(after.sets) - len(before.sets):
        yield phrase("finishes a set")
    if (freed := _empty(after) - _empty(before)) > 0:
        yield counted("frees a column", "frees {count} columns", freed)
    for column in turning(after):
        yield phrase("turns a card in column {column}", column=column)
    if finished:
        return
    if (joined := _new_links(before, after, in_suit=True)) > 0:
        yield counted("makes one more link in suit", "makes {count} more links in suit", joined)
    elif (ordered := _new_links(before, after, in_suit=False)) > 0:
        yield counted("puts one more card in order", "puts {count} more cards in order", ordered)
    if freed == 0 and _empty(after) and turning(after):
        yield counted("keeps a column empty", "keeps {count} columns empty", _empty(after))


def _empty(view: View) -> int:
    return len(empty_columns(view))


def _new_links(before: View, after: View, *, in_suit: bool) -> int:
    return len(links(after, in_suit=in_suit)) - len(links(before, in_suit=in_suit))


def _listed(points: list[Phrase]) -> Phrase:
    first, *rest = points
    if not rest:
        return first
    if len(rest) == 1:
        return phrase("{first} and {last}", first=first, last=rest[0])
    return phrase("{first}, {second} and {last}", first=first, second=rest[0], last=rest[1])
