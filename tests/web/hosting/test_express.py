"""The express lane must answer as the ordinary route would, or else not at all."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import RequestFactory

from solitarium.web.accounts.models import Player
from solitarium.web.hosting import express
from solitarium.web.hosting.batching import Batcher
from tests.support.api import Api
from tests.support.samples import spider_deal

pytestmark = pytest.mark.usefixtures("both_databases")


def offer(api, game, action, *, more=None, **environ):
    body = json.dumps({"action": action, "turn": game["turn"], **(more or {})}).encode()
    environ = {"HTTP_AUTHORIZATION": f"Bearer {api.token}", **environ}
    path = f"/api/v1/games/{game['id']}/actions"
    request = RequestFactory().post(path, body, "application/json")
    return express.Offer({**request.environ, **environ}, body, 0)


def timeless(game):
    return {name: value for name, value in game.items() if name not in ("id", "seconds")}


def test_a_whole_game_gets_the_same_replies_by_either_way():
    fast, slow = Api(), Api()
    game, twin = fast.start(number=1), slow.start(number=1)
    *moves, last = spider_deal(1, 1)["moves"]
    for move in moves:
        [reply], ordinary = express.answer([offer(fast, game, move)]), slow.act(twin, move)
        game, twin = json.loads(reply.content), ordinary.json()
        assert timeless(game) == timeless(twin)
    for name in ("Content-Type", "Content-Security-Policy", "X-Content-Type-Options"):
        assert dict(reply.headers)[name] == ordinary[name]
    assert express.answer([offer(fast, game, last)]) == [None]
    assert timeless(fast.play(game, "undo")) == timeless(slow.play(twin, "undo"))


def test_all_that_is_not_a_plain_move_is_passed_on_unchanged():
    api, stranger, banned = Api(), Api(), Api()
    theirs = banned.start(number=1)
    Player.objects.filter(games=theirs["id"]).update(is_active=False)
    game = api.play(api.start(number=1), "deal")
    cookie = {"HTTP_COOKIE": f"solitarium_token={api.token}"}
    without_csrf = offer(api, game, "deal", **cookie)
    del without_csrf.environ["HTTP_AUTHORIZATION"]
    offers = [
        *(offer(api, game, action) for action in ("undo", "resign", "1-1", "what", "\0")),
        *(offer(api, game, "deal", more={"turn": turn}) for turn in (0, 2, True, "1")),
        offer(stranger, game, "deal"),
        offer(banned, theirs, "deal"),
        offer(api, game, "deal", HTTP_AUTHORIZATION="Bearer wrong"),
        offer(api, game, "deal", HTTP_HOST="elsewhere.example"),
        without_csrf,
    ]
    assert [express.answer([each]) for each in offers] == [[None]] * len(offers)
    assert timeless(api.reload(game)) == timeless(game)


def test_a_batch_takes_one_move_for_each_game():
    one, other = Api(), Api()
    first, second = one.start(number=1), other.start(number=2)
    offers = [offer(one, first, "deal"), offer(one, first, "deal"), offer(other, second, "deal")]
    assert [reply is not None for reply in express.answer(offers)] == [True, False, True]
    assert one.reload(first)["turn"] == other.reload(second)["turn"] == 1


def test_a_batcher_outlives_a_failure_and_keeps_results_apart():
    sizes = []

    def invert(numbers):
        sizes.append(len(numbers))
        return [1 / number for number in numbers]

    batcher = Batcher(invert, most=4)
    with pytest.raises(ZeroDivisionError):
        batcher.do(0)
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(batcher.do, range(1, 200))) == [1 / n for n in range(1, 200)]
    assert max(sizes) <= 4
