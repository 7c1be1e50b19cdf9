import re
from datetime import timedelta

import pytest
from django.utils import timezone

from solitarium import spider
from solitarium.web.play import store
from solitarium.web.play.models import StoredGame
from tests.support.api import Api
from tests.support.samples import records, spider_deal, spider_edge

WINNING = spider_deal(1, 1)["moves"]


@pytest.fixture
def game(api):
    return api.start(number=1)


@pytest.fixture
def wait(monkeypatch):
    now = [timezone.now() + timedelta(minutes=1)]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    return lambda seconds: now.insert(0, now[0] + timedelta(seconds=seconds))


def test_a_whole_game_is_recorded_as_won_by_its_last_move(api, game):
    assert (game["kind"], game["turn"], game["table"]["deals"]) == ("chosen", 0, 5)
    api.play(game, *WINNING)
    won = api.reload(game)
    assert (won["status"], won["score"], won["assisted"]) == ("won", 10400, False)
    assert (won["legal"], won["table"]["sets"]) == ([], ["S"] * 8)
    assert api.act(won, "undo").status_code == 422


def test_roma_plays_on_the_same_routes(api):
    (sample,) = records("roma/game.jsonl")
    game = api.start("roma", 1, position=sample)
    game = api.play(game, *sample["moves"][:-1], "undo 20", "redo 20", "finish")
    assert (game["status"], game["score"], game["moves"]) == ("won", 11, 3)


def test_a_shuffled_game_shows_only_its_face_up_cards(api):
    game = api.start(level=4)
    stored = StoredGame.objects.get(id=game["id"])
    table = stored.rules.unpack(stored.deal)
    assert (game["kind"], len(bytes.fromhex(stored.secret))) == ("shuffled", 32)
    for route in (f"/games/{game['id']}", "/games", f"/games/{game['id']}/line"):
        text = api.get(route).content.decode()
        shown = re.findall(r'"([A2-9TJQK][SHDC])"', text)
        assert shown == [str(column.face_up[0]) for column in table.columns]
        assert stored.secret not in text
    assert api.start(level=4)["table"] != game["table"]


def test_twenty_digits_may_come_as_text(api):
    number = "9" * 20
    game = api.start(level=4, number=number)
    assert game["number"] == number
    assert game["table"] == spider.deal(4, int(number)).view.to_dict()


def test_a_repeat_succeeds_and_changes_nothing(api, game):
    later = api.play(game, "2-3x1", "deal", "undo")
    for turn, action in [(0, "2-3x1"), (0, "2-3"), (1, "DEAL"), (2, "undo")]:
        reply = api.act({**game, "turn": turn}, action)
        assert (reply.status_code, reply.json()["turn"]) == (200, 3)
        assert reply.json()["table"] == later["table"]


@pytest.mark.parametrize(("turn", "action"), [(0, "deal"), (0, "?"), (2, "deal"), (-1, "2-3x1")])
def test_any_other_action_for_a_wrong_turn_is_a_conflict(api, game, turn, action):
    api.play(game, "2-3x1")
    reply = api.act({**game, "turn": turn}, action)
    assert (reply.status_code, reply.json()["code"]) == (409, "wrong_turn")
    assert api.reload(game)["turn"] == 1


@pytest.mark.parametrize("action", ["1-2x1", "1-1", "fly", "", "undo", "redo", "\0", "9" * 5000])
def test_a_bad_action_changes_nothing(api, game, action):
    assert api.act(game, action).status_code == 422
    assert api.reload(game) == game


def test_a_refusal_is_told_in_the_language_asked_for(api):
    game = api.start(position=spider_edge("a deal is refused"))
    assert api.act(game, "deal", **{"Accept-Language": "it-IT,en;q=0.5"}).json() == {
        "code": "empty_column",
        "detail": "La colonna 10 è vuota. Riempila prima di distribuire.",
        "facts": {"column": 10},
    }


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"game": "chess"}, "unknown_game"),
        ({"level": 3}, "unknown_level"),
        ({"level": True}, "bad_field"),
        ({"number": -1}, "bad_number"),
        ({"number": 1, "daily": True}, "two_deals"),
        ({"position": {"columns": []}}, "bad_position"),
        ({"position": {"columns": [[]] * 10}}, "already_won"),
        ({"position": {"columns": [["KS"] * 20_000]}}, "too_large"),
    ],
)
def test_a_bad_new_game_leaves_the_open_one_alone(api, game, body, code):
    assert api.post("/games", {"game": "spider", "level": 1, **body}).json()["code"] == code
    assert api.reload(game) == game


def test_another_players_game_does_not_exist(api, game):
    other = Api()
    for route in ("actions", "pause", "hint", "outlook", "solution", "review", "forks", "share"):
        body = {"action": "deal", "turn": 0, "step": 0}
        assert other.post(f"/games/{game['id']}/{route}", body).status_code == 404
    assert other.get(f"/games/{game['id']}").status_code == 404
    assert other.get(f"/games/{game['id']}/line").status_code == 404
    assert Api("no token").get(f"/games/{game['id']}").status_code == 401
    assert api.reload(game) == game


def test_starting_a_game_ends_the_open_one_of_its_level_and_kind(api, game):
    others = [api.start(), api.start(level=2, number=1), api.start("roma", number=1)]
    second = api.play(api.start(number=2), "deal", "undo")
    api.start(number=3)
    assert [api.reload(each)["status"] for each in (game, second)] == ["skipped", "lost"]
    assert [api.reload(each)["status"] for each in others] == ["playing"] * 3


def test_the_clock_runs_from_the_first_move_and_not_in_a_pause(api, game, wait):
    wait(100)
    game = api.play(game, "deal")
    assert game["seconds"] == 0
    wait(5)
    assert api.post(f"/games/{game['id']}/pause", {"paused": True}).json()["paused"]
    wait(100)
    game = api.play(game, "restart")
    assert (game["seconds"], game["paused"]) == (5, False)
    wait(2)
    api.play(game, "resign")
    wait(100)
    assert api.reload(game)["seconds"] == 7


def test_the_line_holds_what_undo_and_redo_can_reach(api, game):
    game = api.play(game, "deal", "undo", *WINNING[:3], "undo 2")
    line = api.get(f"/games/{game['id']}/line").json()
    assert [step["move"] for step in line] == [None, *WINNING[:3]]
    assert line[game["undos"]]["table"] == game["table"]


def test_a_game_at_its_limit_can_only_be_given_up(api, game, monkeypatch):
    monkeypatch.setattr(store, "MAX_TURNS", 1)
    game = api.play(game, "deal")
    assert api.act(game, "deal").json()["code"] == "too_many_actions"
    assert api.play(game, "resign")["status"] == "lost"


@pytest.mark.usefixtures("both_databases")
def test_the_plain_sql_and_the_orm_read_a_game_alike(api, game):
    StoredGame.objects.update(day=timezone.now().date() - timedelta(days=1))
    api.play(game, "deal", "deal", "undo", "resign")
    stored = StoredGame.objects.get()
    found = store.find(stored.player, game["id"])
    for field in StoredGame._meta.fields:
        value = getattr(found, field.attname)
        assert (value, type(value)) == (wanted := getattr(stored, field.attname), type(wanted))
    assert abs(stored.ended - timezone.now()) < timedelta(minutes=10)
