"""The decks that players make."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from solitarium import roma
from solitarium.games.roma.decks import deck_in_file, own_decks, write_deck
from solitarium.web.accounts.models import Player
from solitarium.web.advice import executor
from solitarium.web.ops.clean_up import clean_up
from solitarium.web.roma import decks
from solitarium.web.roma.models import StoredDeck
from tests.support.api import Api
from tests.support.records import register, sign_in

pytestmark = pytest.mark.django_db

DECK = {
    "name": '=<b>"Ñu"</b>',
    "numbers": "1-10, 1-10; ½ {4, 5,6}",
    "operations": {"+": 6, "−": 6},
    "equals": 5,
}
#: No two of its numbers add up to a third, or to the sum of two others.
HOPELESS = {**DECK, "numbers": [3**n for n in range(7)], "operations": ["+"] * 3}


@pytest.fixture
def solver_here(monkeypatch):
    monkeypatch.setattr(decks, "DEALS_TRIED", 5)
    monkeypatch.setattr(executor, "run", lambda _, function, *arguments: function(*arguments))


def create(api, **changes):
    reply = api.post("/roma/decks", {**DECK, **changes})
    assert reply.status_code == 201, reply.content
    return f"/roma/decks/{reply.json()['id']}"


def test_a_deck_is_kept_sorted_changed_and_deleted(api):
    path = create(api)
    deck = api.get(path).json()
    assert deck["numbers"] == ["1/2", *(str(n // 2) for n in range(2, 22)), "{4,5,6}"]
    assert deck["operations"] == ["+"] * 6 + ["-"] * 6
    assert api.get("/roma/decks").json() == [{"id": deck["id"], "name": DECK["name"]}]
    assert api.send("put", path, {**DECK, "numbers": "7,8,9"}).json()["numbers"] == ["7", "8", "9"]
    assert DECK["name"] not in [level["title"] for level in api.get("/levels").json()]
    assert api.send("delete", path).status_code == 204
    assert api.get(path).json()["code"] == "unknown_deck"


def test_nobody_else_can_reach_it(api):
    path, other = create(api), Api()
    replies = [other.get(path), other.get(f"{path}/deck.toml"), other.send("put", path, DECK)]
    replies += [other.post(f"{path}/trial"), other.post(f"{path}/games")]
    replies += [other.send("delete", path), api.get("/roma/decks/nonsense")]
    assert {reply.status_code for reply in replies} == {404}
    assert other.get("/roma/decks").json() == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"numbers": "1 0,5"}, "“0,5” could be one number or several"),
        ({"numbers": "1,000,000"}, "could be one number or several"),
        ({"numbers": "1 2 siete"}, "Card 3 of “numbers”: “siete” is not a card"),
        ({"numbers": "1 {2,3"}, "could be one number or several"),
        ({"numbers": "9-3"}, "“9-3” is not a card"),
        ({"numbers": "1-99999999999999999999"}, "at most 250 numbers"),
        ({"operations": {"+": 250, "-": 1}}, "at most 250 cards"),
        ({"name": " "}, "The name must be text"),
        ({"name": "x" * 61}, "up to 60 characters"),
        ({"equals": -1}, "from 0 to 250"),
    ],
)
def test_a_bad_deck_is_refused_with_its_cause(api, change, words):
    reply = api.post("/roma/decks", {**DECK, **change})
    assert reply.status_code == 422
    assert words in reply.json()["detail"]


def test_a_player_has_twenty_decks_at_most(api):
    for _ in range(20):
        create(api)
    assert api.post("/roma/decks", DECK).json()["code"] == "too_many_decks"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_its_file_is_read_by_hosts_and_by_the_editor(api, client, encoding):
    path = create(api)
    text = api.get(f"{path}/deck.toml").text
    assert deck_in_file(text.encode()) == StoredDeck.objects.get().deck
    read = client.post("/api/v1/roma/read-deck", text.encode(encoding), "application/toml")
    assert read.json().items() <= api.get(path).json().items()
    assert client.post("/api/v1/roma/read-deck", b"level =", "application/toml").status_code == 422


def test_our_own_decks_are_written_with_all_their_names():
    for deck in own_decks().values():
        assert deck_in_file(write_deck(deck).encode()) == deck


def test_the_solver_tries_twenty_deals_and_a_change_of_cards_forgets_them(api, monkeypatch):
    monkeypatch.setattr(decks, "_SECONDS_FOR_A_TRIAL", 600)  # or a slow machine would fail
    monkeypatch.setattr(executor, "_SECONDS_TO_ANSWER", 600)
    path = create(api)
    trial = api.post(f"{path}/trial", {"goal": 3}).json()
    assert trial["deals"] == 20 >= trial["won"] > 0
    assert api.send("put", path, {**DECK, "name": "New"}).json()["won"] == {"3": trial["won"]}
    assert api.send("put", path, {**DECK, "equals": 6}).json()["won"] == {}


@pytest.mark.usefixtures("solver_here")
def test_its_maker_plays_a_deal_that_can_be_won_and_counts_for_nothing(api):
    path = create(api)
    game = api.post(f"{path}/games", {"goal": 3}).json()
    assert (game["level"], game["goal"], game["ranked"]) == (0, 3, False)
    api.send("delete", path)
    deal = roma.read_deal(api.get(f"/games/{game['id']}/cards").json()["deal"])
    assert api.play(game, *map(str, roma.solve(deal).moves))["status"] == "won"
    assert api.get("/me/stats").json() == []
    assert api.get(f"/games/{game['id']}/replay").status_code == 200


@pytest.mark.usefixtures("solver_here")
def test_a_deck_that_cannot_be_won_gets_a_plain_message(api, monkeypatch):
    monkeypatch.setattr(decks, "DEALS_TRIED", 1)
    path = create(api, **HOPELESS)
    assert api.post(f"{path}/trial", {"goal": 3}).json()["won"] == 0
    assert "could not win" in api.post(f"{path}/games", {"goal": 3}).json()["detail"]
    for route in ("trial", "games"):
        assert "at least 11 numbers" in api.post(f"{path}/{route}", {"goal": 5}).json()["detail"]
        assert api.post(f"{path}/{route}", {"goal": 4}).json()["code"] == "unknown_goal"


@pytest.mark.usefixtures("solver_here")
def test_a_deal_of_the_trial_serves_when_no_new_one_is_won_in_time(api, monkeypatch):
    monkeypatch.setattr(decks, "_SECONDS_FOR_A_NEW_DEAL", -1)
    path = create(api)
    assert api.post(f"{path}/games", {"goal": 3}).status_code == 201
    assert api.get(path).json()["won"]["3"] > 0


@pytest.mark.usefixtures("solver_here")
def test_a_trial_that_runs_out_of_time_gives_no_count(api, monkeypatch):
    monkeypatch.setattr(decks, "_SECONDS_FOR_A_TRIAL", -1)
    path = create(api)
    assert api.post(f"{path}/trial", {"goal": 3}).json()["code"] == "too_long_to_play"
    assert api.get(path).json()["won"] == {}


def test_the_solver_takes_one_deck_at_a_time(api):
    path = create(api)
    with executor.one_at_a_time(decks._solving):
        assert api.post(f"{path}/games", {"goal": 3}).status_code == 503


def test_it_is_exported_brought_along_and_deleted_with_the_account(api):
    guest = Api()
    path = create(guest)
    api = register("Ada", api)
    sign_in("Ada", guest)
    (exported,) = json.loads(b"".join(api.get("/me/export.json").streaming_content))["decks"]
    assert api.get(path).json().items() < exported.items()
    Player.objects.get(name="Ada").delete()
    assert not StoredDeck.objects.exists()


def test_a_guest_who_owns_one_is_not_cleaned_up(api):
    create(api)
    Api()
    Player.objects.update(last_seen=timezone.now() - timedelta(days=500))
    assert clean_up() == 1
    assert StoredDeck.objects.count() == 1
