"""What only a real server can show of how requests are read and logged."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.site import Site


def send(site, method, path, body=None, **headers):
    with closing(site.connect()) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, named)
        reply = connection.getresponse()
        reply.text = reply.read().decode(errors="replace")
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


ODD_HEADERS = {
    "Content-Type": [
        "application/json; a*=bogus''%41",
        "application/json; charset=rot13",
        "application/x-www-form-urlencoded; charset=utf-16",
        "multipart/form-data; boundary=\xff",
    ],
    "Accept-Language": ["\xff", "en;q=x," * 2000, "../es"],
    "Authorization": ["Bearer \xff", "Bearer", ""],
    "Cookie": ['solitarium_token="\\000\xff; csrftoken=\xe9', "sessionid=\xff; messages=x", "=;="],
    "Host": ["[", "\xff", "localhost:99999999"],
    "Origin": ["http://[", "\xff"],
    "Referer": ["http://[", "http://localhost/\xff"],
    "User-Agent": ["\xff" * 500],
    "If-None-Match": ['"', "*"],
    "If-Modified-Since": ["Mon, 99 Jan 99999 00:00:00 GMT"],
    "Range": ["bytes=9-1"],
    "Upgrade": ["websocket"],
}


@pytest.mark.parametrize("name", ODD_HEADERS)
def test_no_header_gives_a_500(site, name):
    csrf = {"Cookie": "csrftoken=" + "x" * 32, "X-CSRFToken": "x" * 32}
    for value in ODD_HEADERS[name]:
        for request in (
            "GET /api/v1/boards?game=%FF",
            "GET /words/es.json",
            "GET /static/site/icon-192.png",
            "POST /api/v1/guests",
            "POST /language",
            "POST /admin/login/?next=//[",
        ):
            reply = send(site, *request.split(), b"language=\xff", **{**csrf, name: value})
            assert reply.status < 500, (request, value, site.output)


@pytest.mark.parametrize("line", ["OPTIONS *", "GET /%FF%C3", "PURGE /", "GET http://localhost"])
def test_no_request_line_gives_a_500(site, line):
    assert send(site, *line.split()).status < 500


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
            assert send(site, "GET", "/health").status == 503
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
