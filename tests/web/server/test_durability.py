"""Real servers, killed and raced, on both databases."""

import http.client
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest

from tests.support import postgres
from tests.support.samples import spider_deal
from tests.support.site import Site

RACERS = 50


class Player:
    def __init__(self, site, **source):
        self.token = site.call("POST", "/guests")[1]["token"]
        _, self.game = self.call(site, "POST", "/games", {"game": "spider", "level": 1, **source})
        self.route = f"/games/{self.game['id']}"

    def call(self, site, method, route, body=None):
        return site.call(method, route, body, self.token)

    def send(self, site, action):
        body = {"action": action, "turn": self.game["turn"]}
        return self.call(site, "POST", f"{self.route}/actions", body)

    def play(self, site, action):
        status, game = self.send(site, action)
        assert status == 200, game
        self.game = game

    def stored(self, site):
        return self.call(site, "GET", self.route)[1]


def without_clock(game):
    return {**game, "seconds": None}


def play_until_cut_off(player, site, choose, playing):
    """Return the action that got no answer."""
    with suppress(OSError, http.client.HTTPException):
        for _ in range(900):
            stay_open = player.game["undos"] > 30 or not player.game["legal"]
            action = "undo" if stay_open else choose(player.game["legal"])
            player.play(site, action)
            playing.set()
    return action


def test_every_acknowledged_action_survives_twenty_kills(tmp_path, database):
    chance = random.Random(4)
    with Site(tmp_path / "data", **database) as site, ThreadPoolExecutor(3) as threads:
        players = [Player(site, number=number) for number in (1, 2, 3)]
        for _ in range(20):
            playing = [threading.Event() for _ in players]
            cut_off = [
                threads.submit(play_until_cut_off, player, site, chance.choice, event)
                for player, event in zip(players, playing, strict=True)
            ]
            assert all(event.wait(120) for event in playing)
            time.sleep(chance.uniform(0, 0.05))
            site.stop()
            unanswered = [future.result() for future in cut_off]
            site.start()
            for player, action in zip(players, unanswered, strict=True):
                stored = player.stored(site)
                if stored["turn"] != player.game["turn"]:
                    # It was stored but not acknowledged, and sending it again is harmless.
                    assert stored["turn"] == player.game["turn"] + 1
                    player.play(site, action)
                assert without_clock(stored) == without_clock(player.game)
        for player in players:  # the log agrees with the snapshot
            _, line = player.call(site, "GET", f"{player.route}/line")
            assert line[player.game["undos"]]["table"] == player.game["table"]
            assert player.game["turn"] >= 20


@pytest.fixture
def two_sites(tmp_path, database):
    """Two servers that start at the same moment on one empty database."""
    folders = [tmp_path / "one", tmp_path / ("two" if database else "one")]
    sites = [Site(folder, **database).launch() for folder in folders]
    with ExitStack() as stack:
        for site in sites:
            stack.callback(site.stop)
        yield [site.wait() for site in sites]


def race(sites, request):
    """Call ``request(site, number)`` from fifty threads at once."""
    line = threading.Barrier(RACERS)

    def run(number):
        line.wait()
        return request(sites[number % 2], number)

    with ThreadPoolExecutor(RACERS) as threads:
        return list(threads.map(run, range(RACERS)))


def test_races_across_two_servers(two_sites):
    one, two = two_sites
    moves = spider_deal(1, 1)["moves"]

    # Different actions for one turn: one is taken, and only those who sent it are told so.
    player = Player(one, number=1)
    legal = player.game["legal"]
    replies = race(two_sites, lambda site, n: player.send(site, legal[n % len(legal)]))
    _, line = player.call(two, "GET", f"{player.route}/line")
    assert len(legal) > 2
    assert len(line) == 2
    assert [status for status, _ in replies] == [
        200 if legal[n % len(legal)] == line[1]["move"] else 409 for n in range(RACERS)
    ]
    assert player.stored(one)["turn"] == 1

    # The winning move, fifty times over.
    player = Player(one, number=1)
    for number, move in enumerate(moves[:-1]):
        player.play(two_sites[number % 2], move)
    replies = race(two_sites, lambda site, _: player.send(site, moves[-1]))
    told = Counter((status, game["status"], game["turn"]) for status, game in replies)
    assert told == {(200, "won", len(moves)): RACERS}
    _, statistics = player.call(two, "GET", "/me/stats")
    assert [sum(row[outcome] for row in statistics) for outcome in ("won", "lost")] == [1, 0]

    # Fifty new games: each ends the one before it.
    new = {"game": "spider", "level": 2}
    replies = race(two_sites, lambda site, _: player.call(site, "POST", "/games", new))
    assert {status for status, _ in replies} == {201}
    assert len(player.call(one, "GET", "/games")[1]) == 1
    _, statistics = player.call(two, "GET", "/me/stats")
    assert sum(row["skipped"] for row in statistics) == RACERS - 1


@pytest.mark.skipif(not postgres.programs(), reason="It needs a PostgreSQL of its own to stop")
def test_play_goes_on_after_postgresql_restarts(tmp_path):
    with (
        postgres.scratch_cluster() as cluster,
        Site(tmp_path / "data", SOLITARIUM_DATABASE_URL=cluster.url) as site,
    ):
        player = Player(site, number=1)
        race([site, site], lambda site, _: player.stored(site))  # every thread has a connection
        cluster.stop()
        try:
            status, problem = player.send(site, "deal")
            health = site.connect()
            health.request("GET", "/health")
            assert health.getresponse().status == 503
        finally:
            cluster.start()
        assert (status, problem["code"]) == (503, "database_unavailable")
        replies = race([site, site], lambda site, _: player.send(site, "deal"))
        assert {(status, game["turn"]) for status, game in replies} == {(200, 1)}
        assert "Traceback" not in site.output
