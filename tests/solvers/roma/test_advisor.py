import random
from dataclasses import replace

import pytest

from benchmarks.roma import UNTIDY
from solitarium import roma
from solitarium.core.shuffling import draws_from
from solitarium.games.roma.game import Roma, create
from solitarium.solvers.advice import Outcome, advisor_for
from tests.support.roma import GAME, played, position, refusal, sample, sample_game

ADVISOR = advisor_for("roma")


def steps(table):
    return [str(move) for move in ADVISOR.hint(table.view).moves]


def follow(table, at_a_time=None):
    """Take hints to their end. No position may come twice."""
    seen = {table}
    while (hint := ADVISOR.hint(table.view)).moves:
        assert len({hint.reason.words(language) for language in ("en", "es", "it")}) == 3
        table = played(table, *hint.moves[:at_a_time])
        assert table not in seen
        seen.add(table)
    return table


@pytest.mark.parametrize("at_a_time", [None, 1])
@pytest.mark.parametrize("untidy", UNTIDY)
def test_hints_win_from_an_untidy_table(untidy, at_a_time):
    assert follow(untidy(roma.deal(2, 5), random.Random(5)), at_a_time).is_won


@pytest.mark.parametrize("moves", [8, 13, 30, 52])
def test_hints_take_over_the_rule_sheets_game(moves):
    assert follow(sample_game(moves)).is_won


@pytest.mark.parametrize("name", ["island", "stray-card", "sign-on-the-end", "backwards", "nine"])
def test_hints_cure_each_sort_of_fault(name):
    table = replace(sample_game(-1), layout=roma.read_table(sample(name)))
    assert follow(table).is_won


def test_a_wrong_value_is_put_right_for_free():
    assert steps(sample_game(-1).play("value 0,2 4")) == ["value 0,2 5"]


def test_a_swap_is_undone_even_with_the_last_move():
    table = replace(sample_game(-1), moves_used=38).play("swap 2,6 8,4")
    assert steps(table) == ["swap 2,6 8,4"]


def test_a_line_that_was_begun_is_finished_where_it_lies():
    table = replace(sample_game(0), layout=roma.read_table("20 - 4"))
    assert steps(table) == ["number 0,4", "equals 0,3"]


def test_equals_signs_left_for_last_are_laid_after_the_fortieth_move():
    table = position(sample("ten").replace("=", "."), equals=10, moves_used=40)
    assert follow(table).is_won
    assert ADVISOR.outlook(table, 60).outcome is Outcome.WINNABLE


def test_a_winning_table_is_not_risked_with_few_moves_left():
    assert steps(replace(sample_game(-1), moves_used=38)) == ["finish"]


def test_a_hint_says_when_it_finds_no_way():
    table = replace(UNTIDY[0](roma.deal(1, 1), random.Random(1)), moves_used=35)
    hint = ADVISOR.hint(table.view)
    assert not hint.moves
    assert "no way to finish" in str(hint.reason)


@pytest.mark.parametrize("untidy", UNTIDY)
def test_the_outlook_of_an_untidy_table_comes_with_a_winning_line(untidy):
    table = untidy(roma.deal(3, 6), random.Random(6))
    outlook = ADVISOR.outlook(table, 60)
    assert outlook.outcome is Outcome.WINNABLE
    assert played(table, *outlook.moves).is_won


@pytest.mark.parametrize(
    "table",
    [
        position(numbers="1 " * 40, operations="* " * 20, equals=4),
        position(sample("backwards"), equals=4, moves_used=40),
        position(sample("stray-card"), equals=4, moves_used=40),
        position("1 2 3 4 5 6", numbers="1 " * 40, operations="* " * 20, equals=15, moves_used=39),
    ],
    ids=["too few cards", "false for good", "stray for good", "more flaws than moves"],
)
def test_impossible_is_proved(table):
    assert ADVISOR.outlook(table, 60).outcome is Outcome.IMPOSSIBLE
    assert not steps(table)


def test_no_position_on_the_way_to_a_win_is_called_impossible():
    table = replace(roma.read_deal(GAME), moves_used=36)
    for move in GAME["moves"]:
        assert ADVISOR.outlook(table, 0).outcome is not Outcome.IMPOSSIBLE
        table = table.play(move)


def test_a_search_that_fails_proves_nothing():
    table = position(numbers="7 " * 21, operations="^ " * 10, equals=10)
    assert ADVISOR.outlook(table, 0.2).outcome is Outcome.UNKNOWN


def test_a_winnable_deal_is_one_that_the_solver_wins():
    number = ADVISOR.winnable_deal(1, None, draws_from(b"test"), create())
    assert roma.solve(roma.deal(1, number)).won


def test_a_deck_that_cannot_be_won_has_no_winnable_deal():
    game = Roma({5: replace(create().decks[1], level=5, equals=2)}, ())
    error = refusal(ADVISOR.winnable_deal, 5, None, draws_from(b"test"), game)
    assert error.code == "no_winnable_deal"
