import json
import random
from datetime import timedelta

import pytest
from django.utils import timezone

from solitarium.solvers.spider.puzzles.collection import shipped
from solitarium.web.accounts.models import Player
from solitarium.web.ops.clean_up import clean_up
from solitarium.web.puzzles.models import Result
from solitarium.web.puzzles.rating import rating_after
from tests.support.api import Api
from tests.support.node import in_node
from tests.support.puzzles import answer, easiest
from tests.support.records import PASSWORD, export, refusal, register, sign_in


def send(api, puzzle, moves=None, **more):
    moves = answer(puzzle) if moves is None else moves
    return api.send("put", f"/me/puzzles/{puzzle.id}", {"moves": moves, **more})


def test_anyone_can_read_the_puzzles(client):
    listed, puzzle = client.get("/api/v1/puzzles").json(), easiest("set")
    assert [each["id"] for each in listed] == list(shipped())
    assert client.get(f"/api/v1/puzzles/{puzzle.id}").json()["moves"] == answer(puzzle)
    assert refusal(client.get("/api/v1/puzzles/none")) == (404, "unknown_puzzle")


def test_the_server_judges_a_line_and_rates_only_the_first(api):
    first, second = easiest("empty"), easiest("turn")
    won = send(api, first).json()
    assert (won["solved"], won["rated"]) == (True, True)
    assert won["progress"]["rating"] == rating_after([(first.rating, True, False)]) > 800
    assert send(api, first).json() == {**won, "rated": False}
    lost = send(api, second, answer(second)[:-1]).json()
    assert not lost["solved"]
    assert lost["progress"]["rating"] < won["progress"]["rating"]
    assert send(api, second).json() == {**lost, "solved": True, "rated": False}
    assert api.get("/me/puzzles").json() == lost["progress"]
    assert (lost["progress"]["solved"], lost["progress"]["tried"]) == (1, [first.id, second.id])
    assert api.get("/me/stats").json() == api.get("/games").json() == []


@pytest.mark.parametrize(
    ("body", "refused"),
    [
        ({"moves": ["deal"]}, (422, "card_unseen")),
        ({"moves": ["3-3"]}, (422, "same_column")),
        ({"moves": ["three"]}, (422, "unreadable_move")),
        ({"moves": ["1-2"] * 501}, (422, "bad_field")),
        ({"joined": "2020-01-01T00:00:00Z"}, (409, "other_player")),
    ],
)
def test_a_refused_result_is_not_stored(api, body, refused):
    assert refusal(send(api, easiest("set"), **body)) == refused
    assert not Result.objects.exists()


def test_the_rating_is_the_documented_one_on_the_server_and_on_the_page():
    even = [[(800, solved, helped)] for solved, helped in ((1, 0), (1, 1), (0, 0))]
    assert list(map(rating_after, even)) == [864, 800, 736]
    assert rating_after([(600, True, True)]) == 800
    assert rating_after([(600, False, False)] * 99) == 400
    dice = random.Random(1)
    runs = [
        [
            (dice.randrange(500, 2200, 10), dice.random() < skill, dice.random() < 0.3)
            for _ in range(60)
        ]
        for skill in (0.05, 0.3, 0.6, 0.95) * 5
    ]
    assert list(map(rating_after, runs)) == in_node(
        """async (run) => {
          const { ratingAfter, START } = await load("puzzles/rating.js");
          return run.reduce((now, [rating, solved, helped], count) =>
            ratingAfter(now, count, { rating, solved, helped }), START);
        }""",
        runs,
    )


def test_puzzles_get_harder_with_success_and_none_comes_twice():
    puzzles = [{"id": name, "rating": puzzle.rating} for name, puzzle in shipped().items()]
    [met] = in_node(
        """async (puzzles) => {
          const { ratingAfter, START } = await load("puzzles/rating.js");
          const { choosePuzzle } = await load("puzzles/collection.js");
          const [now, met] = [{ rating: START, tried: [] }, []];
          while (met.length < 60) {
            const puzzle = choosePuzzle(puzzles, now);
            const solved = met.length < 40;
            now.rating = ratingAfter(now.rating, met.length, { ...puzzle, solved });
            now.tried.push(puzzle.id);
            met.push(puzzle);
          }
          return met;
        }""",
        [puzzles],
    )
    assert len({each["id"] for each in met}) == 60
    assert met[0]["rating"] + 700 < met[40]["rating"] > met[59]["rating"] + 200


def test_results_come_along_at_sign_in_are_exported_and_go_with_the_account(db, client, settings):
    ana, guest = register("Ana"), Api()
    one, two, three = map(easiest, ("empty", "turn", "set"))
    for player, puzzle, moves in (
        (guest, one, []),
        (ana, one, None),
        (ana, two, []),
        (guest, two, None),
    ):
        send(player, puzzle, moves)
    send(guest, three, helped=True)
    client.cookies.load({settings.TOKEN_COOKIE_NAME: guest.token})
    assert 'name="bring_games" checked' in client.get("/account").text
    ana = sign_in("Ana", guest, bring_games=True)
    exported = json.loads(export(ana))["puzzles"]
    assert [
        (row["puzzle"], row["solved"], row["helped"], row["moves"]) for row in exported["results"]
    ] == [
        (one.id, False, False, []),
        (two.id, False, False, []),
        (three.id, True, True, answer(three)),
    ]
    assert exported["rating"] == ana.get("/me/puzzles").json()["rating"]
    ana.send("delete", "/me", {"password": PASSWORD})
    assert not Result.objects.exists()


def test_a_guest_who_has_only_tried_puzzles_is_kept_like_one_who_has_played(api):
    Api()
    send(api, easiest("set"))
    Player.objects.update(last_seen=timezone.now() - timedelta(days=100))
    assert clean_up() == 1
    assert Result.objects.exists()
