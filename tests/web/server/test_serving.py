"""Starting and stopping the server, as a host does."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import pytest

from solitarium.core.errors import SolitariumError
from solitarium.web import processes
from solitarium.web.folder import create_data_folder
from solitarium.web.server import ports
from tests.support.site import COMMAND, Site, free_port, wait_until_gone

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals")


def refusal(site):
    try:
        assert site.launch().process.wait(120) == 2
    finally:
        site.stop()
    assert "Traceback" not in site.output
    return site.output


def test_a_port_is_never_shared(tmp_path, site):
    second = Site(tmp_path / "data")
    second.port = site.port
    assert refusal(second) == f"Port {site.port} is in use. Choose another with --port.\n"


def test_a_port_is_taken_by_a_server_that_is_starting_or_by_any_program():
    address, port = ports.resolve("localhost"), free_port()
    for take in (ports.claim, lambda host, port: socket.create_server((str(host), port))):
        with take(address, port), pytest.raises(SolitariumError, match="in use"):
            ports.claim(address, port)


@pytest.mark.parametrize("host", ["a..b", "192.0.2.1"])
def test_a_bad_host(tmp_path, host):
    assert "is not an address of this machine" in refusal(Site(tmp_path / "data", "--host", host))


def test_a_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert "Choose another with --data" in refusal(Site(tmp_path / "file"))


def test_a_damaged_database_is_left_as_it_is(tmp_path):
    (tmp_path / "data").mkdir()
    (database := tmp_path / "data/solitarium.sqlite3").write_text("not a database " * 500)
    assert "is damaged" in refusal(Site(tmp_path / "data"))
    assert database.read_text() == "not a database " * 500


def test_a_newer_database(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/solitarium.sqlite3")) as database, database:
        database.execute("CREATE TABLE django_migrations (id, app, name, applied)")
        database.execute("INSERT INTO django_migrations VALUES (1, 'play', '9999_later', NULL)")
    assert "newer release" in refusal(Site(tmp_path / "data"))


@pytest.mark.parametrize(
    ("variable", "value", "told"),
    [
        (
            "DATABASE_URL",
            "postgresql://ada:hunter2@127.0.0.1:{port}/x",
            "PostgreSQL cannot be used",
        ),
        ("DATABASE_URL", "mysql://ada:hunter2@127.0.0.1/x", "DATABASE_URL cannot be read"),
        ("DATABASE_URL", "ada:hunter2", "DATABASE_URL cannot be read"),
        ("URL", "cards.example", "SOLITARIUM_URL cannot be read"),
        ("URL", "https://cards.example", "SOLITARIUM_PROXIES"),
        ("PROXIES", "nginx", "SOLITARIUM_PROXIES cannot be read"),
        ("SMTP_URL", "smtp://ada:hunter2@127.0.0.1:x", "SMTP_URL cannot be read"),
    ],
)
def test_a_bad_setting(tmp_path, variable, value, told):
    setting = {f"SOLITARIUM_{variable}": value.format(port=free_port())}
    message = refusal(Site(tmp_path / "data", **setting))
    assert told in message
    assert "hunter2" not in message


def test_a_missing_extra(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['psycopg'] = None")
    url = f"postgresql://127.0.0.1:{free_port()}/x"
    site = Site(tmp_path / "data", PYTHONPATH=str(tmp_path), SOLITARIUM_DATABASE_URL=url)
    assert "solitarium[postgres]" in refusal(site)


def test_a_home_server_tells_of_a_broken_deck_and_answers_by_any_address(tmp_path):
    (tmp_path / "data/decks").mkdir(parents=True)
    (tmp_path / "data/decks/mine.toml").write_text("level = ")
    with Site(tmp_path / "data", "--host", "0.0.0.0") as site, closing(site.connect()) as phone:
        assert "mine.toml" in site.output
        phone.request("GET", "/", headers={"Host": f"192.168.1.20:{site.port}"})
        assert phone.getresponse().status == 200


@pytest.mark.parametrize("method", ["fork", "spawn"] if sys.platform == "linux" else ["spawn"])
def test_workers_end_with_a_killed_parent(tmp_path, method):
    """Windows and macOS spawn their workers, and so does Linux from Python 3.14."""
    choice = f"import multiprocessing; multiprocessing.set_start_method({method!r})"
    (tmp_path / "sitecustomize.py").write_text(choice)
    with Site(tmp_path / "data", "--workers", "2", PYTHONPATH=str(tmp_path)) as site:
        assert site.call("POST", "/guests")[0] == 201
        processes = site.processes()
        site.process.kill()
        site.process.wait()
        assert wait_until_gone(processes)
        ports.claim(ports.resolve("127.0.0.1"), site.port).close()


def test_a_worker_for_each_core_keeps_to_it_and_its_solver_does_not(tmp_path):
    if len(cores := processes.CORES[:2]) < 2:
        pytest.skip("It needs Linux, and two cores")
    site = Site(tmp_path / "data", "--workers", "2", SOLITARIUM_WARM_UP="on")
    site.command = ("taskset", "--cpu-list", "{},{}".format(*cores), *COMMAND)
    with site:
        for _ in range(1200):
            if solvers := [each for each in site.processes() if each.nice() == 19]:
                break
            time.sleep(0.05)
        kept = [each.cpu_affinity() for each in site.processes()[0].children()]
        assert sorted(each for each in kept if each != cores) == [cores[:1], cores[1:]]
        assert solvers[0].cpu_affinity() == cores


def test_a_worker_that_dies_is_replaced(tmp_path):
    with Site(tmp_path / "data") as site:
        workers = site.processes()[1:]
        for worker in workers:
            worker.kill()
        wait_until_gone(workers)
        for _ in range(1200):
            with suppress(OSError):
                assert site.call("POST", "/guests")[0] == 201
                return
            time.sleep(0.1)
        pytest.fail(site.output)


@posix_only
def test_the_browser_opens_on_a_site_that_answers_and_ctrl_c_is_clean(tmp_path):
    browser, port = tmp_path / "browser.py", free_port()
    browser.write_text(
        "import signal, sys, urllib.request as web\n"
        "signal.signal(signal.SIGINT, signal.SIG_IGN)\n"  # it may not have ended by then
        "print('browser got', web.build_opener(web.ProxyHandler({})).open(sys.argv[1]).status)"
    )
    with subprocess.Popen(
        [*COMMAND, "serve", "--port", str(port), "--data", tmp_path / "data"],
        env={**os.environ, "BROWSER": f"{sys.executable} {browser} %s"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as server:
        try:
            assert server.stdout.readline() == f"Solitarium is ready at http://127.0.0.1:{port}/\n"
            assert server.stdout.readline() == "browser got 200\n"
        finally:
            os.killpg(server.pid, signal.SIGINT)  # as a terminal does
        output, errors = server.communicate(timeout=60)
    assert (server.returncode, output) == (0, "")
    assert errors == f"Its data is in {tmp_path / 'data'}. Ctrl-C stops it.\n"


def test_an_unwritable_folder_is_tried_once(tmp_path, monkeypatch):
    """As on Windows, where ``os.access`` says that a folder can be written when it cannot."""
    tries = []

    def refuse(path, *_):
        tries.append(path)
        raise PermissionError(13, "Access is denied")

    monkeypatch.setenv("SOLITARIUM_DATA", str(tmp_path))
    with monkeypatch.context() as windows:
        windows.setattr(os, "open", refuse)
        with pytest.raises(SolitariumError, match="Access is denied"):
            create_data_folder()
    assert [path.parent for path in tries] == [tmp_path]
