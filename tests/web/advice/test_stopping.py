"""A server that stops while the solver is wanted does so quietly."""

import threading

import pytest

from solitarium.web.advice import executor
from solitarium.web.competition import daily
from tests.support.records import refusal


@pytest.fixture(autouse=True, params=["by the worker", "by Python"])
def stopped(request, monkeypatch):
    monkeypatch.setattr(executor, "stopping", threading.Event())
    monkeypatch.setattr(executor, "end_children", lambda: None)  # they are other tests'
    monkeypatch.setattr(executor, "_pool", None)
    if request.param == "by the worker":
        executor.stop()
        yield
        assert executor._pool is None
    else:
        executor._pool = executor._Pool()
        executor._pool.processes.shutdown()
        yield


def test_a_question_is_told_to_try_again(api):
    game = api.start("roma")
    assert refusal(api.post(f"/games/{game['id']}/hint")) == (503, "busy")
    assert not api.reload(game)["assisted"]


def test_dealing_ahead_ends_and_logs_nothing(db, caplog):
    daily.deal_ahead()
    assert caplog.messages == []
