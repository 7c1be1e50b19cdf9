"""How long rooms last, and how they follow their owners' and players' accounts."""

import json

import pytest

from solitarium.web.accounts.models import Player
from solitarium.web.ops import clean_up
from solitarium.web.rooms import models
from tests.support.api import Api
from tests.support.rooms import Room, refusal

pytestmark = pytest.mark.usefixtures("both_databases")

ACCOUNT = {"name": "Teacher", "password": "plums and chalk"}


def rows_left():
    tables = (models.Room, models.Round, models.Member, models.Seat)
    return sum(table.objects.count() for table in tables)


@pytest.mark.parametrize("way", ["its owner says", "its owner goes", "its time comes"])
def test_a_room_is_deleted_and_each_game_stays_with_its_player(way, wait):
    room = Room()
    ana, game = room.join("Ana")
    room.join("Owner", room.owner)
    ana.play(game, "deal")
    if way == "its owner says":
        room.ask("delete")
    elif way == "its owner goes":
        assert room.owner.send("delete", "/me", {}).status_code == 200
    else:
        wait(days=30)
        assert refusal(ana.get(room.path)) == (404, "unknown_room")
        clean_up.clean_up()
    assert rows_left() == 0
    assert refusal(ana.get(room.path)) == (404, "unknown_room")
    assert ana.get(f"/games/{game['id']}/replay").json()["status"] == "lost"


def test_owning_a_room_keeps_a_guest(wait, monkeypatch):
    monkeypatch.setattr(clean_up, "KEEP_VISITORS", clean_up.KEEP_VISITORS / 3)
    room, _ = Room(), Api()
    wait(days=20)
    assert clean_up.clean_up() == 1
    assert Player.objects.get().rooms.get().code == room.code
    wait(days=11)
    assert (clean_up.clean_up(), rows_left()) == (1, 0)


def test_a_player_who_is_deleted_leaves_the_room():
    room = Room()
    ana, _ = room.join("Ana")
    assert ana.send("delete", "/me", {}).status_code == 200
    assert room.board()["players"] == []


def test_rooms_are_exported_and_come_along_at_sign_in():
    account = Api(Api().post("/accounts", ACCOUNT).json()["token"])
    guest = Api()
    owned, joined, shared = Room(guest), Room(), Room()
    games = [room.join("Guest", guest)[1] for room in (joined, shared)]
    games.append(shared.join("Account", account)[1])
    assert guest.post("/tokens", ACCOUNT).status_code == 201

    assert account.get(f"{owned.path}/results.csv").status_code == 200
    assert joined.join("", account)[1]["id"] == games[0]["id"]
    now = [account.reload(game) for game in games]
    assert [game["status"] for game in now] == ["playing", "playing", "skipped"]
    assert [game["assisted"] for game in now[:2]] == [False, True]  # two tries at one deal
    rooms = json.loads(account.get("/me/export.json").getvalue())["rooms"]
    assert [room["code"] for room in rooms["owned"]] == [owned.code]
    assert [(room["nickname"], room["games"][0]["id"]) for room in rooms["joined"]] == list(
        zip(("Guest", "Account"), (game["id"] for game in games[:2]), strict=True)
    )


def test_signing_in_leaves_one_nickname_so_that_rounds_still_end_by_themselves():
    account = Api(Api().post("/accounts", ACCOUNT).json()["token"])
    room = Room()
    guest, first = room.join("Guest")
    guest.play(first, "deal")
    room.ask("post", "/rounds")
    unplayed = room.join("", guest)[1]
    played = account.play(room.join("Account", account)[1], "deal", "deal")
    room.ask("patch", body={"locked": True})
    assert guest.post("/tokens", ACCOUNT).status_code == 201

    results = [(row["nickname"], row["round"], row["moves"]) for row in room.results()]
    assert results == [("Account", "1", "1"), ("Account", "2", "2")]
    assert account.reload(unplayed)["status"] == "skipped"
    assert refusal(account.get(f"/games/{unplayed['id']}/replay")) == (403, "round_running")
    assert room.join("", account)[1]["id"] == played["id"]
    room.ask("post", "/rounds")
    account.play(room.join("", account)[1], "resign")
    assert room.board()["state"] == "ended"


def test_a_second_try_that_signing_in_ends_is_counted_once():
    account = Api(Api().post("/accounts", ACCOUNT).json()["token"])
    room = Room()
    guest, first = room.join("Guest")
    account.play(room.join("Account", account)[1], "deal")
    guest.play(first, "deal", "resign")
    assert guest.post("/tokens", ACCOUNT).status_code == 201
    (row,) = account.get("/me/stats").json()
    assert (row["kind"], row["played"], row["lost"]) == ("room", 2, 2)


def test_a_guest_who_only_owns_a_room_is_offered_to_bring_it():
    guest = Room().owner
    page = guest.client.get("/account", headers={"Authorization": f"Bearer {guest.token}"})
    assert 'name="bring_games" checked' in page.text
