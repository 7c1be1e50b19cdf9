"""The exhaustive search, beside a brute force that shares no code with it."""

import heapq
import itertools
import random
from collections import Counter
from functools import cache, reduce

import pytest

from benchmarks.casual_player import after_each_deal
from solitarium import spider
from solitarium.solvers.spider.board import decode
from solitarium.solvers.spider.budget import Budget
from solitarium.solvers.spider.proof import Proof
from solitarium.solvers.spider.search import search, short_win
from tests.support.samples import THROWN_AWAY, spider_position

RANKS = "A23456789TJQK"
GIVE_UP_AT = 40  # positions


def small_position(chance):
    """Two or three sets in pieces. Few of the feet fit each other, so the game is a close one."""
    suits = chance.choice((1, 2, 4))
    pieces = []
    for number in range(chance.randint(2, 3)):
        cards = [rank + "SHDC"[number % suits] for rank in reversed(RANKS)]
        cuts = [0, *sorted(chance.sample(range(1, 13), chance.choice((6, 9, 12)))), 13]
        pieces += [cards[start:end] for start, end in itertools.pairwise(cuts)]
    chance.shuffle(pieces)
    stock = []
    while len(pieces) >= 22 and chance.random() < 0.4:
        stock += [piece.pop() for piece in pieces[:10]]
        pieces = [piece for piece in pieces if piece]
    pieces = sorted(pieces, key=lambda p: chance.random() + (p[-1][0] in "A369QK"))
    columns = [[card for piece in pieces[place::10] for card in piece] for place in range(10)]
    hidden = [chance.randrange(max(len(cards), 1)) * chance.randint(0, 1) for cards in columns]
    return {"suits": suits, "columns": columns, "hidden": hidden, "stock": stock}


# The brute force has its own rules, on strings. A card is a letter, and the next rank of its suit
# is the next letter. A column is its face-down cards and its face-up ones.
def letters(cards):
    return "".join(chr(16 * "SHDC".index(suit) + RANKS.index(rank)) for rank, suit in cards)


@cache
def run(up):
    fits = len(up) > 1 and ord(up[-2]) == ord(up[-1]) + 1
    return 1 + run(up[:-1]) if fits else len(up[:1])


@cache
def settled(down, up):
    while run(up) == 13:
        up = up[:-13]
    return (down, up) if up else (down[:-1], down[-1:])


@cache
def pieces_in(column):
    down, up = column
    return len(down) + (1 + pieces_in(("", up[: -run(up)])) if up else 0)


def children(columns, stock):
    if stock and (all(up for _, up in columns) or sum(len(a + b) for a, b in columns) < 10):
        dealt = tuple(settled(down, up + stock[at]) for at, (down, up) in enumerate(columns))
        yield dealt, stock[10:]
    for source, (down, up) in enumerate(columns):
        for count in range(1, run(up) + 1):
            for target, (other_down, other) in enumerate(columns):
                if not other or ord(other[-1]) % 16 == ord(up[-count]) % 16 + 1:
                    after = list(columns)
                    after[source] = settled(down, up[:-count])
                    after[target] = settled(other_down, other + up[-count:])
                    if source != target:
                        yield tuple(after), stock


def brute_force(position):
    """Try every move of every position, the tidiest first. None if there are too many."""
    columns = zip(map(letters, position["columns"]), position["hidden"], strict=True)
    start = tuple(settled(c[:down], c[down:]) for c, down in columns), letters(position["stock"])
    seen, waiting = {start}, [(0, start)]
    for _ in range(GIVE_UP_AT):
        for child in children(*heapq.heappop(waiting)[1]):
            if child not in seen:
                seen.add(child)
                pieces = sum(map(pieces_in, child[0])) + 2 * len(child[1])
                if not pieces:
                    return "winnable"
                heapq.heappush(waiting, (pieces, child))
        if not waiting:
            return "impossible"
    return None


def finished(proof):
    while proof.advance():
        pass
    return proof


def wins(table, line):
    return reduce(spider.Table.play, map(decode, line), table).is_won


def is_lost_even_if_relaxed(table):
    """Whether the loss is proved without a real move being tried."""
    proof = Proof(table, 20_000)
    while proof.advance() and proof.positions == 1:
        pass
    return proof.exhausted and proof.positions == 1


@pytest.mark.parametrize("seed", range(4))
def test_the_solver_agrees_with_brute_force(seed):
    chance, agreed = random.Random(seed), Counter()
    while agreed.total() < 500:
        position = small_position(chance)
        if truth := brute_force(position):
            table = spider.read_position(position)
            assert spider.solve(table, seconds=120).outcome == truth, str(table)
            # The beam finds the wins first, so the exhaustive search is asked by itself too.
            proof = finished(Proof(table, 2000))
            assert proof.exhausted == (truth == "impossible"), str(table)
            assert proof.line is None or wins(table, proof.line), str(table)
            agreed[truth] += 1
    assert min(agreed["winnable"], agreed["impossible"]) >= 50


def test_it_can_find_the_shortest_line():
    columns = ("KS QS JS TS 9S 8S 4S", "7S 6S 5S AS", "3S 2S")
    table = spider.read_position(spider_position(*columns))
    line = finished(Proof(table, 100_000, shortest=True)).line
    assert wins(table, line)
    shorter = {table}
    for _ in line[1:]:
        shorter = {each.play(other) for each in shorter for other in each.legal_moves}
        assert not any(each.is_won for each in shorter)


def test_running_out_of_room_proves_nothing():
    proof = finished(Proof(spider.deal(4, 1), 1000))
    assert (proof.exhausted, proof.line) == (False, None)


def test_one_move_can_throw_a_game_away():
    table = spider.read_position(THROWN_AWAY).play(THROWN_AWAY["moves"][0])
    assert spider.solve(table).outcome == "winnable"
    assert spider.solve(table.play(THROWN_AWAY["moves"][1])).outcome == "impossible"


@cache
def casual_positions():
    games = [spider.deal(suits, number) for suits in (2, 4) for number in range(101, 113)]
    return [table for game in games for table in after_each_deal(game) if len(table.stock) <= 20]


def test_no_position_on_the_way_to_a_narrow_win_is_called_lost():
    checked = 0
    for table in casual_positions():
        for move in short_win(table)[:40]:
            assert not is_lost_even_if_relaxed(table), str(table)
            table, checked = table.play(move), checked + 1
    assert checked > 1000


def test_no_move_leads_out_of_a_game_that_is_lost_even_if_relaxed():
    chance, checked = random.Random(0), 0
    for table in casual_positions():
        if len(table.stock) <= 10 and is_lost_even_if_relaxed(table):
            for _ in range(40):
                table = table.play(chance.choice(table.legal_moves)) if table.legal_moves else table
                assert is_lost_even_if_relaxed(table), str(table)
                checked += 1
    assert checked > 200


def test_a_casual_players_games_are_decided_once_the_stock_is_gone():
    ends = [table for table in casual_positions() if not table.stock]
    budget = Budget(1500, clock=itertools.count().__next__)  # in looks at the clock
    outcomes = Counter(search(table, budget).outcome for table in ends)
    assert outcomes["unknown"] <= 1
    assert min(outcomes["winnable"], outcomes["impossible"]) >= 5


def cards(ranks, suit="S"):
    return " ".join(rank + suit for rank in ranks)


@pytest.mark.parametrize(
    "position",
    [
        spider_position(cards("KQJ"), stock=cards("T98765432A")),
        spider_position(cards("KQJT9"), cards("8"), stock=cards("765432AKQJT98765432A")),
        spider_position(cards("KQJT98765432AKQJT98765432A2"), cards("KQJT9876543"), cards("A")),
    ],
    ids=["too few cards to fill the columns", "and two deals", "two whole sets under one card"],
)
def test_the_rules_corners_do_not_hide_a_win(position):
    table = spider.read_position(position)
    assert wins(table, finished(Proof(table, 100_000)).line)
