"""Trying moves on a view, through the real rules."""

from collections import Counter

from solitarium.games.spider.cards import CARDS, LEVEL_SUITS, SETS, Card
from solitarium.games.spider.moves import Move
from solitarium.games.spider.rules import Column, SeenColumn, Table, View


def unseen_cards(view: View) -> list[Card]:
    """The cards that are face down or in the stock, by counting, in a fixed order."""
    seen = Counter(card for column in view.columns for card in column.cards)
    copies = {suit: SETS // view.suits - view.sets.count(suit) for suit in LEVEL_SUITS[view.suits]}
    return [card for card in CARDS.values() for _ in range(copies.get(card.suit, 0) - seen[card])]


def after(view: View, move: Move) -> View:
    """The view after a move that is not a deal, with any card that it frees not yet turned."""
    blank = CARDS["AS"]
    columns = tuple(Column((blank,) * hidden, cards) for hidden, cards in view.columns)
    moved = Table(view.suits, columns, (), view.sets).play(move).view
    unturned = tuple(
        new if new.hidden == old.hidden else SeenColumn(old.hidden, ())
        for old, new in zip(view.columns, moved.columns, strict=True)
    )
    return View(view.suits, unturned, view.deals, moved.sets)


def turning(view: View) -> list[int]:
    """The columns where a card is about to turn."""
    return [n for n, (hidden, cards) in enumerate(view.columns, 1) if hidden and not cards]
