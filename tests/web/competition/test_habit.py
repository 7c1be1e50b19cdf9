"""The calendar, streaks, achievements, and what the end of a game tells."""

import json

import pytest

from solitarium.games import load_games
from solitarium.solvers.roma.solver import bot
from solitarium.web.advice import executor
from solitarium.web.competition.models import CoachResult
from solitarium.web.play.models import StoredGame
from solitarium.web.stats import progress
from solitarium.web.stats.models import Checkpoint
from tests.support.api import Api
from tests.support.records import WINNING, export, refusal, register, sign_in

pytestmark = pytest.mark.django_db
on_both = pytest.mark.usefixtures("both_databases")
DETOUR = ["2-7", "7-2"]


def calendar(api):
    return api.get("/me/calendar?game=spider&level=1").json()


def news(api, game):
    return api.get(f"/games/{game['id']}/news").json()


def earned(api):
    return {
        each["name"]: each["game_id"]
        for each in api.get("/me/achievements").json()
        if each["earned"]
    }


@on_both
def test_the_calendar_and_the_streak_count_only_a_win_on_its_own_day(api, finish, clock):
    for ending in ("won", "assisted", "lost", "won", "begun"):  # from 17 March
        late = finish(api, ending, daily=True)
        clock.wait(days=1)
    assert api.play(late, *WINNING["spider"][1:])["status"] == "won"
    finish(api, "won", day="2027-03-19")
    month = calendar(api)
    assert [(day["status"], day["won_later"]) for day in month["days"][15:23]] == [
        ("missed", False),
        ("won", False),
        ("won", False),
        ("lost", True),
        ("won", False),
        ("missed", True),
        ("open", False),
        ("future", False),
    ]
    assert (month["streak"], month["best_streak"]) == (0, 2)
    assert news(api, late)["streak"] == 0
    assert [row["streak"] for row in api.get("/me/stats").json() if row["kind"] == "daily"] == [1]


def test_a_streak_lasts_through_the_next_day(api, finish, clock):
    streaks = []
    for day in range(1, 8):
        game = finish(api, "won", daily=True)
        assert news(api, game)["streak"] == day
        assert ("daily_week" in earned(api)) == (day == 7)
        clock.wait(days=1)
    for _ in range(2):
        streaks.append(calendar(api)["streak"])
        clock.wait(days=1)
    assert streaks == [7, 0]


@pytest.mark.parametrize("day", ["0001-01-01", "2027-02-28", "9999-12-31", "soon"])
def test_the_daily_page_opens_at_any_day_and_offers_no_future_one(client, clock, day):
    page = client.get(f"/daily?day={day}")
    assert page.status_code == 200
    assert "day=2027-03-18" not in page.text


def test_bests_streaks_and_places_are_told_once_they_are_new(api, finish):
    ana = register("Ana")
    first = news(ana, finish(ana, "won", first=DETOUR, gaps=[1, 2]))
    assert (first["first_win"], first["bests"], first["streak"]) == (True, [], 1)
    shorter = news(ana, finish(ana, "won", gaps=[3, 9]))
    assert shorter["bests"] == [{"of": "moves", "value": 5, "previous": 7}]
    assert (shorter["first_win"], shorter["streak"], shorter["achievements"]) == (False, 2, [])
    assert news(ana, finish(ana, "won", gaps=[3, 9]))["bests"] == []
    assert news(api, finish(api, "won", gaps=[1, 1.5]))["places"] == [
        {"by": "points", "place": 2, "listed": False},
        {"by": "time", "place": 1, "listed": False},
    ]
    assert news(ana, finish(ana, "assisted"))["places"] == []
    assert news(ana, finish(ana, "lost", daily=True))["places"] == [
        {"by": "daily", "place": 1, "listed": True}
    ]
    assert refusal(ana.get(f"/games/{ana.start()['id']}/news")) == (409, "still_playing")


def test_help_typed_positions_and_hosts_decks_earn_nothing(api, finish, monkeypatch):
    deal = api.get(f"/games/{finish(api, 'assisted')['id']}/proof").json()["deal"]
    for first in (DETOUR, []):
        assert not any(news(api, finish(api, "won", position=deal, first=first)).values())
    monkeypatch.setattr(progress, "is_standard", lambda game, _: game != "roma")
    assert not news(api, finish(api, "won", "roma"))["first_win"]
    assert earned(api) == {}


def test_only_our_own_levels_are_standard():
    assert [progress.is_standard("roma", level) for level in (1, 4, 5)] == [True, True, False]


@on_both
def test_stored_games_earn_achievements_however_they_are_read(api, finish, monkeypatch):
    monkeypatch.setattr(progress, "_BATCH", 2)
    ana = register("Ana")
    first = finish(api, "won", level=4)
    finish(ana, "won", level=4)
    assert earned(ana)["spider_four_suits"] != first["id"]
    ana.start(level=4)  # the next deal skips it, which ends the run
    run = [finish(ana, "won", level=4) for _ in range(3)]
    roma = finish(ana, "won", "roma")
    StoredGame.objects.filter(pk=roma["id"]).update(score=15)
    sign_in("Ana", api)

    found = earned(ana)
    assert (found["spider_four_suits"], found["spider_run"]) == (first["id"], run[2]["id"])
    assert found["roma_fifteen"] == roma["id"]
    assert not {"spider_one_suit", "spider_two_suits", "roma_fractions", "daily_week"} & set(found)
    Checkpoint.objects.all().delete()
    exported = json.loads(export(ana))["achievements"]
    assert {each["name"]: each["game_id"] for each in exported} == found


def test_a_game_is_read_once(api, finish, django_assert_num_queries):
    finish(api, "won")
    earned(api)
    with django_assert_num_queries(2):  # the token, and the tallies
        assert "spider_one_suit" in earned(api)


@on_both
def test_the_coach_plays_each_deal_once_and_tells_no_move(monkeypatch):
    def run(game, function, *arguments):
        runs.append(game)
        return function(*arguments)

    runs, roma, players = [], load_games()["roma"], (Api(), Api())
    monkeypatch.setattr(executor, "run", run)
    played = bot(roma.deal(1, 7))
    for api in players:
        game = api.start("roma", number=7)
        route = f"/games/{game['id']}/coach-result"
        assert refusal(api.post(route)) == (409, "still_playing")
        api.play(game, "resign")
        reply = api.post(route).json()
        moves = sum(move.cost for move in played.moves)
        assert reply == {"won": played.won, "score": played.score, "moves": moves}
        assert json.loads(export(api))["games"][0]["coach"] == reply
    assert runs == ["roma"]
    for api in players:
        api.send("delete", "/me", "")
    assert not CoachResult.objects.exists()


def test_a_deal_that_takes_the_coach_too_long_is_refused(api, monkeypatch):
    monkeypatch.setattr(executor, "run", lambda _, function, *arguments: function(*arguments))
    monkeypatch.setattr("solitarium.web.competition.coach_results._SECONDS", 0)
    game = api.play(api.start("roma", number=7), "resign")
    assert refusal(api.post(f"/games/{game['id']}/coach-result")) == (422, "too_long_to_play")
