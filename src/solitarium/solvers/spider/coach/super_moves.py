"""A search's step as the single legal moves that it stands for, and as few of them as can be."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise

from solitarium.games.spider.cards import Card
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import View
from solitarium.solvers.spider.coach.boards import board_of
from solitarium.solvers.spider.coach.views import after, turning

#: The columns from and to, the cards carried, and in a swap the cards that go the other way.
Step = tuple[int, int, int, int]

_Moves = tuple[Move, ...]
#: The way to the position before, and the move from there. A path may be thousands of moves long,
#: so ways share their beginnings, and positions are kept as bytes.
_Way = tuple["_Way", Move] | None


def moves_of(view: View, steps: Sequence[Step]) -> tuple[_Moves, bool]:
    """The moves, and whether those are all: they end where a card turns or a set is finished."""
    way: _Way = None
    ways: dict[bytes, _Way] = {board_of(view): way}
    start = view
    for step in steps:
        for move in _expand(view, *step):
            if turning(view) or view.sets != start.sets:
                return _along(way), False
            view = after(view, move)
            # A step may begin by undoing the end of the last.
            way = ways.setdefault(board_of(view), (way, move))
    return _along(way), True


def _along(way: _Way) -> _Moves:
    moves = []
    while way:
        way, move = way
        moves.append(move)
    return tuple(reversed(moves))


def _expand(view: View, source: int, target: int, count: int, back: int) -> Iterator[Move]:
    """In a swap the cards go aside, the others cross, and the first take their place."""
    cards = view.columns[source - 1].cards[-count:]
    if not back:
        yield from _carry(cards, source, target, *_room(view, target))
        return
    others = view.columns[target - 1].cards[-back:]
    feet, spaces = _room(view, target)
    aside = feet.get(cards[0].rank + 1) or spaces[0]
    spaces = tuple(space for space in spaces if space != aside)
    yield from _carry(cards, source, aside, {**feet, others[-1].rank: target}, spaces)
    yield from _carry(others, target, source, {**feet, cards[-1].rank: aside}, spaces)
    moved = {**feet, cards[-1].rank: feet[cards[-1].rank], others[-1].rank: source}
    yield from _carry(cards, aside, target, moved, spaces)


def _room(view: View, target: int) -> tuple[dict[int, int], tuple[int, ...]]:
    """A column with a foot of each rank, and the empty columns, leaving out the target."""
    columns = [(n, cards) for n, (_, cards) in enumerate(view.columns, 1) if n != target]
    feet = {cards[-1].rank: n for n, cards in columns if cards}
    return feet, tuple(n for n, cards in columns if not cards)


def _carry(
    cards: Sequence[Card], source: int, target: int, feet: Mapping[int, int], spaces: Sequence[int]
) -> _Moves:
    """Put the lower cards aside, carry the higher, and bring the lower after them."""

    @cache
    def shortest(high: int, low: int, start: int, end: int, used: int) -> _Moves:
        if all(upper.suit == lower.suit for upper, lower in pairwise(cards[high:low])):
            return (Move(start, end, low - high),)
        ways = []
        for cut in range(high + 1, low):
            if aside := feet.get(cards[cut].rank + 1):
                taken = used
            elif used < len(spaces):
                aside, taken = spaces[used], used + 1
            else:
                continue
            parts = (
                shortest(cut, low, start, aside, taken),
                shortest(high, cut, start, end, taken),
                shortest(cut, low, aside, end, taken),
            )
            if all(parts):
                ways.append(sum(parts, ()))
        return min(ways, key=len, default=())

    return shortest(0, len(cards), source, target, 0)
