import pytest

from solitarium.web.accounts.models import Player
from solitarium.web.play import store
from solitarium.web.play.models import StoredGame
from solitarium.web.site import guests
from tests.support.api import Api
from tests.support.records import PASSWORD, WINNING, board, places, post, refusal, register, sign_in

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


def test_later_games_are_added_to_a_long_record_but_earlier_ones_are_refused(
    api, finish, monkeypatch
):
    monkeypatch.setattr(guests, "MOST_COUNTED", 2)
    ana, later = register("Ana"), Api()
    for player, ending in [(api, "lost"), (ana, "lost"), (ana, "won"), (later, "won")]:
        finish(player, ending)
    sign_in("Ana", later)
    (row,) = ana.get("/me/stats").json()
    assert (row["won"], row["lost"], row["streak"]) == (2, 1, 2)

    refused = api.post("/tokens", {"name": "Ana", "password": PASSWORD})
    assert refusal(refused) == (409, "too_many_games")
    assert (counts(api), counts(ana)) == ({"shuffled": (0, 1, 0)}, {"shuffled": (2, 1, 0)})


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


@pytest.mark.parametrize(
    ("steps", "counted", "on_board"),
    [
        ("guest opens, account wins", "account", True),
        ("guest opens, guest skips, account wins", "account", True),
        ("guest opens, account wins, guest wins", "account", True),
        ("guest opens, account wins, guest hints", "account", True),
        ("guest opens, account moves, guest wins, account wins", "account", True),
        ("account wins, guest opens", "account", True),
        ("guest opens, account opens", "account", False),
        ("account opens, guest wins", "guest", False),
        ("account skips, guest wins", "guest", False),
        ("account opens, guest moves", "guest", False),
        ("account opens, guest moves, account wins", "guest", False),
        ("guest hints, account wins", "guest", False),
    ],
)
def test_of_two_daily_tries_the_first_to_learn_anything_counts(
    api, finish, steps, counted, on_board
):
    players, tries = {"account": register("Ana"), "guest": api}, {}
    for who, does in map(str.split, steps.split(", ")):
        game = players[who].start(daily=True)
        rest = WINNING["spider"][game["turn"] :]
        actions = {"wins": rest, "moves": rest[:1], "skips": ["resign"]}.get(does, [])
        if does == "hints":
            store.mark_assisted(StoredGame.objects.get(pk=game["id"]))
        players[who].play(game, *actions)
        tries[who] = players[who].reload(game)
    ana = sign_in("Ana", api)

    before, second = tries.pop(counted), *tries.values()
    kept, other = ana.reload(before), ana.reload(second)
    assert [kept[field] for field in ("kind", "status", "assisted")] == [
        before[field] for field in ("kind", "status", "assisted")
    ]
    assert (other["kind"], other["assisted"]) == ("chosen", second["started"] or second["assisted"])
    assert (other["status"] == "skipped") == (not second["started"])
    assert places(ana, "daily", "clean_won") == [(1, "Ana", 1)] * on_board


@pytest.mark.parametrize("todays", ["account", "guest"])
def test_an_open_try_of_an_earlier_day_does_not_end_todays(api, finish, clock, todays):
    ana = register("Ana")
    earlier, later = (api, ana) if todays == "account" else (ana, api)
    old = finish(earlier, "begun", daily=True)
    clock.wait(days=1)
    new = later.start(daily=True)
    sign_in("Ana", api)
    assert [ana.reload(game)["status"] for game in (old, new)] == ["lost", "playing"]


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
