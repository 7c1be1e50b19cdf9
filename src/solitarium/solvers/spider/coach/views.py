"""Trying moves on a view, through the real rules."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from solitarium.games.spider.cards import CARDS, LEVEL_SUITS, SETS, Card
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import Column, SeenColumn, Table, View


def unseen_cards(view: View) -> list[Card]:
    """The cards that are face down or in the stock, by counting, in a fixed order."""
    seen = Counter(card for column in view.columns for card in column.cards)
    copies = {suit: SETS // view.suits - view.sets.count(suit) for suit in LEVEL_SUITS[view.suits]}
    return [card for card in CARDS.values() for _ in range(copies.get(card.suit, 0) - seen[card])]


def table_of(view: View, face_down: Card | None = None) -> Table:
    """A table with no stock, where every face-down card is that one, or the first unseen one."""
    card = face_down or next(iter(unseen_cards(view)), CARDS["AS"])
    columns = tuple(Column((card,) * hidden, cards) for hidden, cards in view.columns)
    return Table(view.suits, columns, (), view.sets)


def after(view: View, move: Move) -> View:
    """The view after a move that is not a deal, with any card that it frees not yet turned."""
    moved = table_of(view, CARDS["AS"]).play(move).view
    unturned = tuple(
        new if new.hidden == old.hidden else SeenColumn(old.hidden, ())
        for old, new in zip(view.columns, moved.columns, strict=True)
    )
    return View(view.suits, unturned, view.deals, moved.sets)


def turning(view: View) -> list[int]:
    """The columns where a card is about to turn."""
    return [n for n, (hidden, cards) in enumerate(view.columns, 1) if hidden and not cards]


def is_reversible(view: View, made: Sequence[Move]) -> bool:
    """A move that the next could take back costs nothing, whatever the estimates say."""
    if len(made) > 1 or made[0].is_deal:
        return False
    move = view.judge(made[0])
    moved = after(view, move)
    back = Move(move.target, move.source, move.count)
    return not turning(moved) and back in moved.legal_moves and after(moved, back) == view


def may_recur(view: View, move: Move) -> bool:
    """No move lays a card on a wrong rank or a face-down card, so lifting one off is for good."""
    if move.is_deal or after(view, move).sets != view.sets:
        return False
    (hidden, cards), count = view.columns[move.source - 1], move.count or 0
    if count == len(cards):
        return not hidden
    return cards[-count - 1].rank == cards[-count].rank + 1


def to_first_stop(view: View, line: Sequence[Move]) -> tuple[Move, ...]:
    """The moves of a line up to the first that turns a card or finishes a set."""
    reached = view
    for count, move in enumerate(line, 1):
        reached = after(reached, move)
        if turning(reached) or reached.sets != view.sets:
            return tuple(line[:count])
    return tuple(line)


def empty_columns(view: View) -> list[int]:
    return [n for n, (hidden, cards) in enumerate(view.columns, 1) if not hidden and not cards]


def links(view: View, *, in_suit: bool = True) -> list[Card]:
    """The cards that lie on the next higher rank."""
    return [
        card
        for column in view.columns
        for under, card in pairwise(column.cards)
        if under.rank == card.rank + 1 and (under.suit == card.suit or not in_suit)
    ]
