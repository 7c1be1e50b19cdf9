from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from solitarium.core.fairness import fault_in
from solitarium.core.session import History
from solitarium.solvers.advice import Outcome, Solution, advisor_for
from solitarium.web.advice import executor
from solitarium.web.competition import daily
from solitarium.web.competition.models import DailyDeal, Standing
from solitarium.web.play.rules import games
from tests.support.api import Api
from tests.support.records import WINNING, board, places, refusal, register

pytestmark = pytest.mark.django_db
on_both = pytest.mark.usefixtures("both_databases")
DAILY = {"game": "spider", "level": 1, "daily": True}


@pytest.fixture
def solver(monkeypatch):
    """Stands in for the executor. It gives the ``verdicts`` in turn, and then says winnable."""

    def ask(game, question, position, seconds):
        ask.asked.append(position)
        return Solution(ask.verdicts.pop(0) if ask.verdicts else Outcome.WINNABLE, (), 0)

    ask.asked, ask.verdicts = [], []
    monkeypatch.setattr(executor, "ask", ask)
    return ask


@on_both
def test_everyone_gets_the_same_cards_until_midnight(solver, clock):
    first, second = (Api().start(level=4, daily=True) for _ in range(2))
    assert (first["kind"], first["day"], first["number"]) == ("daily", "2027-03-17", None)
    assert first["table"] == second["table"]
    clock.wait(hours=12)
    assert Api().start(level=4, daily=True)["table"] != first["table"]


@pytest.mark.parametrize("name", ["spider", "roma"])
def test_the_real_solver_can_win_it(api, monkeypatch, name):
    outlook = advisor_for(name).outlook
    monkeypatch.setattr(executor, "ask", lambda _game, _question, deal, _: outlook(deal, 60))
    game, rules = api.start(name, daily=True), games()[name]
    deal = rules.unpack(DailyDeal.objects.get().deal)
    assert rules.view(deal).to_dict() == game["table"]
    assert History(rules, deal, map(str, outlook(deal, 60).moves)).session.status == "won"


def test_doubtful_candidates_are_passed_over_and_the_proof_comes_next_day(api, solver, clock):
    solver.verdicts = [Outcome.UNKNOWN, Outcome.IMPOSSIBLE]
    game = api.play(api.start(daily=True), "deal", "resign")
    assert len(set(solver.asked)) == 3
    (shown,) = (each for each in api.get("/daily").json() if each["yours"])

    sealed = api.get(f"/games/{game['id']}/proof").json()
    assert (sealed["secret"], sealed["deal"]) == (None, None)
    assert refusal(api.get(f"/games/{game['id']}/line")) == (403, "sealed")
    clock.wait(hours=12)
    proof = api.get(f"/games/{game['id']}/proof").json()
    assert proof["commitment"] == shown["commitment"]
    assert proof["deal"] == games()["spider"].write(solver.asked[-1])
    assert fault_in(proof, games()) is None
    assert api.get(f"/games/{game['id']}/line").status_code == 200


def test_a_deal_that_may_be_lost_is_never_given(api, solver):
    solver.verdicts = [Outcome.UNKNOWN] * daily.MAX_CANDIDATES
    assert refusal(api.post("/games", DAILY)) == (503, "no_daily_deal")
    assert api.post("/games", DAILY).status_code == 201


@on_both
def test_when_two_servers_deal_at_once_the_first_to_store_decides(solver, monkeypatch, clock):
    def other_server_is_quicker(*question):
        monkeypatch.setattr(executor, "ask", solver)
        theirs.append(Api().start(daily=True))
        return solver(*question)

    theirs = []
    monkeypatch.setattr(executor, "ask", other_server_is_quicker)
    assert Api().start(daily=True)["table"] == theirs[0]["table"]
    assert len(set(solver.asked)) == 2


def test_deals_are_made_ahead_so_that_no_player_waits(api, solver, clock):
    daily.deal_ahead()
    solver.asked.clear()
    clock.wait(days=1)
    for each in api.get("/daily").json():
        api.start(each["game"], each["level"], daily=True)
    assert solver.asked == []
    assert DailyDeal.objects.count() == 14


@on_both
def test_one_try(finish, clock):
    ana = register("Ana")
    game = finish(ana, "begun", daily=True)
    assert ana.start(daily=True)["id"] == game["id"]
    ana.play(game, "resign")
    assert refusal(ana.post("/games", DAILY)) == (409, "daily_played")
    clock.wait(days=1)
    assert ana.start(daily=True)["turn"] == 0


def test_the_board_ranks_wins_then_points_then_time(api, finish):
    for name, ending, gaps in [
        ("Lost", "lost", [1]),
        ("Script", "won", [0.01]),
        ("Slow", "won", [9, 20]),
        ("Helped", "assisted", [1, 2]),
        ("Quick", "won", [1, 2]),
    ]:
        finish(register(name), ending, daily=True, gaps=gaps)
    finish(api, "won", daily=True)
    assert places(api, "daily", "seconds") == [
        (1, "Quick", 6),
        (2, "Slow", 58),
        (3, "Script", None),
        (4, "Lost", 1),
    ]


def lose_at_roma(finish):
    """Tries with no points, of which only the first two are ranked."""
    first = WINNING["roma"][0]
    finish(register("Slow"), "lost", "roma", daily=True, gaps=[30])
    finish(register("Quick"), "lost", "roma", daily=True, gaps=[2])
    finish(register("Helped"), "lost", "roma", daily=True, first=[first, "undo"])
    skipper = register("Skipper")
    assert skipper.play(skipper.start("roma", daily=True), "resign")["status"] == "skipped"


def test_losses_with_no_points_have_a_place_by_their_time(api, finish):
    lose_at_roma(finish)
    assert places(api, "daily", "seconds", game="roma") == [(1, "Quick", 2), (2, "Slow", 30)]


@on_both
def test_standings_of_the_first_release_come_right(finish):
    lose_at_roma(finish)
    finish(register("Points"), "lost", daily=True)
    finish(register("Winner"), "won", daily=True)
    rows = Standing.objects.order_by("pk").values()
    right = list(rows.all())
    Standing.objects.filter(game="roma").update(points=None, milliseconds=None, rating=None)
    Standing.objects.filter(player__name="Points").update(milliseconds=None, rating=1)
    migration = import_module("solitarium.web.competition.migrations.0002_rate_lost_daily_tries")
    migration.rate_losses(apps, SimpleNamespace(connection=connection))
    assert list(rows.all()) == right


def test_an_assisted_win_is_shown_as_what_it_was(finish):
    ana = register("Ana")
    finish(ana, "assisted", daily=True)
    you = board(ana, "daily")["you"]
    assert [you[key] for key in ("place", "points", "status", "assisted")] == [
        None,
        10400,
        "won",
        True,
    ]
    page = ana.client.get("/daily", headers={"Authorization": f"Bearer {ana.token}"}).text
    assert "<strong>10,400</strong><small>Victory (with help)</small>" in page


def test_a_try_that_outlives_its_day_is_not_ranked(finish, clock):
    ana = register("Ana")
    game = finish(ana, "begun", daily=True)
    clock.wait(days=1)
    assert ana.get(f"/games/{game['id']}/proof").json()["secret"] is None
    assert not ana.play(game, *WINNING["spider"][1:])["ranked"]
    for day in ("2027-03-17", "2027-03-18"):
        assert places(ana, "daily", "points", day=day) == []


def test_a_past_day_is_played_unranked_and_as_often_as_you_like(solver, clock):
    ana, dealt = register("Ana"), Api().start(daily=True)
    clock.wait(days=1)
    for _ in range(2):
        game = ana.start(day="2027-03-17")
        assert (game["kind"], game["day"], game["ranked"]) == ("chosen", "2027-03-17", False)
        assert game["table"] == dealt["table"]
        ana.play(game, "deal", "resign")
    assert board(ana, "daily", day="2027-03-17")["you"] is None


@pytest.mark.parametrize("name", ["spider", "roma"])
def test_a_day_with_no_deal_gets_a_winnable_one_and_stores_nothing(api, solver, clock, name):
    first, again, other = (
        Api().start(name, day=day) for day in ("1999-12-31", "1999-12-31", "0001-01-01")
    )
    assert first["number"] == again["number"] != other["number"]
    assert advisor_for(name).winnable_marks(1, games()[name])[int(first["number"]) - 1] != "?"
    assert (solver.asked, DailyDeal.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("asked", "refused"),
    [
        ({"day": "2027-03-17"}, (403, "sealed")),
        ({"day": "2027-03-18"}, (422, "future_day")),
        ({"day": "2027-03-18", "daily": True}, (422, "future_day")),
        ({"day": "2027-02-30"}, (422, "bad_day")),
        ({"day": "2027-03-01", "number": 1}, (422, "two_deals")),
    ],
)
def test_no_other_day_can_be_practised(api, solver, clock, asked, refused):
    daily.deal_ahead()
    assert refusal(api.post("/games", {"game": "spider", "level": 1, **asked})) == refused
