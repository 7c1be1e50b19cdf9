"""Short games on the site are played as any other, and count for nothing."""

import uuid

import pytest

from solitarium import roma
from solitarium.web.accounts.models import Player
from solitarium.web.stats.tallies import recount

pytestmark = pytest.mark.django_db


def start(api, **fields):
    return api.post("/games", {"game": "roma", "level": 1, **fields})


def test_a_short_game_is_won_at_its_goal_and_is_in_the_history_alone(api):
    game = start(api, goal=3).json()
    assert (game["goal"], game["table"]["goal"], game["ranked"]) == (3, 3, False)
    moves = roma.solve(roma.deal(1, int(game["number"]), 3)).moves
    ended = api.post(
        f"/games/{game['id']}/actions", {"turn": 0, "actions": list(map(str, moves))}
    ).json()
    assert ended["status"] == "won"
    assert api.get("/me/stats").json() == []
    recount(Player.objects.get(), "roma", 1, "chosen")
    assert api.get("/me/stats").json() == []
    assert not any(each["earned"] for each in api.get("/me/achievements").json())
    assert [each["goal"] for each in api.get("/me/history").json()["games"]] == [3]


def test_a_goal_of_ten_is_the_ranked_game(api):
    game = start(api, goal=10).json()
    assert (game["goal"], game["kind"], game["ranked"]) == (None, "shuffled", True)


@pytest.mark.parametrize(
    "way", [{"number": 7}, {"winnable": True}, {"position": roma.write_deal(roma.deal(1, 7))}]
)
def test_every_chosen_deal_takes_a_goal(api, way):
    assert start(api, goal=5, **way).json()["table"]["goal"] == 5


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"goal": 4}, "unknown_goal"),
        ({"goal": 3, "game": "spider"}, "unknown_goal"),
        ({"goal": 3, "daily": True}, "two_deals"),
        ({"goal": 3, "day": "2020-01-01"}, "two_deals"),
        ({"goal": 3, "randomness": "00"}, "two_deals"),
    ],
)
def test_a_goal_that_cannot_be_had_is_refused(api, fields, code):
    assert start(api, **fields).json()["code"] == code


def test_a_short_game_from_a_device_keeps_its_number_and_goal(api):
    deal = roma.write_deal(roma.deal(1, 7, 3))
    path = f"/games/{uuid.uuid4()}/cards"
    game = api.send("put", path, {"game": "roma", "level": 1, "number": 7, "position": deal}).json()
    assert (game["number"], game["goal"]) == ("7", 3)
    assert api.get(path).json()["deal"] == deal
