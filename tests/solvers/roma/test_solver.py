import random
from dataclasses import replace

import pytest

from benchmarks.roma import COLUMNS, ROWS, size
from solitarium import roma
from tests.support.roma import played, position, sample_game

ODD_DEALS = {
    "empty": position(),
    "one card": position(numbers="1"),
    "no operations": position(numbers="1 2 3 " * 9, equals=15),
    "no equals signs": position(numbers="1 2 3 " * 9, operations="+ " * 20),
    "nothing fits": position(numbers="7 " * 9, operations="^ " * 5, equals=15),
    "zeros": position(numbers="0 " * 40, operations="/ + " * 10, equals=12),
}


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_the_solver_scores_fifteen_without_a_move(level):
    result = roma.solve(roma.deal(level, 1))
    end = played(roma.deal(level, 1), *map(str, result.moves))
    assert (result.won, result.score) == (end.is_won, end.score) == (True, 15)
    assert end.moves_used == 0


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_the_bot_wins(level):
    result = roma.bot(roma.deal(level, 1))
    end = played(roma.deal(level, 1), *map(str, result.moves))
    assert (result.won, result.score) == (end.is_won, end.score)
    assert end.is_won
    assert end.score >= 12


@pytest.mark.parametrize("player", [roma.solve, roma.bot])
def test_crosswords_are_compact_and_spare_cards_wait_near_them(player):
    for number in range(1, 7):
        table = roma.deal(2, number)
        for move in player(table).moves:
            table = table.play(move)
            rows, columns = size(table)
            assert max(rows - ROWS, columns - COLUMNS) <= (0 if table.is_won else 4)


def test_the_bot_is_deterministic():
    assert roma.bot(roma.deal(3, 2)).moves == roma.bot(roma.deal(3, 2)).moves


@pytest.mark.parametrize("seen", [1, 6, 20])
def test_the_bot_plays_the_same_until_it_sees_a_different_card(seen):
    table = roma.deal(4, 3)
    hidden = list(table.numbers[seen:])
    random.Random(seen).shuffle(hidden)
    other = replace(table, numbers=(*table.numbers[:seen], *hidden))
    ours, theirs = roma.bot(table).moves, roma.bot(other).moves
    reveal = [at for at, move in enumerate(ours) if move.verb == "number"][seen - 1]
    assert ours[: reveal + 1] == theirs[: reveal + 1]
    assert ours != theirs


@pytest.mark.parametrize("player", [roma.solve, roma.bot])
@pytest.mark.parametrize("name", ODD_DEALS)
def test_odd_deals_get_a_true_account(player, name):
    result = player(ODD_DEALS[name])
    end = played(ODD_DEALS[name], *result.moves)
    assert (result.won, result.score) == (end.is_won, end.score)


@pytest.mark.parametrize("player", [roma.solve, roma.bot])
def test_a_deal_too_small_to_win_still_scores(player):
    result = player(position(numbers="1 2 3 4 5", operations="+ +", equals=2))
    assert (result.won, result.score) == (False, 2)


@pytest.mark.parametrize("player", [roma.solve, roma.bot])
def test_a_deck_with_just_enough_cards(player):
    result = player(position(numbers="1 " * 21, operations="* " * 10, equals=10))
    assert (result.won, result.score) == (True, 10)


@pytest.mark.parametrize("player", [roma.solve, roma.bot])
def test_a_game_that_is_won_needs_no_moves(player):
    result = player(sample_game())
    assert (result.won, result.score, result.moves) == (True, 11, ())
