"""Puzzles to test with, a search that shares no code with theirs, and a game with mistakes."""

import random

from solitarium.games.spider.cards import CARDS
from solitarium.games.spider.dealing import deal
from solitarium.games.spider.rules import Column, Table
from solitarium.solvers.spider.puzzles.collection import shipped


def easiest(aim, suits=2):
    of_kind = (each for each in shipped().values() if (each.aim, each.view.suits) == (aim, suits))
    return min(of_kind, key=lambda puzzle: (len(puzzle.moves), puzzle.rating))


def answer(puzzle):
    return list(map(str, puzzle.moves))


def brute_force(view, aim, most_moves):
    """The length of the shortest answer, trying every legal move on a real table. Else None."""
    columns = (Column((CARDS["KS"],) * hidden, cards) for hidden, cards in view.columns)
    start = Table(view.suits, tuple(columns), (), view.sets)

    def turned(table):
        pairs = enumerate(zip(table.columns, start.columns, strict=True), 1)
        return {n for n, (now, was) in pairs if now.face_down != was.face_down}

    def spaces(table):
        return sum(not column.face_up for column in table.columns)

    is_met = {
        "empty": lambda table: spaces(table) > spaces(start),
        "set": lambda table: len(table.sets) > len(start.sets),
        "turn": lambda table: turned(table) and spaces(table) >= spaces(start),
        "win": lambda table: table.is_won,
    }[aim]
    layer, seen = [start], {start.columns}
    for length in range(1, most_moves + 1):
        reached = []
        for table in layer:
            closed = turned(table)
            for move in table.legal_moves:
                if closed & {move.source, move.target}:
                    continue
                if is_met(after := table.play(move)):
                    return length
                if (
                    key := tuple(sorted(after.columns)) if aim == "win" else after.columns
                ) not in seen:
                    seen.add(key)
                    reached.append(after)
        layer = reached
    return None


def careless_game(suits, number, length):
    """Moves chosen at random, with a deal now and then."""
    table, choose, moves = deal(suits, number), random.Random(number).choice, []
    while len(moves) < length and table.legal_moves:
        moves.append(choose(table.legal_moves))
        table = table.play(moves[-1])
    return list(map(str, moves))
