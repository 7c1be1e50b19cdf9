"""Spider, at one, two or four suits.

>>> from solitarium import spider
>>> table = spider.deal(suits=2, number=7)
>>> table = table.play(table.legal_moves[0])
"""

from solitarium.games.spider.cards import Card
from solitarium.games.spider.dealing import deal
from solitarium.games.spider.moves import DEAL, Move
from solitarium.games.spider.positions import read_position, write_position
from solitarium.games.spider.rules import Column, SeenColumn, Table, View

__all__ = [
    "DEAL",
    "Card",
    "Column",
    "Move",
    "SeenColumn",
    "Table",
    "View",
    "deal",
    "read_position",
    "write_position",
]
