"""A puzzle in few enough bytes for a device to keep them all. ``collection.js`` reads it.

Spaces part its id, its level and aim, a tenth of its rating, the deals left with the finished
sets, its columns and its answer. A column is its count of face-down cards, and then a letter for
the top card of each run, with a mark for the length of any longer than one. A move is a mark for
its place among the legal moves.
"""

from string import ascii_letters

from solitarium.games.spider.cards import KING, SUITS, Card
from solitarium.games.spider.rules import SeenColumn
from solitarium.solvers.spider.coach.views import turning
from solitarium.solvers.spider.puzzles.aims import play
from solitarium.solvers.spider.puzzles.collection import Puzzle

_FIRST_MARK = ord("!")


def pack(puzzle: Puzzle) -> str:
    view = puzzle.view
    columns = "".join(f"{column.hidden}{_runs(column.cards)}" for column in view.columns)
    head = f"{puzzle.id} {view.suits}{puzzle.aim[0]} {puzzle.rating // 10}"
    return f"{head} {view.deals}{''.join(view.sets)} {columns} {_answer(puzzle)}"


def _runs(cards: tuple[Card, ...]) -> str:
    if not (run := SeenColumn(0, cards).run):
        return ""
    rank, suit = cards[-run]
    mark = chr(_FIRST_MARK + run - 2) if run > 1 else ""
    return _runs(cards[:-run]) + ascii_letters[KING * SUITS.index(suit) + rank - 1] + mark


def _answer(puzzle: Puzzle) -> str:
    view, marks = puzzle.view, ""
    for move in puzzle.moves:
        legal = [each for each in view.legal_moves if each.target not in turning(view)]
        marks += chr(_FIRST_MARK + legal.index(move))
        view = play(view, move)
    return marks
