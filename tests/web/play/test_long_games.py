"""No game, however long or crowded, makes a reply, a row or a count of queries grow without end."""

import re
import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from solitarium.games.spider.game import Spider
from solitarium.web.play.log import Log
from solitarium.web.play.models import Action, StoredGame
from tests.support import long_games
from tests.support.records import refusal
from tests.support.samples import THROWN_AWAY


def played(api, start, actions):
    game = api.start(**start)
    while (turn := game["turn"]) < len(actions):
        api.post(f"/games/{game['id']}/actions", {"turn": turn, "actions": actions[turn:][:200]})
        game = api.reload(game)
        assert game["turn"] > turn
    return game


def pages(api, route):
    while route:
        reply = api.get(route)
        assert len(reply.content) < 2_000_000
        yield reply.json()
        link = re.match(r'</api/v1(.*)>; rel="next"', reply.get("Link", ""))
        route = link and link[1]


def test_a_line_is_whole_up_to_the_limit_and_then_in_pages(api):
    game = played(api, *long_games.to_and_fro(3000))
    (whole,) = pages(api, f"/games/{game['id']}/line")
    assert len(whole) == 3001

    game = api.play(game, "1-2x1", "resign")
    paged = list(pages(api, f"/games/{game['id']}/line"))
    steps = [step for page in paged for step in page]
    assert len(paged) > 1
    assert (steps[:-1], steps[-1]["table"]) == (whole, game["table"])

    key = api.post(f"/games/{game['id']}/share").json()["key"]
    for route in (f"/games/{game['id']}/replay", f"/replays/{key}"):
        replay = list(pages(api, route))
        assert [page["steps"] for page in replay] == paged
        assert (replay[0]["next"], replay[-1]["next"]) == (len(paged[0]), None)
    for start in (-1, 3002):
        assert refusal(api.get(f"/games/{game['id']}/line?start={start}")) == (422, "unknown_step")
    assert refusal(api.post(f"/games/{game['id']}/coach-review")) == (422, "too_long_to_review")


def test_a_long_undo_takes_few_queries(api):
    game = played(api, *long_games.to_and_fro(2000))
    with CaptureQueriesContext(connection) as queries:
        game = api.play(game, "undo 1997")
    assert (game["undos"], game["redos"], game["moves"]) == (3, 1997, 3)
    assert len(queries) < 15


def test_the_moves_of_chains_count_for_a_review(api):
    game = played(api, *long_games.to_and_fro(13, chained=250))
    assert refusal(api.post(f"/games/{game['id']}/coach-review")) == (422, "too_long_to_review")


def test_a_line_says_where_the_game_became_stuck(api):
    game = api.start(level=2, position=THROWN_AWAY)
    tables = [game["table"]]
    while game["legal"] and len(tables) < 30:
        thrown = THROWN_AWAY["moves"][game["turn"] :] or game["legal"]
        game = api.play(game, thrown[0])
        tables.append(game["table"])
    assert {table["stuck"] for table in tables} == {False, True}
    assert [step["table"] for step in api.get(f"/games/{game['id']}/line").json()] == tables


def test_a_long_game_is_reviewed_at_evenly_spaced_steps(api, monkeypatch):
    monkeypatch.setattr(Spider, "steps_at_once", 2)
    game = api.play(api.start(level=2, position=THROWN_AWAY), *THROWN_AWAY["moves"])
    review = api.post(f"/games/{game['id']}/review").json()
    assert (review["last_winnable"], review["first_impossible"]) == (0, 2)


@pytest.mark.parametrize(
    "long_game",
    [long_games.roma_huge_deal(45, laid=40), long_games.roma_powers(130)],
    ids=["a huge deal", "huge lines"],
)
def test_a_step_of_a_huge_roma_deal_is_small_and_reads_back(api, long_game):
    game = played(api, *long_game)
    assert max(map(len, Action.objects.values_list("position", flat=True))) < 2000
    stored = StoredGame.objects.get()
    log, position = Log(stored), stored.rules.unpack(stored.deal)
    for turn, action in enumerate(long_game[1], 1):
        position = position.play(action)
        assert log.recall(turn).position == position
    assert api.play(game, "undo 3", "redo 3")["table"] == game["table"]
    steps = [step for page in pages(api, f"/games/{game['id']}/line?start=0") for step in page]
    assert (len(steps), steps[-1]["table"]) == (game["turn"] + 1, game["table"])


def test_a_line_of_very_many_small_cards_comes_in_pages(api):
    start = {"game": "roma", "position": {"numbers": ["1"], "operations": [], "equals": 250}}
    game = played(api, start, [f"equals {at // 16},{at % 16}" for at in range(170)])
    assert sum(map(len, pages(api, f"/games/{game['id']}/line"))) == 171


def test_many_open_games_of_huge_cards_are_listed_in_pages(api):
    start, _ = long_games.roma_huge_deal(1)
    keys = [str(uuid.uuid4()) for _ in range(10)]
    for key in keys:
        assert api.send("put", f"/games/{key}/cards", start).status_code == 201
    api.start("spider")
    listed = list(pages(api, "/games?game=roma"))
    assert len(listed) == 2
    assert [game["id"] for page in listed for game in page] == keys[::-1]
