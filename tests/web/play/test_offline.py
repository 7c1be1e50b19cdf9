"""Games that were begun on a device, and the cards that a device may have."""

import uuid
from datetime import timedelta

import pytest

from solitarium.web.play import offline
from solitarium.web.play.models import StoredGame
from tests.support.api import Api
from tests.support.records import refusal
from tests.support.samples import records, spider_deal

DEAL = spider_deal(1, 1)
POSITION = {key: DEAL[key] for key in ("columns", "stock")}


def put(api, key=None, **body):
    return api.send(
        "put", f"/games/{key or uuid.uuid4()}/cards", {"game": "spider", "level": 1, **body}
    )


def send(api, game, actions, **more):
    return api.post(
        f"/games/{game['id']}/actions", {"turn": game["turn"], "actions": actions, **more}
    )


def cards(api, game, start=0):
    return api.get(f"/games/{game['id']}/cards?start={start}")


@pytest.mark.usefixtures("both_databases")
def test_a_game_joins_the_statistics_once_with_its_own_clock_and_date(clock, api):
    key, moves = uuid.uuid4(), DEAL["moves"]
    seconds = [2.0 * at for at in range(len(moves))]
    for status in (201, 200):
        made = put(api, key, number=1, position=POSITION, ago=86400)
        assert made.status_code == status
        game = {"id": key, "turn": 0}
        send(api, game, moves[:50], seconds=seconds[:50], ago=80000 + seconds[-1] - seconds[49])
        game = send(api, {**game, "turn": 50}, moves[50:], seconds=seconds[50:], ago=80000).json()
    assert (game["status"], game["kind"], game["ranked"]) == ("won", "chosen", False)
    (tally,) = api.get("/me/stats").json()
    assert (tally["played"], tally["won"], tally["best_seconds"]) == (1, 1, seconds[-1])
    ended = StoredGame.objects.get().ended
    assert abs(clock.now - ended - timedelta(seconds=80000)) < timedelta(seconds=1)


def test_a_ranked_game_ends_when_the_server_hears_of_it(clock, api):
    game = api.play(api.start(), "deal")
    clock.wait(seconds=100)
    send(api, game, ["resign"], seconds=[1], ago=99)
    assert clock.now - StoredGame.objects.get().ended < timedelta(seconds=1)


def test_it_ends_no_open_game_and_none_ends_it(api):
    first = api.play(api.start(number=2), "deal")
    synced = [api.play(put(api, number=number).json(), "deal") for number in (3, 4)]
    assert api.reload(first)["status"] == "playing"
    api.start(number=5)
    assert [api.reload(game)["status"] for game in (first, *synced)] == [
        "lost",
        "playing",
        "playing",
    ]


def test_signing_in_keeps_both_players_games_from_devices(api):
    account = {"name": "ada", "password": "a long password"}
    owner = Api(Api().post("/accounts", account).json()["token"])
    for player in (api, owner):
        player.start(number=1)
        player.play(put(player, number=2).json(), "deal")
    api.post("/tokens", account)
    assert sorted(game["synced"] for game in owner.get("/games").json()) == [False, True, True]


def test_a_forged_game_stops_at_its_first_bad_move(api):
    game = put(api, number=2).json()
    reply = send(api, game, ["deal", "3-3", *DEAL["moves"]])
    assert (refusal(reply), reply.json()["facts"]["turn"]) == ((422, "same_column"), 1)
    assert (api.reload(game)["turn"], api.get("/me/stats").json()) == (1, [])


def test_a_number_is_kept_only_if_it_deals_those_cards(api):
    assert [put(api, number=n, position=POSITION).json()["number"] for n in (1, 2)] == ["1", None]


def test_it_cannot_take_over_a_game_or_go_to_another_player(api):
    other = Api()
    for game in (api.start(), api.start(number=1), put(other, number=1).json()):
        assert refusal(put(api, game["id"], number=1)) == (409, "id_taken")
    joined = [player.get("/me").json()["joined"] for player in (api, other)]
    assert put(api, number=1, joined=joined[0]).status_code == 201
    assert refusal(put(api, number=1, joined=joined[1])) == (409, "other_player")


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "two_deals"),
        ({"number": 1, "copy_of": "x"}, "two_deals"),
        ({"copy_of": "x"}, "unknown_game_id"),
        ({"number": 1, "key": "x"}, "bad_id"),
        ({"number": "seven"}, "bad_number"),
        ({"number": 1, "level": 3}, "unknown_level"),
        ({"number": 1, "ago": -1}, "bad_field"),
        ({"number": 1, "joined": "2027-01-01T00:00"}, "bad_field"),
    ],
)
def test_a_bad_game_is_refused(api, body, code):
    assert refusal(put(api, **body))[1] == code
    assert not StoredGame.objects.exists()


def test_open_games_from_devices_are_limited(api, monkeypatch):
    monkeypatch.setattr(offline, "MAX_OPEN_GAMES", 1)
    game = put(api, number=1, ago=1e300).json()
    assert refusal(put(api, number=2)) == (409, "too_many_open_games")
    api.play(game, "resign")
    assert put(api, number=2).status_code == 201


def test_a_chosen_games_cards_and_actions_come_in_pages(api, monkeypatch):
    monkeypatch.setattr(offline, "ACTIONS_AT_ONCE", 2)
    game = api.play(api.start(number=1), "deal", "undo", "redo")
    pages = [cards(api, game, start).json() for start in (0, 2, 10**30)]
    assert [[action for action, _ in page["actions"]] for page in pages] == [
        ["deal", "undo"],
        ["redo"],
        [],
    ]
    assert pages[0]["deal"]["stock"] == DEAL["stock"]
    assert cards(Api(), game).status_code == 404


@pytest.mark.usefixtures("finish")
def test_no_card_of_a_running_ranked_game_or_of_todays_deal_is_given_or_copied(clock, api):
    def answers(game):
        return [reply.status_code for reply in (cards(api, game), put(api, copy_of=game["id"]))]

    shuffled, daily = api.start(), api.start(daily=True)
    assert answers(shuffled) == answers(daily) == [403, 403]
    api.play(shuffled, "resign")
    api.play(daily, "resign")
    assert (answers(shuffled), answers(daily)) == ([200, 201], [403, 403])
    StoredGame.objects.filter(pk=daily["id"]).update(kind="chosen")  # as a second try is set aside
    assert answers(daily) == [403, 403]
    clock.wait(days=1)
    assert answers(daily) == [200, 201]


def test_a_table_that_has_no_notation_is_copied_but_not_given(api):
    (roma,) = records("roma/game.jsonl")
    position = {key: roma[key] for key in ("numbers", "operations", "equals")}
    played = api.play(api.start("roma", position=position), *roma["moves"][:2], "resign")
    fork = api.post(f"/games/{played['id']}/forks", {"step": 2}).json()
    assert cards(api, played).json()["deal"]["numbers"]
    assert cards(api, fork).json()["deal"] is None
    assert put(api, copy_of=fork["id"]).json()["table"] == fork["table"]
