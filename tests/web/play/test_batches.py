"""Several actions in one request."""

import pytest

from solitarium.web.play import store
from solitarium.web.play.models import Action
from tests.support.api import Api
from tests.support.records import refusal
from tests.support.samples import spider_deal, spider_position

WINNING = spider_deal(1, 1)["moves"]


def send(api, game, actions, **more):
    body = {"turn": game["turn"], "actions": actions, **more}
    return api.post(f"/games/{game['id']}/actions", body)


def log_of(game):
    rows = Action.objects.filter(game=game["id"]).order_by("turn")
    return list(rows.values_list("turn", "action", "position", "parent", "depth", "moves"))


@pytest.fixture
def game(api):
    return api.start(number=1)


@pytest.mark.usefixtures("both_databases")
def test_a_batch_is_stored_as_its_actions_would_be_one_by_one(api, game):
    actions = ["deal", "undo", *WINNING[:9], "undo 4", "redo 2", "restart", *WINNING]
    other = Api()
    single = other.play(other.start(number=1), *actions)
    batched = send(api, game, actions).json()
    assert batched["status"] == "won"
    assert {**batched, "id": 0, "seconds": 0} == {**single, "id": 0, "seconds": 0}
    assert log_of(batched) == log_of(single)
    assert api.get("/me/stats").json()[0]["won"] == 1


def test_a_retry_takes_only_what_is_new(api, game):
    for actions, turn in [(WINNING[:3], 3), (WINNING[:3], 3), (WINNING[:2], 3), (WINNING[:5], 5)]:
        assert send(api, game, actions).json()["turn"] == turn
    assert refusal(send(api, game, [WINNING[0], "deal", *WINNING[2:7]])) == (409, "wrong_turn")
    assert [row[1] for row in log_of(game)] == WINNING[:5]


def test_actions_before_a_refused_one_stand_so_a_guess_is_never_free(api, game):
    reply = send(api, game, ["deal", "1-1", "deal"])
    assert refusal(reply) == (422, "same_column")
    assert reply.json()["facts"] == {"turn": 1}
    assert api.reload(game)["table"]["deals"] == 4


def test_a_batch_that_takes_too_long_is_finished_by_sending_it_again(api, game, monkeypatch):
    monkeypatch.setattr(store, "SECONDS_TO_JUDGE", -1)
    replies = [send(api, game, WINNING[:3]) for _ in range(3)]
    assert [refusal(reply) for reply in replies[:2]] == [(503, "send_again")] * 2
    assert replies[2].json()["turn"] == 3


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"actions": []}, "has no “action”"),
        ({"actions": ["deal"], "action": "deal"}, "not both"),
        ({"actions": ["deal", "undo"] * 101}, "at most 200"),
        ({"actions": ["deal"], "seconds": [1, 2]}, "for each action"),
        ({"actions": ["deal"], "seconds": [-1]}, "seconds"),
        ({"actions": ["deal", 1]}, "must be text"),
    ],
)
def test_a_bad_batch_changes_nothing(api, game, body, words):
    reply = api.post(f"/games/{game['id']}/actions", {"turn": 0, **body})
    assert reply.status_code == 422
    assert words in reply.json()["detail"]
    assert api.reload(game) == game


def test_the_legal_moves_may_be_left_out(api, game):
    assert send(api, game, ["deal"], legal=False).json()["legal"] == []
    assert api.reload(game)["legal"]


def test_the_pages_clock_is_believed_only_as_far_as_time_has_passed(clock, api):
    game = api.play(api.start(number=1), WINNING[0])
    clock.wait(seconds=60)
    game = send(api, game, WINNING[1:4], seconds=[2, 1, 7.5]).json()
    clock.wait(seconds=10)
    send(api, game, WINNING[4:5], seconds=[1e300])
    times = Action.objects.order_by("turn").values_list("milliseconds", flat=True)
    assert list(times) == [0, 2000, 2000, 7500, 17500]


def test_the_clock_runs_on_while_a_batch_waits_to_be_sent(clock, api):
    game = api.play(api.start(number=1), WINNING[0])
    clock.wait(seconds=5)
    game = send(api, game, WINNING[1:2], seconds=[1], ago=4).json()
    assert game["seconds"] == 5
    clock.wait(seconds=1)
    assert send(api, game, WINNING[2:3], seconds=[6]).json()["seconds"] == 6


def test_a_pause_that_is_told_late_is_left_off_the_clock(clock, api):
    game = api.play(api.start(number=1), WINNING[0])
    clock.wait(seconds=600)
    game = api.post(f"/games/{game['id']}/pause", {"paused": False, "seconds": 7}).json()
    assert game["seconds"] == 7
    clock.wait(seconds=600)
    game = send(api, game, WINNING[1:2], seconds=[8], ago=599, pause={"seconds": 9}).json()
    assert (game["seconds"], game["paused"], game["turn"]) == (9, True, 2)


def test_each_move_of_a_chain_counts_against_the_limit(api, monkeypatch):
    monkeypatch.setattr(store, "MAX_TURNS", 4)
    game = api.start(
        position=spider_position("KS QS JS", "", "", "", "", "", "AS 2S 3S 4S 5S 6S 7S 8S 9S TS")
    )
    game = api.play(game, "1-2, 2-3, 3-4")
    assert refusal(api.act(game, "4-5, 5-6")) == (422, "too_many_actions")
    assert api.play(game, "4-5")["moves"] == 4
