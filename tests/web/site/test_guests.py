import pytest

from solitarium.web.accounts.models import Player
from solitarium.web.play import store
from solitarium.web.play.models import StoredGame
from tests.support.api import Api
from tests.support.records import WINNING, board, places, post, register, sign_in

pytestmark = pytest.mark.usefixtures("both_databases")


def counts(api):
    return {
        row["kind"]: (row["won"], row["lost"], row["skipped"])
        for row in api.get("/me/stats").json()
    }


def test_on_registering_every_game_comes_along_and_is_ranked(api, finish):
    finish(api, "won")
    finish(api, "lost")
    game = finish(api, "begun")
    assert places(api, "points", "points") == []
    ana = register("Ana", api)
    assert ana.reload(game)["turn"] == 1
    assert counts(ana) == {"shuffled": (1, 1, 0)}
    assert places(ana, "points", "played") == [(1, "Ana", 2)]
    assert api.get("/me").status_code == 401


def test_an_account_is_not_swallowed_by_the_next_one(finish):
    ana = register("Ana")
    finish(ana, "won")
    assert counts(register("Eva", ana)) == counts(sign_in("Eva", ana)) == {}
    assert counts(ana) == {"shuffled": (1, 0, 0)}


def test_on_signing_in_games_take_their_place_in_the_history(api, finish):
    ana = register("Ana")
    for player, ending in [(ana, "won"), (api, "lost"), (ana, "won"), (api, "won")]:
        finish(player, ending)
    sign_in("Ana", api)
    (row,) = ana.get("/me/stats").json()
    assert (row["won"], row["lost"], row["streak"], row["best_streak"]) == (3, 1, 2, 2)
    assert len(ana.get("/me/history").json()["games"]) == 4
    assert Player.objects.count() == 1


def test_guests_cannot_feed_an_account_with_wins(api, finish):
    ana = register("Ana")
    finish(api, "won")
    promising = finish(api, "begun")
    sign_in("Ana", api)
    assert not ana.reload(promising)["ranked"]
    assert ana.play(promising, *WINNING["spider"][1:])["status"] == "won"
    assert counts(ana) == {"shuffled": (2, 0, 0)}
    assert board(ana, "points")["you"] is None


@pytest.mark.parametrize(
    ("begun", "statuses"),
    [
        ((True, True), ["playing", "lost"]),
        ((True, False), ["playing", "skipped"]),
        ((False, True), ["skipped", "playing"]),
        ((False, False), ["playing", "skipped"]),
    ],
)
def test_of_two_open_games_one_ends_and_is_counted(api, finish, begun, statuses):
    ana = register("Ana")
    games = [
        finish(player, "begun") if moved else player.start()
        for player, moved in zip((ana, api), begun, strict=True)
    ]
    sign_in("Ana", api)
    assert [ana.reload(game)["status"] for game in games] == statuses
    assert counts(ana) == {"shuffled": (0, statuses.count("lost"), statuses.count("skipped"))}


def test_a_daily_try_after_a_look_as_a_guest_is_struck_off(api, finish):
    ana = register("Ana")
    finish(api, "lost", daily=True)
    second = finish(ana, "won", daily=True)
    assert places(ana, "daily", "clean_won") == [(1, "Ana", 1)]
    sign_in("Ana", api)
    assert places(ana, "daily", "clean_won") == []
    assert counts(ana) == {"daily": (0, 1, 0), "chosen": (1, 0, 0)}
    assert ana.reload(second)["assisted"]
    assert ana.get(f"/games/{second['id']}/proof").json()["secret"] is None


def test_a_first_daily_try_stands_and_a_guests_second_ends(api, finish):
    ana = register("Ana")
    finish(ana, "won", daily=True)
    chosen = ana.start(number=1)
    finish(api, "begun", daily=True)
    sign_in("Ana", api)
    assert places(ana, "daily", "clean_won") == [(1, "Ana", 1)]
    assert counts(ana) == {"daily": (1, 0, 0), "chosen": (0, 1, 0)}
    assert ana.reload(chosen)["status"] == "playing"


def test_a_move_under_way_is_counted_for_the_new_owner(api, finish):
    ana = register("Ana")
    read_earlier = StoredGame.objects.get(pk=finish(api, "begun")["id"])
    sign_in("Ana", api)
    store.act(read_earlier, ["resign"], 1)
    assert counts(ana) == {"shuffled": (0, 1, 0)}


def test_games_stay_with_the_guest_unless_they_are_brought(finish):
    ana, guest = register("Ana"), Api()
    finish(guest, "lost")
    post("/tokens", {"name": "Ana", "password": "wrong"}, guest)
    sign_in("Ana", guest, bring_games=False)
    assert (counts(ana), counts(guest)) == ({}, {"shuffled": (0, 1, 0)})
