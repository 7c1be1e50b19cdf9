import json
import pickle
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from solitarium import IllegalMoveError, roma
from tests.support.roma import GAME, played, position, refusal, sample, sample_game


def test_the_rule_sheets_game():
    table = sample_game()
    assert (table.is_won, table.score, table.moves_used) == (True, 11, 3)
    assert str(table) + "\n" == sample("eleven")
    assert refusal(table.play, "equals 20,20").code == "game_over"


def test_laying_is_free_and_turns_up_the_next_card():
    before = position(numbers="7 8", operations="+ -", equals=2)
    table = played(before, "number -30,30", "operation 0,0", "equals 0,1")
    assert roma.write_deal(table) == {
        "level": 1,
        "numbers": ["8"],
        "operations": ["-"],
        "equals": 1,
    }
    assert (len(table.layout), table.moves_left, len(before.layout)) == (3, 40, 0)


def test_a_card_may_move_and_another_take_its_place():
    table = played(position("1 + 2", numbers="9"), "move 0,0 0,3", "number 0,0")
    assert (str(table).split(), table.moves_used) == (["9", "+", "2", "1"], 1)


def test_a_swap_is_one_move():
    table = position("1 + 2").play("swap 0,0 0,1")
    assert (str(table).split(), table.moves_used) == (["+", "1", "2"], 1)


def test_a_multivalor_takes_its_first_value_and_changes_for_free():
    table = position(numbers="{4,5,6}").play("number 0,0")
    assert str(table).split() == ["4m"]
    table = played(table, "value 0,0 6", "move 0,0 0,1")
    assert (str(table).split(), table.moves_used) == ([".", "6m"], 1)


@pytest.mark.parametrize(
    ("move", "code", "place"),
    [
        ("number 0,0", "occupied_cell", "0,0"),
        ("move 0,0 0,1", "occupied_cell", "0,1"),
        ("number 31,0", "off_the_table", "31,0"),
        ("move 0,0 0,-31", "off_the_table", "0,-31"),
        ("operation 5,5", "empty_pile", "operations"),
        ("equals 5,5", "empty_pile", "equals"),
        ("move 5,5 6,6", "empty_cell", "5,5"),
        ("swap 0,0 6,6", "empty_cell", "6,6"),
        ("value 6,6 1", "empty_cell", "6,6"),
        ("swap 0,0 0,0", "same_cell", "0,0"),
        ("number 5,5 as 7", "value_not_offered", "5,5"),
        ("value 0,2 7", "value_not_offered", "0,2"),
        ("value 0,0 2", "not_multivalor", "0,0"),
    ],
)
def test_a_refusal_names_the_cause_and_the_place(move, code, place):
    error = refusal(position("1 + 2m", numbers="{4,5,6}").play, move)
    assert (type(error), error.code) == (IllegalMoveError, code)
    assert place in str(error)


def test_after_the_fortieth_move_only_equals_values_and_finish_are_left():
    table = played(sample_game(-1), *["swap 0,1 0,5"] * 37)
    assert table.moves_left == 0
    for move in ("swap 0,1 0,5", "move 0,0 20,20", "number 20,20", "operation 20,20"):
        assert refusal(table.play, move).code == "no_moves_left"
    assert table.play("equals 20,20").equals == 3
    assert played(table, "value 0,2 4", "value 0,2 5", "finish").is_won


def test_finish_wins_with_ten_and_otherwise_names_each_fault():
    assert position(sample("ten")).play("finish").is_won
    words = str(refusal(position(sample("nine") + ". . . . . . . . . 3").play, "finish"))
    assert "Rule 4: The card at 9,9 is in no line." in words
    assert "Rule 6: There are 9 equalities" in words


def test_an_unfinished_game_scores_its_true_lines():
    assert position(sample("true-across-false-down")).score == 10


def test_the_view_does_not_depend_on_the_order_beneath_the_top_cards():
    table = sample_game(9)
    other = replace(
        table,
        numbers=(table.numbers[0], *reversed(table.numbers[1:])),
        operations=(table.operations[0], *reversed(table.operations[1:])),
    )
    assert other != table
    assert other.view == table.view


def test_the_view_as_data():
    table = played(position("2 + . = 8", numbers="{4,5,6} 9"), "number 0,2")
    data = json.loads(json.dumps(table.view.to_dict()))
    cells = [[0, column] for column in range(5)]
    assert data.pop("cards")[2] == {
        "cell": [0, 2],
        "kind": "number",
        "value": "4",
        "choices": ["4", "5", "6"],
        "offer": "6",
    }
    assert data == {
        "piles": {
            "number": {"top": {"kind": "number", "value": "9", "choices": []}, "count": 1},
            "operation": {"top": None, "count": 0},
            "equals": {"top": None, "count": 0},
        },
        "lines": [
            {"cells": cells, "state": "false", "cause": "unequal", "left": "6", "right": "8"}
        ],
        "faults": [
            {"rule": 4, "code": "false_line", "cells": cells},
            {"rule": 6, "code": "too_few", "cells": []},
        ],
        "equalities": 0,
        "goal": 10,
        "moves_used": 0,
        "moves_left": 40,
        "can_finish": False,
    }
    assert list(map(str, table.view.legal_moves)) == ["value 0,2 6"]
    assert sample_game(-1).view.to_dict()["can_finish"]


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        (". + 1 = 7\n+\n2\n=\n8", {(0, 0): 6}),
        (". + 1 = 7\n+\n2", {(0, 0): 6}),
        (". + 1 = 7\n+\n2\n=\n7", {}),  # each line wants a different value
        (". + 1 = 5", {}),  # true already
        (". + 1 = 9", {}),
    ],
)
def test_a_value_is_offered_if_it_makes_all_the_finished_lines_true(text, offers):
    assert position(text, numbers="{4,5,6}").play("number 0,0").view.offers == offers


def test_no_value_is_offered_where_two_would_do():
    assert position("1 ^ . = 1", numbers="{11,2,3}").play("number 0,2").view.offers == {}


def test_tables_are_values():
    table = sample_game(20)
    assert pickle.loads(pickle.dumps(table)) == table
    assert len({table, sample_game(20), roma.read_deal(GAME)}) == 2


def test_a_table_draws_its_cards_and_the_top_of_each_pile():
    picture = ElementTree.fromstring(position("1 * 1/2", numbers="7 8", equals=1)._repr_svg_())
    assert list(picture.itertext()) == ["7", "=", "1", "×", "1/2"]
