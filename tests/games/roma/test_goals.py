"""Short games: a goal of 3, 5 or 7 equalities."""

from dataclasses import replace

import pytest

from solitarium import roma
from solitarium.games.roma import packing
from solitarium.solvers.roma.impossibility import cannot_win
from tests.support.roma import played, position, refusal, sample


@pytest.mark.parametrize("player", [roma.solve, roma.bot])
@pytest.mark.parametrize(("level", "goal"), [(1, 3), (3, 5), (4, 7)])
def test_the_players_stop_at_the_goal_and_the_sheets_game_would_not(player, level, goal):
    table = roma.deal(level, 1, goal)
    result = player(table)
    assert result.won
    assert goal <= result.score <= goal + 1
    last = played(roma.deal(level, 1), *result.moves[:-1])
    assert "at least 10" in refusal(last.play, "finish").words()


def test_a_table_is_checked_against_a_goal():
    assert roma.check(sample("nine"), 7).valid
    assert not roma.check(sample("nine")).valid
    assert "at least 3" in roma.check("1 + 1 = 2", 3).faults[0].detail.words()


def test_too_few_cards_for_ten_may_be_enough_for_three():
    table = position(numbers="1 2 3 4 5 6 7", operations="+ + +", equals=3)
    assert cannot_win(table.view)
    assert not cannot_win(replace(table, goal=3).view)


def test_the_goal_is_written_and_stored_and_older_forms_have_ten():
    table = roma.deal(2, 7, 5)
    assert roma.read_deal(roma.write_deal(table)) == table
    assert packing.unpack(packing.pack(table)) == table
    assert packing.unpack("1 15 0 0|7 8|+|").goal == 10
    assert roma.read_deal({"numbers": [], "operations": [], "equals": 0}).goal == 10


@pytest.mark.parametrize("goal", [0, 4, 11, True, 3.0, "three", None])
def test_another_goal_is_refused(goal):
    assert refusal(roma.deal, 1, 1, goal).code == "unknown_goal"
