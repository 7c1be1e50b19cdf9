import json
from datetime import timedelta

import pytest
from django.utils import timezone

from solitarium.web.play.models import StoredGame
from tests.support.api import Api
from tests.support.samples import spider_deal

pytestmark = pytest.mark.usefixtures("both_databases")

WINNING = spider_deal(1, 1)["moves"]


@pytest.fixture
def ended(api):
    return api.play(api.start(number=1), "deal", "undo", *WINNING[:5], "resign")


def refusals(api, game):
    route = f"/games/{game['id']}"
    replies = [
        api.get(f"{route}/replay"),
        api.post(f"{route}/share"),
        api.post(f"{route}/forks", {"step": 0}),
    ]
    return {reply.json().get("code") for reply in replies}


def test_a_replay_steps_from_the_deal_to_the_last_position(api, ended):
    replay = api.get(f"/games/{ended['id']}/replay").json()
    assert [step["move"] for step in replay["steps"]] == [None, *WINNING[:5]]
    assert replay["steps"][-1]["table"] == ended["table"]
    assert (replay["status"], replay["assisted"], replay["shared"]) == ("lost", True, False)


def test_a_link_works_for_anyone_until_it_is_withdrawn(api, client, ended):
    route = f"/games/{ended['id']}/share"
    link = api.post(route).json()
    assert api.post(route).json() == link
    shared = client.get(f"/api/v1/replays/{link['key']}")
    assert shared.json() == api.get(f"/games/{ended['id']}/replay").json()
    assert ended["id"] not in shared.content.decode()
    assert client.get(link["path"]).status_code == 200

    api.send("delete", route)
    assert api.post(route).json()["key"] != link["key"]
    assert client.get(f"/api/v1/replays/{link['key']}").status_code == 404


def test_a_running_game_stays_closed(api):
    assert refusals(api, api.start()) == {"still_playing"}


def test_a_daily_deal_stays_closed_until_its_day_ends(api, ended):
    stored = StoredGame.objects.filter(id=ended["id"])
    stored.update(day=timezone.now().date() + timedelta(days=1))
    assert refusals(api, ended) == {"sealed"}
    assert api.get(f"/games/{ended['id']}/line").status_code == 403
    stored.update(day=timezone.now().date() - timedelta(days=1))
    assert refusals(api, ended) == {None}


def test_playing_on_is_a_new_assisted_game_and_leaves_the_old_one_lost(api, ended):
    fork = api.post(f"/games/{ended['id']}/forks", {"step": 3}).json()
    assert (fork["kind"], fork["assisted"], fork["turn"]) == ("chosen", True, 0)
    assert api.play(fork, *WINNING[3:])["status"] == "won"
    assert api.reload(ended) == ended


@pytest.mark.parametrize("step", [-1, 6])
def test_there_is_no_playing_on_from_outside_the_game(api, ended, step):
    assert api.post(f"/games/{ended['id']}/forks", {"step": step}).json()["code"] == "unknown_step"


def fork_of(api, game):
    return api.post(f"/games/{game['id']}/forks", {"step": 3}).json()


def test_no_retry_counts_in_the_statistics_or_ends_a_real_game(api, ended):
    real = api.play(api.start(number=2), "deal")
    before = api.get("/me/stats").json(), api.get("/me/history").json()
    replaced = api.play(fork_of(api, ended), "deal")
    api.play(fork_of(api, ended), "deal", "resign")
    api.play(fork_of(api, ended), *WINNING[3:])
    assert (api.reload(replaced)["status"], api.reload(real)["status"]) == ("lost", "playing")
    assert (api.get("/me/stats").json(), api.get("/me/history").json()) == before
    exported = json.loads(b"".join(api.get("/me/export.json").streaming_content))
    assert [game["study"] for game in exported["games"]] == [False, False, True, True, True]


def test_a_retry_stays_out_of_the_statistics_when_its_guest_signs_in(api, ended):
    account = {"name": "ada", "password": "a long enough phrase"}
    owner = Api(Api().post("/accounts", account).json()["token"])
    real = owner.play(owner.start(number=2), "deal")
    api.play(fork_of(api, ended), "deal", "resign")
    running = api.play(fork_of(api, ended), "deal")
    assert api.post("/tokens", {**account, "bring_games": True}).json()["token"]
    assert [row["lost"] for row in owner.get("/me/stats").json()] == [1]
    assert {owner.reload(game)["status"] for game in (real, running)} == {"playing"}
