"""Every wait ends: for a client, a held row, a frozen database or a full disk."""

import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import pytest

from solitarium.web.server import ports
from tests.support import postgres
from tests.support.site import Site

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's kernel")
own_postgresql = pytest.mark.skipif(not postgres.programs(), reason="It suspends a PostgreSQL")

POST = b"POST /api/v1/games HTTP/1.1\r\nHost: localhost\r\n"
UNAVAILABLE = (503, "database_unavailable")


class Player:
    def __init__(self, site):
        self.site, self.token = site, site.call("POST", "/guests")[1]["token"]
        self.game = site.call("POST", "/games", {"game": "spider", "level": 1}, self.token)[1]["id"]

    def deal(self, turn=0):
        body = {"action": "deal", "turn": turn}
        status, reply = self.site.call("POST", f"/games/{self.game}/actions", body, self.token)
        return status, reply.get("code") or reply["turn"]


def health(site):
    with closing(site.connect()) as connection:
        connection.request("GET", "/health")
        return connection.getresponse().status


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    """A server that gives a client two seconds."""
    folder = tmp_path_factory.mktemp("impatient")
    (folder / "sitecustomize.py").write_text(
        "from solitarium.web.server import ports; ports.BODY_SECONDS = ports.STALL_SECONDS = 2"
    )
    with Site(folder / "data", PYTHONPATH=str(folder)) as site:
        yield site


def stall(stack, site, sent):
    client = stack.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=60))
    client.sendall(sent)
    return client


def test_a_thousand_stalled_clients_hold_up_nobody_and_are_dropped(impatient):
    ports.allow_many_connections()
    player = Player(impatient)
    with ExitStack() as stack:
        in_headers = [stall(stack, impatient, POST) for _ in range(300)]
        in_body = [
            stall(stack, impatient, POST + rest)
            for rest in (
                b"Content-Length: 50\r\n\r\n{",
                b"Transfer-Encoding: chunked\r\n\r\n9\r\n{",
            )
            for _ in range(350)
        ]
        assert player.deal() == (200, 1)
        for client in in_body:
            assert client.makefile("rb").read().startswith(b"HTTP/1.1 408 ")
        assert {client.recv(1) for client in in_headers} == {b""}
    assert "Traceback" not in impatient.output


@linux_only
def test_a_client_that_reads_nothing_is_dropped(impatient):
    long_file = b"GET /static/admin/js/vendor/jquery/jquery.js HTTP/1.1\r\nHost: localhost\r\n\r\n"
    worker = impatient.processes()[1]
    with ExitStack() as stack:
        client = stall(stack, impatient, long_file * 200)
        client.recv(1)
        assert Player(impatient).deal() == (200, 1)
        for _ in range(300):
            if client.getsockname() not in [found.raddr for found in worker.net_connections()]:
                return
            time.sleep(0.2)
    pytest.fail("The connection is still open")


@linux_only
def test_on_a_full_disk_health_fails_and_exports_work(impatient):
    player, worker = Player(impatient), impatient.processes()[1]
    limits = worker.rlimit(psutil.RLIMIT_FSIZE)
    worker.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
    try:
        assert player.deal() == UNAVAILABLE
        assert health(impatient) == 503
        status, export = impatient.call("GET", "/me/export.json", token=player.token)
        assert (status, [game["id"] for game in export["games"]]) == (200, [player.game])
    finally:
        worker.rlimit(psutil.RLIMIT_FSIZE, limits)
    assert (player.deal(), health(impatient)) == ((200, 1), 200)


@pytest.fixture(scope="module")
def on_postgresql(tmp_path_factory):
    with (
        postgres.scratch_cluster() as cluster,
        Site(tmp_path_factory.mktemp("waits"), SOLITARIUM_DATABASE_URL=cluster.url) as site,
    ):
        yield site, cluster


@own_postgresql
def test_a_held_row_stops_only_its_own_game(on_postgresql):
    import psycopg

    site, cluster = on_postgresql
    held, other = Player(site), Player(site)
    with ThreadPoolExecutor(10) as threads, psycopg.connect(cluster.url) as holder:
        holder.execute("SELECT FROM play_storedgame WHERE id = %s FOR UPDATE", [held.game])
        retries = [threads.submit(held.deal) for _ in range(10)]
        most_waiting = 0
        while not all(retry.done() for retry in retries):
            (waiting,) = holder.execute(
                "SELECT count(*) FROM pg_locks WHERE NOT granted"
            ).fetchone()
            most_waiting = max(most_waiting, waiting)
            assert other.deal() == (200, 1)
            time.sleep(0.1)
        assert {retry.result() for retry in retries} == {UNAVAILABLE}
        assert most_waiting == 1
    assert held.deal() == (200, 1)


@own_postgresql
def test_a_frozen_database_is_a_503_and_a_worker_keeps_three_connections(on_postgresql):
    import psycopg

    site, cluster = on_postgresql
    with ThreadPoolExecutor(20) as threads:
        players = list(threads.map(Player, [site] * 19))
        with psycopg.connect(cluster.url) as admin:
            clients = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend'"
            assert len(admin.execute(clients).fetchall()) <= 3 + 1
        with cluster.frozen():
            checked = threads.submit(health, site)
            assert set(threads.map(Player.deal, players)) == {UNAVAILABLE}
            assert checked.result() == 503
    assert {player.deal() for player in players} == {(200, 1)}
    assert health(site) == 200
    assert "Traceback" not in site.output
