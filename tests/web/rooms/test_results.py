"""Mistakes in Roma, and the results as a spreadsheet."""

import json

import pytest

from tests.support.rooms import Room, won_deal

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def roma(stack):
    """Makes a room whose piles start with these cards."""

    def make(numbers, operations):
        room = Room(game="roma", goal=3)
        piles = {"numbers": numbers, "operations": operations}
        stack(room, {**won_deal("roma")[1], "level": 1, **piles})
        return room

    return make


def across(*piles, row=0):
    return [f"{pile} {row},{column}" for column, pile in enumerate(piles)]


SUM = ("number", "operation", "number", "equals", "number")


def test_the_owner_sees_which_operations_were_wrong(roma):
    room = roma([2, 3, 7, 4, 1, 3, 9, 2, 2, 8], ["*", "-", "/", "+"])
    ana, game = room.join("Ana")
    game = ana.play(game, *across(*SUM), *across(*SUM, row=2))
    longer = across(*SUM[:2], *SUM[:4], row=4)
    ana.post(f"/games/{game['id']}/actions", {"turn": game["turn"], "actions": longer})
    game = ana.play(ana.reload(game), "number 4,6", "undo", "number 4,6", "move 0,4 8,8")
    operations = {"+": 1, "*": 1, "/": 1}
    assert room.standing("Ana")["mistakes"] == {"operations": operations, "lines": None}
    assert ana.get(room.path).json()["players"][0]["mistakes"] is None
    assert room.results()[0]["false_lines"] == ""
    assert b"2 \\u00d7 3" not in ana.get("/me/export.json").getvalue()

    room.ask("post", "/end")
    lines = ["2 × 3 = 7", "9 ÷ 2 + 2 = 8"]
    (row,) = room.results()
    assert row["false_lines"] == "; ".join(lines)
    assert (row["wrong_multiplications"], row["wrong_subtractions"]) == ("1", "0")
    (joined,) = json.loads(ana.get("/me/export.json").getvalue())["rooms"]["joined"]
    assert joined["games"][0]["mistakes"] == {"operations": operations, "lines": lines}


def test_a_line_on_its_way_to_being_true_is_no_mistake(roma):
    room = roma([2, 3, 7, 2, 1, 1, "{1,2,3}"], ["+", "-", "+"])
    ana, game = room.join("Ana")
    game = ana.play(game, *across(*SUM))
    assert room.standing("Ana")["mistakes"]["operations"] == {"+": 1}
    game = ana.play(game, "operation 0,5", "number 0,6", *across(*SUM, row=2), "value 2,4 2")
    assert game["score"] == 2
    assert room.standing("Ana")["mistakes"]["operations"] == {}


def test_results_hold_every_round_and_nicknames_stay_text():
    room = Room()
    nicknames = ['=1+1&"x"', "@Íñigo, b;c", "007"]
    for nickname in nicknames:
        player, game = room.join(nickname)
    player.play(game, "deal")
    room.ask("post", "/rounds")
    rows = room.results()
    assert [(row["round"], row["status"], row["moves"]) for row in rows] == [
        ("1", "lost", "1"),
        *[("1", "skipped", "0")] * 2,
        *[("2", "absent", "0")] * 3,
    ]
    assert [row["nickname"] for row in rows[3:]] == ['\'=1+1&"x"', "'@Íñigo, b;c", "007"]
    rows = room.results("?excel=true&language=es")
    assert [row["Apodo"] for row in rows[3:]] == [f"'{nickname}" for nickname in nicknames]
    assert (rows[0]["Resultado"], rows[0]["Con ayuda"]) == ("Derrota", "No")
