"""A worker's copy of a game spares it a query, and is never believed when it is out of date."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import QuerySet
from django.test.utils import CaptureQueriesContext

from solitarium.web.play import recent, store
from solitarium.web.play.models import StoredGame
from tests.support import long_games
from tests.support.api import Api
from tests.support.records import refusal

pytestmark = pytest.mark.usefixtures("both_databases")


@pytest.fixture
def game(api):
    return api.play(api.start(number=1), "deal")


def send(api, game, action):
    return api.post(f"/games/{game['id']}/actions", {"turn": game["turn"], "action": action})


def row_of(game):
    return StoredGame.objects.get(pk=game["id"])


def test_the_next_action_does_not_read_the_game(api, game):
    with CaptureQueriesContext(connection) as with_a_copy:
        game = api.play(game, "deal")
    recent._rows.clear()
    with CaptureQueriesContext(connection) as without:
        api.play(game, "deal")
    assert len(with_a_copy) == len(without) - 1


@pytest.mark.parametrize("action", ["deal", "1-1"])
def test_another_worker_has_moved(api, game, action):
    store.act(row_of(game), ["undo"], 1)
    assert refusal(send(api, game, action)) == (409, "wrong_turn")
    assert list(row_of(game).actions.order_by("turn").values_list("action")) == [
        ("deal",),
        ("undo",),
    ]


@pytest.mark.parametrize("action", ["deal", "1-1"])
def test_another_worker_has_ended_the_game(api, game, action):
    store.abandon(row_of(game))
    assert refusal(send(api, game, action)) == (422, "game_over")


def test_any_update_is_noticed(api, game):
    StoredGame.objects.filter(pk=game["id"]).update(assisted=True)
    assert send(api, game, "deal").json()["assisted"]


def test_a_restored_row_of_the_same_revision_is_noticed(api, game):
    earlier = row_of(game).updated - timedelta(hours=1)
    QuerySet(StoredGame).filter(pk=game["id"]).update(updated=earlier, assisted=True)
    assert send(api, game, "deal").json()["assisted"]


@pytest.mark.parametrize("action", ["deal", "undo", "undo 2", "restart"])
def test_a_deleted_game_is_unknown(api, game, action):
    game = api.play(game, "deal", "deal")
    row_of(game).delete()
    assert refusal(send(api, game, action)) == (404, "unknown_game_id")


def test_an_undo_into_moves_that_a_restore_took_away_is_a_conflict(api, game):
    backup = row_of(game)
    game = api.play(game, "deal", "deal")
    backup.save()
    backup.actions.filter(turn__gt=backup.turn).delete()
    assert refusal(send(api, game, "undo")) == (409, "wrong_turn")


def test_a_copy_is_its_players_alone(api, game):
    assert refusal(send(Api(), game, "deal")) == (404, "unknown_game_id")


def test_copies_are_few_and_small(api, monkeypatch):
    recent._rows.clear()
    monkeypatch.setattr(recent, "_MOST_GAMES", 2)
    huge, (first, *_) = long_games.roma_huge_deal(1)
    api.play(api.start(**huge), first)
    assert not recent._rows
    played = [api.play(api.start(level=level), "deal")["id"] for level in (1, 2, 4)]
    assert [game_id for _, game_id, _ in recent._rows] == played[1:]
