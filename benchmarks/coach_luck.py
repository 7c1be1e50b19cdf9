"""The luck of a turned card or a dealt row: the coach's chance after it, less the mean of that
chance over all that might have come.

Whatever the network's errors, luck has a mean of zero. So a game's result less its luck has the
same mean as the result, and the better the network, the smaller its spread.
"""

import numpy as np

from solitarium import spider
from solitarium.games.spider.moves import COLUMNS
from solitarium.solvers.spider.coach import chances, engine, lookahead, views
from solitarium.solvers.spider.coach.boards import board_of, card_number
from solitarium.solvers.spider.coach.evaluation import WON
from solitarium.solvers.spider.coach.piles import every_card, sampled

_EFFORT, _SECOND_LOOK, _ROWS = 40, 1000, 36


def luck_of(table: spider.Table, move: spider.Move, seed: int) -> float:
    """Of a move that deals or turns a card. If it shows more than that, the rest is left out."""
    stop = table.view if move.is_deal else views.after(table.view, move)
    board, event = board_of(stop), lookahead.DEAL if move.is_deal else lookahead.TURN
    if move.is_deal:
        piles, shares = sampled(board, _ROWS, seed % 2**32)
        row, rest = table.stock[:COLUMNS], views.unseen_cards(stop)
        for card in row:
            rest.remove(card)
        np.random.default_rng(seed).shuffle(rest)
        came = np.resize([card_number(card) for card in (*row, *rest)], piles.shape[1])
        piles, shares, actual = np.vstack([piles, came.astype(np.int8)]), np.append(shares, 0), -1
    else:
        piles, shares = every_card(board)
        card = table.columns[views.turning(stop)[0] - 1].face_down[-1]
        actual = piles[:, 0].tolist().index(card_number(card))
    odds = engine.odds_after(board, event, piles, _EFFORT)[:, 0]
    # A short search that finds no stop would make a good position count as lost.
    if (stuck := odds == -WON).any():
        odds[stuck] = engine.odds_after(board, event, piles[stuck], _SECOND_LOOK)[:, 0]
    after = np.array([chances.corrected(each, table.suits) for each in odds])
    return float(after[actual] - after @ shares)
