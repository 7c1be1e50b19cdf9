import hashlib
import json

import pytest

from solitarium import UnreadableError, roma
from tests.support.roma import GAME, refusal


@pytest.mark.parametrize(
    ("level", "number", "digest"),
    [
        (1, 0, "8d4dd1809d21df66"),
        (1, 1, "c2655e8c103e9694"),
        (2, 1, "c7e297a54948b6f5"),
        (3, 7, "8f613fd4e5e14977"),
        (4, 1, "3a127ce55e63a0a6"),
        (4, 10**20 - 1, "9f2d11378d5af4d6"),
    ],
)
def test_numbered_deals_never_change(level, number, digest):
    record = json.dumps(roma.write_deal(roma.deal(level, number)))
    assert hashlib.sha256(record.encode()).hexdigest()[:16] == digest


def test_deals_without_a_number_differ():
    assert roma.deal() != roma.deal()


def test_only_known_levels_and_numbers_are_dealt():
    assert refusal(roma.deal, 5, 1).code == "unknown_level"
    assert refusal(roma.deal, 1, -1).code == "bad_number"


def test_a_deal_is_written_as_it_was_read():
    assert roma.write_deal(roma.read_deal(GAME)).items() <= GAME.items()


def test_a_deal_may_hold_any_cards_as_people_write_them():
    deal = {"Numbers": [0, 0.25, " ½ ", "{ 0,5; 2 }"], "OPERATIONS": ["×", ":"], "equals": "3"}
    assert roma.write_deal(roma.read_deal(deal)) == {
        "level": 1,
        "numbers": ["0", "1/4", "1/2", "{1/2,2}"],
        "operations": ["*", "/"],
        "equals": 3,
    }


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"numbers": ["1", "seven"]}, "Card 2 of “numbers”: “seven” is not a card"),
        ({"numbers": ["+"]}, "Card 1 of “numbers”: “+” does not belong"),
        ({"operations": ["="]}, "Card 1 of “operations”: “=” does not belong"),
        ({"numbers": [True]}, "is not a card"),
        ({"numbers": [["1"]]}, "is not a card"),
        ({"numbers": [float("nan")]}, "is not a card"),
        ({"numbers": [10**5000]}, "at most 20 digits"),
        ({"numbers": ["{}"]}, "not a multi-value card"),
        ({"numbers": ["{1,1}"]}, "not a multi-value card"),
        ({"numbers": [str(set(range(13)))]}, "up to 12"),
        ({"numbers": "1 2"}, "must be a list"),
        ({"numbers": ["1"] * 251}, "at most 250 cards"),
        ({"equals": -1}, "from 0 to 250"),
        ({"equals": 1.5}, "from 0 to 250"),
        ({"level": None}, "“level” must be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_deal_is_refused_with_the_place(change, words):
    error = refusal(roma.read_deal, GAME | change)
    assert type(error) is UnreadableError
    assert words in str(error)


def test_a_deal_needs_its_piles():
    assert "“operations” is missing" in str(refusal(roma.read_deal, {"numbers": []}))
    assert refusal(roma.read_deal, []).code == "bad_deal"
