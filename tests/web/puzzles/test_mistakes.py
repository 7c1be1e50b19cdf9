import json
from datetime import timedelta

import pytest
from django.utils import timezone

from solitarium.solvers.spider import coach
from solitarium.solvers.spider.puzzles.collection import view_of
from solitarium.web.advice import executor
from solitarium.web.play.models import StoredGame
from solitarium.web.puzzles import reviews
from solitarium.web.puzzles.models import Mistake, Review
from tests.support.api import Api
from tests.support.puzzles import careless_game
from tests.support.records import PASSWORD, export, refusal, register, sign_in


@pytest.fixture(autouse=True)
def _in_this_process(monkeypatch):
    """The browser's test goes through the executor's processes, which take seconds to start."""
    monkeypatch.setattr(executor, "run", lambda _, function, *arguments: function(*arguments))
    monkeypatch.setattr(executor, "require_warm", lambda *_: None)


def lose(api, length=16, ending=("resign",)):
    game = api.start(level=2, number=3)
    actions = [*careless_game(2, 3, length), *ending]
    return api.post(f"/games/{game['id']}/actions", {"turn": 0, "actions": actions}).json()


def review(api):
    return api.post("/me/next-review").json()["waiting"]


def listed(api):
    return api.get("/me/mistakes").json()["mistakes"]


def try_again(api, mistake, moves, **more):
    return api.post(f"/me/mistakes/{mistake['id']}/second-try", {"moves": moves, **more})


def test_a_game_that_was_never_opened_gives_its_mistakes_and_its_accuracy(api):
    game = lose(api)
    assert api.get("/me/mistakes").json() == {"waiting": 1, "left": 0, "mistakes": []}
    assert review(api) == review(api) == 0
    told = api.post(f"/games/{game['id']}/coach-review").json()["mistakes"]
    costly = [(each["step"], each["cost"], each["moves"]) for each in told if each["cost"] >= 0.02]
    assert [(each["step"], each["cost"], each["moves"]) for each in listed(api)] == costly != []
    steps = api.get(f"/games/{game['id']}/replay").json()["steps"]
    for mistake in listed(api):
        assert mistake["table"]["columns"] == steps[mistake["step"]]["table"]["columns"]
        assert mistake["played"] == steps[mistake["step"] + 1]["move"]
    [point] = api.get("/me/accuracy?level=2&kind=chosen").json()["games"]
    assert point["id"] == game["id"]
    assert 10 < point["accuracy"] == point["recent"] < 95
    assert api.get("/me/accuracy?level=2").json()["games"] == []


def test_the_coachs_line_mends_a_mistake_and_the_players_own_does_not(api):
    lose(api)
    review(api)
    worst, *others = listed(api)
    own = careless_game(2, 3, 40)[worst["step"] :]
    stops = (try_again(api, worst, own[:count]) for count in range(len(own)))
    verdicts = [reply.json()["solved"] for reply in stops if reply.status_code == 200]
    assert len(verdicts) > 1
    assert not any(verdicts)
    assert [each["id"] for each in listed(api)] == [each["id"] for each in (*others, worst)]
    assert try_again(api, worst, worst["moves"], helped=True).json()["solved"]
    assert len(listed(api)) == len(others) + 1
    assert try_again(api, worst, worst["moves"]).json()["reason"]
    assert listed(api) == others
    assert refusal(try_again(api, worst, ["4-4"])) == (422, "same_column")
    assert refusal(try_again(Api(), worst, [])) == (404, "unknown_mistake")


def test_another_line_that_is_as_good_mends_a_mistake_too(api):
    lose(api)
    review(api)
    verdicts = [
        try_again(api, mistake, list(map(str, other.moves))).json()["solved"]
        for mistake in listed(api)
        for other in coach.hint(view_of(2, mistake["table"])).alternatives[:1]
    ]
    assert any(verdicts)


@pytest.mark.parametrize("closed", ["running", "day", "round_ends", "study"])
def test_no_running_closed_or_study_game_is_reviewed(api, closed):
    lose(api, 3, ending=() if closed == "running" else ("resign",))
    now = timezone.now()
    values = {"day": now.date(), "round_ends": now + timedelta(hours=1), "study": True}
    if closed in values:
        StoredGame.objects.update(**{closed: values[closed]})
    assert review(api) == 0
    assert not Review.objects.exists()
    StoredGame.objects.update(day=None, round_ends=None, study=False)
    assert api.get("/me/mistakes").json()["waiting"] == (closed != "running")


def test_mistakes_wait_while_their_deal_is_being_played_again(api):
    lose(api)
    review(api)
    mistakes, again = listed(api), api.start(level=2, number=3)
    assert listed(api) == []
    assert refusal(try_again(api, mistakes[0], [])) == (404, "unknown_mistake")
    # Were they to wait for a secret deal too, a typed copy could test a guess at its hidden cards.
    running = StoredGame.objects.filter(pk=again["id"])
    running.update(kind="shuffled", number="")
    assert listed(api) == mistakes
    running.update(kind="chosen")
    assert listed(api) == []
    api.play(again, "resign")
    assert listed(api) == mistakes


def test_a_worker_makes_one_review_at_a_time(api):
    lose(api, 1)
    with reviews._reviewing:
        assert refusal(api.post("/me/next-review")) == (503, "busy")
    assert review(api) == 0
    assert Review.objects.exists()


def test_reviews_come_along_at_sign_in_are_exported_and_go_with_the_account(api):
    register("Ana")
    lose(api)
    review(api)
    mistakes, ana = listed(api), sign_in("Ana", api, bring_games=True)
    assert listed(ana) == mistakes
    exported = json.loads(export(ana))["games"][0]["review"]
    assert {each["step"] for each in exported["mistakes"]} == {each["step"] for each in mistakes}
    [point] = ana.get("/me/accuracy?level=2&kind=chosen").json()["games"]
    assert exported["accuracy"] == point["accuracy"]
    ana.send("delete", "/me", {"password": PASSWORD})
    assert not Review.objects.exists()
    assert not Mistake.objects.exists()
