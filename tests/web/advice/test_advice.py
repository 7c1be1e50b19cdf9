import os
import threading
from concurrent.futures import BrokenExecutor, Future
from datetime import timedelta
from itertools import pairwise
from operator import add

import pytest
from django.utils import timezone

from solitarium.solvers.spider.winnable import graded_deals
from solitarium.web.advice import executor
from solitarium.web.http.refusals import BusyError
from solitarium.web.play.models import StoredGame
from tests.support.api import Api
from tests.support.records import refusal
from tests.support.samples import THROWN_AWAY, spider_deal

QUESTIONS = ["hint", "outlook", "solution", "review", "coach-review"]


def ask(api, game, question, **headers):
    return api.post(f"/games/{game['id']}/{question}", **headers)


@pytest.fixture
def lost(api):
    return api.play(api.start(level=2, position=THROWN_AWAY), *THROWN_AWAY["moves"])


@pytest.mark.parametrize("question", QUESTIONS)
def test_any_question_marks_a_running_game_assisted_and_takes_no_turn(api, question):
    game = api.start(number=1)
    assert ask(api, game, question).status_code == 200
    assert api.reload(game) == {**game, "assisted": True}


@pytest.mark.parametrize("question", QUESTIONS)
def test_no_question_spoils_a_finished_game(api, question):
    won = api.play(api.start(number=1), *spider_deal(1, 1)["moves"])
    assert ask(api, won, question).status_code == 200
    assert api.reload(won) == won


@pytest.mark.parametrize("name", ["spider", "roma"])
def test_a_hint_can_be_played_and_speaks_the_players_language(api, name):
    game = api.start(name, number=1)
    english, spanish = (
        ask(api, game, "hint", **{"Accept-Language": c}).json() for c in ("en", "es")
    )
    assert english["moves"] == spanish["moves"] != []
    assert english["reason"] != spanish["reason"]
    assert [move for stage in english["stages"] for move in stage["moves"]] == english["moves"]
    assert english["stages"][0]["reason"] != spanish["stages"][0]["reason"]
    ended = api.play(game, *english["moves"], "resign")
    assert ask(api, ended, "hint").json()["reason"] == "This game is over."


def test_the_line_shown_wins(api):
    game = api.start(level=2, position=THROWN_AWAY)
    assert ask(api, game, "outlook").json() == {"outcome": "winnable", "turn": 0, "undo": None}
    assert api.play(game, *ask(api, game, "solution").json()["moves"])["status"] == "won"


def test_a_lost_position_offers_the_way_back(api, lost):
    assert ask(api, lost, "outlook").json() == {"outcome": "impossible", "turn": 3, "undo": 2}


def test_a_review_finds_the_move_that_lost_and_shows_cards_only_once_the_game_is_over(api, lost):
    running = ask(api, lost, "review").json()
    assert (running["last_winnable"], running["first_impossible"], running["tables"]) == (1, 2, [])
    over = ask(api, api.play(lost, "resign"), "review").json()
    assert len(over["tables"]) == len(over["moves"])
    assert len(over["tables"][-1]["sets"]) == 8


def test_luck_and_choice_account_for_each_change(api):
    game = api.play(api.start(level=2, number=1), *spider_deal(2, 1)["moves"][:20], "resign")
    review = ask(api, game, "coach-review").json()
    changes = [after - before for before, after in pairwise(review["estimates"])]
    assert len(changes) == 20
    assert changes == pytest.approx(list(map(add, review["luck"], review["choice"])), abs=1e-5)


def test_a_game_with_no_estimates_says_so_and_stays_unassisted(api):
    game = api.start("roma")
    assert ask(api, game, "coach-review").json()["code"] == "no_estimates"
    assert not api.reload(game)["assisted"]


@pytest.mark.parametrize("question", ["solution", "review", "coach-review"])
def test_no_line_through_todays_daily_deal_is_given(api, lost, question):
    stored = StoredGame.objects.filter(id=lost["id"])
    stored.update(day=timezone.now().date() + timedelta(days=1))
    assert ask(api, lost, question).json()["code"] == "sealed"
    stored.update(day=timezone.now().date() - timedelta(days=1))
    assert ask(api, lost, question).status_code == 200


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_full_executor_says_busy_and_costs_the_player_nothing(api, monkeypatch, question):
    monkeypatch.setattr(executor, "_slots", threading.Semaphore(0))
    game = api.start()
    reply = ask(api, game, question)
    assert (reply.status_code, reply.json()["code"], reply["Retry-After"]) == (503, "busy", "1")
    assert api.reload(game) == game


@pytest.mark.usefixtures("db")  # each call lets go of the connection that an earlier test opened
def test_the_executor_outlives_a_process_that_dies(db):
    with pytest.raises(BusyError):
        executor.run("roma", os._exit, 1)
    assert executor.run("roma", os.getpid) != os.getpid()


def test_asking_after_every_move_keeps_to_one_line(api):
    game, longest = api.start(level=2, number=3), 0
    for _ in range(25):
        line = ask(api, game, "hint").json()["moves"]
        longest = max(longest, len(line))
        for at, move in enumerate(line):
            assert ask(api, game, "hint").json()["moves"] == line[at:]
            game = api.play(game, move)
    assert longest > 5


def test_leaving_a_hint_gets_a_fresh_one(api):
    game = api.start(level=2, number=3)
    line = ask(api, game, "hint").json()["moves"]
    other, twin = next(move for move in game["legal"] if move != line[0]), Api()
    game, same = api.play(game, other), twin.play(twin.start(level=2, number=3), other)
    assert ask(api, game, "hint").json() == ask(twin, same, "hint").json()


def test_a_grade_asks_for_a_winnable_deal(api):
    assert int(api.start(level=4, grade="hard")["number"]) in graded_deals(4, "hard")
    assert api.post("/games", {"game": "spider", "grade": "hard", "number": 1}).status_code == 422


def test_a_question_waits_for_a_compile_only_as_long_as_it_asks(api, monkeypatch):
    monkeypatch.setattr(executor, "_warmed", lambda _: (None, [Future()]))
    game = api.start()
    assert refusal(ask(api, game, "hint", Prefer="wait=0")) == (503, "warming_up")
    assert api.reload(game) == game


def test_the_wait_for_a_free_process_ends(api, monkeypatch):
    monkeypatch.setattr(executor._warmed("roma")[0], "idle", threading.Semaphore(0))
    monkeypatch.setattr(executor, "_SECONDS_IN_QUEUE", 0.01)
    assert refusal(ask(api, api.start("roma"), "hint")) == (503, "busy")


def test_a_dead_process_is_a_503_also_for_a_question_that_will_not_wait(api, monkeypatch):
    def broken(*_):
        raise BrokenExecutor

    monkeypatch.setattr(executor, "_pool", executor._Pool())
    monkeypatch.setattr(executor._pool.processes, "submit", broken)
    assert refusal(ask(api, api.start("roma"), "hint", Prefer="wait=2")) == (503, "busy")
    assert executor._pool is None
