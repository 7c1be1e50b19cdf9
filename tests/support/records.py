"""Accounts, a clock that tests can move, and shuffled games that can be won in a few moves."""

import itertools
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

from solitarium.games.roma.game import Roma
from solitarium.games.spider.game import Spider
from solitarium.solvers.advice import Outcome, Solution
from solitarium.web.advice import executor
from tests.support.api import Api
from tests.support.samples import records, spider_position

PASSWORD = "correct horse battery staple"

_ROMA = records("roma/game.jsonl")[0]
_SPIDER = spider_position("KS QS JS TS 9S 8S 7S 6S", "5S", "4S", "3S", "2S", "AS")
WINNING = {"spider": [f"{column}-1" for column in range(2, 7)], "roma": _ROMA["moves"]}
HUMAN_GAPS = (1, 4, 2, 7)


@pytest.fixture
def clock(monkeypatch):
    """Time stands at noon on Wednesday 17 March 2027, until ``clock.wait(days=1)``."""
    clock = SimpleNamespace(now=datetime(2027, 3, 17, 12, tzinfo=UTC))
    clock.wait = lambda **span: setattr(clock, "now", clock.now + timedelta(**span))

    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            clock.wait(microseconds=1)  # so that no two things happen at once
            return clock.now

    monkeypatch.setattr(timezone, "datetime", Stopped)
    return clock


@pytest.fixture
def finish(monkeypatch, clock):
    """Rigs every shuffle. ``finish(api, "won")`` then plays a whole game, at a person's pace."""
    for rules, deal in ((Spider, _SPIDER), (Roma, _ROMA)):
        monkeypatch.setattr(rules, "shuffle", lambda self, *_, deal=deal: self.read(1, deal))
    monkeypatch.setattr(executor, "ask", lambda *_: Solution(Outcome.WINNABLE, (), 0))

    def play(api, ending, game="spider", *, first=(), gaps=HUMAN_GAPS, **source):
        playing, moves = api.start(game, **source), WINNING[game]
        actions = {
            "won": moves,
            "assisted": [moves[0], "undo", *moves],
            "lost": [moves[0], "resign"],
            "begun": moves[:1],
        }[ending]
        for action, gap in zip([*first, *actions], itertools.cycle(gaps)):
            playing = api.play(playing, action)
            clock.wait(seconds=gap)
        return playing

    return play


def post(route, body, guest=None, **request):
    """Call a route that needs no token, perhaps with a guest's."""
    if guest:
        request["HTTP_AUTHORIZATION"] = f"Bearer {guest.token}"
    client = Client(enforce_csrf_checks=True)
    return client.post(f"/api/v1{route}", body, content_type="application/json", **request)


def register(name, guest=None, **more):
    return _api(post("/accounts", {"name": name, "password": PASSWORD, **more}, guest))


def sign_in(name, guest=None, **more):
    return _api(post("/tokens", {"name": name, "password": PASSWORD, **more}, guest))


def refusal(reply):
    assert reply.json()["detail"]
    return reply.status_code, reply.json()["code"]


def board(api, by, game="spider", **more):
    reply = api.send("get", "/boards", {"game": game, "level": 1, "by": by, **more})
    assert reply.status_code == 200, reply.content
    return reply.json()


def places(api, by, figure, **more):
    return [(row["place"], row["name"], row[figure]) for row in board(api, by, **more)["entries"]]


def export(api, form="json"):
    return b"".join(api.get(f"/me/export.{form}").streaming_content).decode()


def _api(reply):
    assert reply.status_code == 201, reply.content
    return Api(reply.json()["token"])
