"""The exhaustive search, beside a brute force that knows only the rules."""

import heapq
import itertools
import random
from collections import Counter

import pytest

from solitarium import spider
from solitarium.solvers.spider.board import decode
from solitarium.solvers.spider.proof import Proof
from tests.support.samples import THROWN_AWAY, spider_edge

GIVE_UP_AT = 60  # positions


def small_position(chance):
    """Two to four sets, cut into runs and thrown on the table. Some cards lie face down."""
    suits = chance.choice((1, 2, 4))
    runs = []
    for number in range(chance.randint(2, 4)):
        cards = [rank + "SHDC"[number % suits] for rank in "KQJT98765432A"]
        cuts = [0, *sorted(chance.sample(range(1, 13), chance.choice((4, 6, 12)))), 13]
        runs += [cards[start:end] for start, end in itertools.pairwise(cuts)]
    chance.shuffle(runs)
    stock = []
    if len(runs) >= 20 and chance.random() < 0.3:
        while len(stock) < 10:
            stock.append(runs[-1].pop())
            runs = [run for run in runs if run]
    columns = [[card for run in runs[place::10] for card in run] for place in range(10)]
    hidden = [chance.randrange(max(len(cards), 1)) * chance.randint(0, 1) for cards in columns]
    return spider.read_position(
        {"suits": suits, "columns": columns, "hidden": hidden, "stock": stock}
    )


def untidiness(table):
    return 3 * len(table.stock) + sum(
        len(down) + bool(up) + sum(a != (b.rank + 1, b.suit) for a, b in itertools.pairwise(up))
        for down, up in table.columns
    )


def brute_force(start):
    """Try every legal move of every position, the tidiest first. None if there are too many."""
    seen, waiting = {start}, [(0, 0, start)]
    for _ in range(GIVE_UP_AT):
        table = heapq.heappop(waiting)[2]
        for child in map(table.play, table.legal_moves):
            if child.is_won:
                return "winnable"
            if child not in seen:
                seen.add(child)
                heapq.heappush(waiting, (untidiness(child), len(seen), child))
        if not waiting:
            return "impossible"
    return None


def finished(proof):
    while proof.advance():
        pass
    return proof


@pytest.mark.parametrize("seed", range(4))
def test_the_solver_agrees_with_brute_force(seed):
    chance, agreed = random.Random(seed), Counter()
    while agreed.total() < 500:
        table = small_position(chance)
        if truth := brute_force(table):
            assert spider.solve(table, seconds=120).outcome == truth, str(table)
            # The beam finds the wins first, so the exhaustive search is asked by itself too.
            assert finished(Proof(table, 2000)).exhausted == (truth == "impossible"), str(table)
            agreed[truth] += 1
    assert min(agreed["winnable"], agreed["impossible"]) >= 100


def test_its_line_wins_and_is_the_shortest():
    edge = spider_edge("the last set wins")
    table = spider.read_position(edge)
    line = finished(Proof(table, 100_000)).line
    shorter = {table}
    for move in line:
        assert not any(each.is_won for each in shorter)
        shorter = {each.play(other) for each in shorter for other in each.legal_moves}
        table = table.play(decode(move))
    assert table.is_won


def test_running_out_of_room_proves_nothing():
    proof = finished(Proof(spider.deal(4, 1), 1000))
    assert (proof.exhausted, proof.line) == (False, None)


def test_one_move_can_throw_a_game_away():
    table = spider.read_position(THROWN_AWAY).play(THROWN_AWAY["moves"][0])
    assert spider.solve(table).outcome == "winnable"
    assert spider.solve(table.play(THROWN_AWAY["moves"][1])).outcome == "impossible"
