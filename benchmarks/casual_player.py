"""A player who makes the move that looks best, one at a time, and deals when none looks good."""

from collections.abc import Iterator
from functools import partial

from solitarium import spider


def after_each_deal(table: spider.Table) -> Iterator[spider.Table]:
    """The positions of this player's game just after each deal from the stock."""
    met = {table}
    while table.stock:
        liked = sorted(table.legal_moves, key=partial(_appeal, table.view), reverse=True)
        move = next(move for move in liked if table.play(move) not in met)
        table = table.play(move)
        met.add(table)
        if move.is_deal:
            yield table


def _appeal(view: spider.View, move: spider.Move) -> tuple[int, int]:
    """What kind of move it is, and then how high its card is. A deal comes before idle moves."""
    if move.is_deal or move.count is None:
        return 0, 0
    hidden, cards = view.columns[move.source - 1]
    card, left = cards[-move.count], cards[: -move.count]
    target = view.columns[move.target - 1].cards
    in_order = bool(left) and left[-1].rank == card.rank + 1
    in_suit = in_order and left[-1].suit == card.suit
    if not target:
        # With nothing better to do, it splits a run to fill a column and be allowed to deal.
        kind = -3 if not left and not hidden else -1 if in_suit else 1 if left else 2
    elif not left and not hidden and len(target) and any(not each.cards for each in view.columns):
        kind = -2  # or it would empty and fill columns for ever
    elif target[-1].suit == card.suit and not in_suit:
        kind = 5
    else:
        kind = -2 if in_order else 3 if left else 4
    return kind, card.rank
