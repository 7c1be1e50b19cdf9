import pytest

from solitarium import UnreadableError
from solitarium.games.roma.moves import read_move
from tests.support.roma import GAME, refusal


def test_moves_print_as_they_are_read():
    assert [str(read_move(move)) for move in GAME["moves"]] == GAME["moves"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  NUMBER   0 , 2  AS 5 ", "number 0,2 as 5"),
        ("number (−1, –2) as ½", "number -1,-2 as 1/2"),
        ("operacio\u0301n 0,1", "operation 0,1"),
        ("value 0,2 0,5", "value 0,2 1/2"),
        ("value 0,2 = 6", "value 0,2 6"),
        ("move 0,0 to 12,0", "move 0,0 12,0"),
        ("move 0,0 -> -2,0", "move 0,0 -2,0"),
        ("Swap 1;2 with 3;4", "swap 1,2 3,4"),
        ("número 0,2 como 5", "number 0,2 as 5"),
        ("operazione 0,1", "operation 0,1"),
        ("Finish\r\n", "finish"),
    ],
)
def test_moves_as_people_type_them(typed, meant):
    assert str(read_move(typed)) == meant


@pytest.mark.parametrize(
    "text",
    ["", "number", "number 0", "number 0,0 1,1", "operation 0,1 as 5", "move 1,23,4", "value 0,25",
     "value 0,2 1/0", "finish 0,0", "number 0.5,1", "number 1," + "9" * 5000, None, 7, []],
)  # fmt: skip
def test_what_is_no_move(text):
    assert type(refusal(read_move, text)) is UnreadableError
