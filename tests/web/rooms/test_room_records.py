"""How a room's games show in their players' own records."""

import pytest

from solitarium.web.accounts.models import Player
from solitarium.web.advice import executor
from solitarium.web.play.models import StoredGame
from solitarium.web.stats.tallies import recount
from tests.support.api import Api
from tests.support.rooms import Room, read_table, won_deal

pytestmark = pytest.mark.usefixtures("db")


def test_a_short_game_counts_as_a_win_and_sets_no_time(api, stack):
    level, deal, moves = won_deal("roma")

    def win(goal):
        room = Room(game="roma", level=level, goal=goal)
        stack(room, deal)
        game = api.play(room.join("Ana", api)[1], *moves)
        return StoredGame.objects.get(pk=game["id"])

    def figures():
        (row,) = api.get("/me/stats").json()
        return [row[name] for name in ("won", "best_seconds", "median_seconds", "fewest_moves")]

    win(3), win(5)
    assert figures() == [2, None, None, None]
    full = win(10)
    expected = [3, full.milliseconds / 1000, full.milliseconds / 1000, full.moves]
    assert figures() == expected
    recount(Player.objects.get(pk=full.player_id), "roma", level, "room")
    assert figures() == expected


def test_games_with_the_owners_deck_have_their_own_tab(api, client, monkeypatch, settings):
    monkeypatch.setattr(executor, "run", lambda game, function, *arguments: function(*arguments))
    owner = Api()
    cards = {"numbers": ["1", "2", "3", "{1,2,3,4,5,6}"] * 5, "operations": ["+"] * 6, "equals": 6}
    deck = owner.post("/roma/decks", {"name": "Sums", **cards}).json()["id"]
    _, game = Room(owner, "roma", deck=deck, goal=3).join("Ana", api)
    api.play(game, "number 0,0", "resign")
    client.cookies[settings.TOKEN_COOKIE_NAME] = api.token
    for query in ("?game=roma", "?game=roma&level=0&kind=room"):
        page = client.get(f"/stats{query}").text
        assert 'aria-current="true">Own deck' in page
        assert "Lost: 1" in page


@pytest.mark.parametrize("route", ["history", "stats", "export.csv"])
def test_a_game_whose_time_ran_out_is_in_the_records_though_nobody_looked(api, wait, route):
    api.play(Room(minutes=5).join("Ana", api)[1], "deal")
    wait(minutes=5)
    reply = api.get(f"/me/{route}")
    if route == "stats":
        assert [row["lost"] for row in reply.json()] == [1]
    else:
        games = reply.json()["games"] if route == "history" else read_table(reply.getvalue())
        assert [game["status"] for game in games] == ["lost"]
