"""What only a real server can show of how requests are read and logged."""

import json
import socket
import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.support.site import Site


def send(site, method, path, body=None, **headers):
    with closing(site.connect()) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, named)
        reply = connection.getresponse()
        reply.text = reply.read().decode()
        return reply


def request_log(site):
    return "".join(log.read_text("utf-8") for log in sorted(site.folder.glob("logs/*")))


@pytest.fixture
def token(site):
    return site.call("POST", "/guests")[1]["token"]


def test_a_chunked_body_is_read(site, token):
    chunks = iter([b'{"game": "spi', b'der", "level": 4}'])
    reply = send(site, "POST", "/api/v1/games", chunks, Authorization=f"Bearer {token}")
    assert (reply.status, json.loads(reply.text)["level"]) == (201, 4)


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_gets_its_answer(site, chunked):
    blocks = [b" " * 100_000] * 200
    reply = send(site, "POST", "/api/v1/games", iter(blocks) if chunked else b"".join(blocks))
    assert (reply.status, json.loads(reply.text)["code"]) == (413, "too_large")


def test_an_oversized_body_is_refused_before_it_is_sent(site):
    assert send(site, "POST", "/api/v1/games", Content_Length=str(10**12)).status == 413


def test_requests_that_break_off_hold_up_nobody(site, token):
    half = b"POST /api/v1/games HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n"
    with ExitStack() as stack:
        for _ in range(20):
            stalled = stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            stalled.sendall(half % token.encode() + b"Content-Length: 50\r\n\r\n{")
        assert site.call("POST", "/ping", token=token) == (200, {})


def test_the_log_has_requests_and_no_secrets(site, token):
    headers = {"Authorization": f"Bearer {token}", "X_Forwarded_For": "10.9.8.7"}
    send(site, "PUT", f"/api/v1/logged%0A/{token}?key=hunter2", b"hunter2", **headers)
    log = request_log(site)
    assert " 127.0.0.1 PUT /api/v1/logged%0A/* 404 " in log
    assert token not in log + site.output
    assert "hunter2" not in log + site.output


def test_a_locked_database_is_a_503_that_changes_nothing(tmp_path):
    with Site(tmp_path / "data") as site:
        with closing(sqlite3.connect(site.folder / "solitarium.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            status, problem = site.call("POST", "/guests")
        assert (status, problem["code"]) == (503, "database_unavailable")
        assert site.call("POST", "/guests")[0] == 201


def test_a_public_site_behind_a_proxy(tmp_path):
    public = {"SOLITARIUM_URL": "https://cards.example", "SOLITARIUM_PROXIES": "127.0.0.1"}
    with Site(tmp_path / "data", **public) as site:
        checked = site.run("check", "--deploy")
        assert (checked.returncode, checked.stderr) == (0, "")
        plain = send(site, "GET", "/spider", Host="cards.example")
        assert plain.getheader("Location") == "https://cards.example/spider"
        assert send(site, "GET", "/health").status == 200

        proxied = {"Host": "cards.example", "X_Forwarded_Proto": "https"}
        page = send(site, "GET", "/spider", X_Forwarded_For="10.6.6.6, 10.9.8.7", **proxied)
        assert " 10.9.8.7 GET /spider 200 " in request_log(site)  # the first is the client's claim
        assert "max-age=31536000" in page.getheader("Strict-Transport-Security")
        cookie = page.getheader("Set-Cookie").split(";")[0].strip()
        from_the_page = {
            "Cookie": cookie,
            "X_CSRFToken": cookie.partition("=")[2],
            "Origin": "https://cards.example",
        }
        guest = send(site, "POST", "/api/v1/guests", **from_the_page, **proxied)
        assert "solitarium_token" in guest.getheader("Set-Cookie")
        assert "Secure" in guest.getheader("Set-Cookie")


def test_a_private_site_is_not_fit_for_the_internet(site):
    checked = site.run("check", "--deploy")
    assert checked.returncode == 1
    assert "SECURE_SSL_REDIRECT" in checked.stderr
    assert "An https address in SOLITARIUM_URL" in checked.stderr


def test_the_check_refuses_an_https_address_with_no_proxy_as_serving_does(tmp_path):
    site = Site(tmp_path / "data", SOLITARIUM_URL="https://cards.example")
    checked = site.run("check", "--deploy")
    assert checked.returncode == 2
    assert "SOLITARIUM_PROXIES" in checked.stderr
