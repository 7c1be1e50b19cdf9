"""What the server enforces: the time limit, the common start, the switches and the closed deal."""

import json
import re

import pytest

from solitarium.core.fairness import commitment_to
from solitarium.core.words import verbatim
from solitarium.solvers.advice import Hint, Outcome, Solution
from solitarium.web.advice import executor
from solitarium.web.http.refusals import ConflictError
from solitarium.web.play import store
from solitarium.web.play.models import StoredGame
from solitarium.web.puzzles.models import Review
from solitarium.web.urls import api as site_api
from tests.support.api import Api
from tests.support.commands import run
from tests.support.rooms import Room, refusal

pytestmark = pytest.mark.usefixtures("db")

FIRST_MOVE = {"spider": "deal", "roma": "number 0,0"}
#: Every route of a game that is answered while the round runs. Any other must refuse.
OPEN_ROUTES = {"GET ", "GET /room", "POST /pause", "DELETE /share"}
OPEN_IN_PLAY = {"GET /line"}  # the player's own steps, for undo
OPEN_WHEN_OVER = {"GET /news"}


@pytest.fixture
def quick_solver(monkeypatch):
    answers = {"hint": Hint((), verbatim("Think.")), "outlook": Solution(Outcome.UNKNOWN, (), 0)}
    monkeypatch.setattr(executor, "ask", lambda game, question, *_: answers[question])


def routes_of_a_game():
    for path, methods in site_api.get_openapi_schema()["paths"].items():
        if found := re.fullmatch(r"/api/v1/games/\{game_id\}(.*)", path):
            yield from (f"{method.upper()} {found[1]}" for method in methods)


@pytest.mark.parametrize("name", ["spider", "roma"])
@pytest.mark.parametrize("is_over", [False, True])
def test_the_deal_is_closed_on_every_route_while_the_round_runs(name, is_over):
    room = Room(game=name, help=False)
    ana, game = room.join("Ana")
    bruno, _ = room.join("Bruno")
    game = ana.play(game, FIRST_MOVE[name], *["resign"] * is_over)
    stored = StoredGame.objects.get(pk=game["id"])
    body = {"step": 0, "turn": game["turn"], "action": "undo"}
    copy = {"game": name, "level": 1, "copy_of": game["id"]}
    answered = set()
    for route in routes_of_a_game():
        method, path = route.lower().split(" ")
        sent = {"put": copy, "get": None}.get(method, body)
        reply = ana.send(method, f"/games/{game['id']}{path}", sent)
        assert stored.secret not in reply.text
        assert reply.status_code in (200, 403), (route, reply.content)
        if reply.status_code == 200:
            answered.add(route)
        for other in (bruno, room.owner):
            assert other.send(method, f"/games/{game['id']}{path}", sent).status_code == 404
    assert answered == OPEN_ROUTES | (OPEN_WHEN_OVER if is_over else OPEN_IN_PLAY)

    assert ana.post("/me/next-review").json()["waiting"] == 0
    assert not Review.objects.exists()
    export = ana.get("/me/export.json").getvalue().decode()
    (exported,) = json.loads(export)["games"]
    assert [exported["deal"], exported["actions"], exported["proof"]["deal"]] == [None] * 3
    for text in (export, room.owner.get("/me/export.json").getvalue().decode(), str(room.board())):
        assert stored.secret not in text
        assert stored.deal not in text


@pytest.mark.usefixtures("quick_solver")
def test_with_help_allowed_the_deal_is_closed_all_the_same():
    ana, game = Room().join("Ana")
    path = f"/games/{game['id']}"
    assert ana.post(f"{path}/hint").status_code == ana.post(f"{path}/outlook").status_code == 200
    ana.play(ana.reload(game), "deal", "undo", "deal", "restart", "resign")
    for route in ("solution", "review", "coach-review", "coach-result", "share", "forks"):
        assert refusal(ana.post(f"{path}/{route}", {"step": 0})) == (403, "round_running")


@pytest.mark.usefixtures("quick_solver")
@pytest.mark.parametrize("allowed", ["hints", "coach", "undo", "hints and coach"])
def test_each_kind_of_help_has_its_own_switch(allowed):
    room = Room(help=allowed.split(" and "))
    ana, game = room.join("Ana")
    game = ana.play(game, "deal", "deal")
    for kind, route, action in [
        ("hints", "hint", ""),
        ("hints and coach", "hint?coach=true", ""),
        ("coach", "outlook", ""),
        ("undo", "actions", " UNDO  1"),
        ("undo", "actions", "Restart"),
    ]:
        before = ana.reload(game)
        reply = ana.post(f"/games/{game['id']}/{route}", {"action": action, "turn": before["turn"]})
        if kind in allowed:
            assert reply.status_code == 200
        else:
            assert refusal(reply) == (403, "help_forbidden")
            assert ana.reload(game)["assisted"] == before["assisted"]
    assert room.standing("Ana")["assisted"]


@pytest.mark.usefixtures("both_databases")
def test_the_end_of_the_round_ends_each_game_and_opens_the_deal():
    room = Room(help=False)
    ana, game = room.join("Ana")
    room.join("Bruno")
    game = ana.play(game, "deal")
    under_way = store.find(StoredGame.objects.get(pk=game["id"]).player, game["id"])
    board = room.ask("post", "/end")
    assert [board["state"], *(p["status"] for p in board["players"])] == [
        "ended",
        "lost",
        "skipped",
    ]
    with pytest.raises(ConflictError, match="Time is up"):
        store.act(under_way, ["deal"], 1)
    proof = ana.get(f"/games/{game['id']}/proof").json()
    assert commitment_to(proof["secret"]) == proof["commitment"]
    assert len(ana.get(f"/games/{game['id']}/replay").json()["steps"]) == 2
    assert ana.post(f"/games/{game['id']}/forks", {"step": 1}).status_code == 201


def test_a_round_ends_by_itself_only_when_nobody_else_can_come():
    room = Room()
    ana, game = room.join("Ana")
    ana.play(game, "resign")
    assert room.board()["state"] == "playing"
    bruno, other = room.join("Bruno")
    assert room.ask("patch", body={"locked": True})["state"] == "playing"
    bruno.play(other, "resign")
    assert bruno.get(room.path).json()["state"] == "ended"
    assert ana.get(f"/games/{game['id']}/proof").status_code == 200


@pytest.mark.usefixtures("both_databases")
def test_the_time_limit_runs_from_joining_and_no_pause_stops_it(wait):
    room = Room(minutes=5)
    ana, game = room.join("Ana")
    wait(minutes=4)
    bruno, other = room.join("Bruno")
    moved = ana.play(game, "deal")
    ana.post(f"/games/{game['id']}/pause")
    assert 0 < ana.get(room.path).json()["seconds_left"] <= 60
    wait(minutes=1)
    assert [room.standing("Ana")[name] for name in ("status", "moves")] == ["lost", 1]
    assert room.standing("Ana")["seconds"] == pytest.approx(300, abs=60)
    late = {"turn": 1, "actions": ["deal"], "seconds": [1], "ago": 200}
    assert refusal(ana.post(f"/games/{game['id']}/actions", late)) == (409, "time_up")
    assert ana.act(game, "deal").json()["turn"] == moved["turn"]  # a retry is still safe
    assert refusal(ana.get(f"/games/{game['id']}/replay")) == (403, "round_running")
    other = bruno.play(other, "deal")
    wait(minutes=4)
    assert bruno.get("/games").json() == []
    assert [row["lost"] for row in bruno.get("/me/stats").json()] == [1]


@pytest.mark.usefixtures("both_databases")
def test_a_common_start_shows_no_card_before_it_and_ends_for_all_at_once(wait):
    room = Room(together=True, minutes=5)
    ana, game = room.join("Ana")
    path = f"/games/{game['id']}"
    wait(minutes=10)
    assert 0 < room.ask("post", "/start")["starts_in"] <= 3
    for told in (game, ana.reload(game)):
        assert (told["table"], told["legal"], told["room"]["waiting"]) == ({}, [], True)
    assert ana.get("/games").json() == []
    look = room.owner.post(f"{room.path}/players/{room.standing('Ana')['id']}/table")
    for reply in (ana.act(game, "deal"), ana.get(f"{path}/line"), ana.post(f"{path}/hint"), look):
        assert refusal(reply) == (409, "not_started")

    wait(minutes=2)
    ana.play(game, "deal")
    assert room.ask("post", "/start")["starts_in"] is None
    late, other = room.join("Late")
    assert late.get(room.path).json()["seconds_left"] <= 183
    wait(minutes=3, seconds=3)
    assert refusal(late.act(other, "deal")) == (409, "time_up")
    assert ana.get(f"{path}/replay").status_code == 200
    assert refusal(room.knock(Api(), "Later")) == (409, "round_over")


def test_the_proof_of_a_short_game_holds():
    room = Room(game="roma", goal=3)
    ana, game = room.join("Ana")
    room.ask("post", "/end")
    assert run("verify", "-", given=ana.get(f"/games/{game['id']}/proof").text).exit_code == 0
