"""Whatever is wrong with a request, the API says so in one shape."""

import json

import pytest
from django.test import Client

from solitarium.web.play import store

pytestmark = pytest.mark.usefixtures("both_databases")


def told(reply):
    problem = reply.json()
    assert set(problem) == {"code", "detail", "facts"}
    return reply.status_code, problem["code"]


def test_unknown_routes_and_methods(api):
    assert told(api.get("/nothing")) == (404, "unknown_route")
    assert told(api.post("/games/")) == (404, "unknown_route")
    wrong = api.send("delete", "/levels", **{"Accept-Language": "es"})
    assert told(wrong) == (405, "wrong_method")
    assert (wrong["Allow"], wrong.json()["detail"]) == ("GET", "Esta ruta solo admite GET.")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("", (422, "unreadable_body")),
        ("[1]", (400, "unreadable_body")),
        (b"\xff\xfe\xfd", (400, "unreadable_body")),
        ('{"action": "deal", "turn": NaN}', (400, "unreadable_body")),
        (f'{{"action": "deal", "turn": {"9" * 5000}}}', (400, "unreadable_body")),
        (f'{{"action": "deal", "turn": {"9" * 50}}}', (409, "wrong_turn")),
        (f'{{"action": "deal", "turn": -{"9" * 50}}}', (409, "wrong_turn")),
        ('{"action": "deal", "turn": 1e999}', (422, "bad_field")),
        ('{"action": "deal\\u0000", "turn": 0}', (422, "not_text")),
        ('{"action": "\\ud800", "turn": 0}', (422, "not_text")),
        ('{"action": "deal", "turn": 0, "x": [{"\\udfff": 1}]}', (422, "not_text")),
        (f'{{"action": {"[" * 21}{"]" * 21}}}', (400, "too_deep")),
        (f'{{"action": {"[" * 30_000}{"]" * 30_000}}}', (400, "too_deep")),
        (json.dumps({"action": "deal", "turn": 0, "x": "x" * 70_000}), (413, "too_large")),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_body_changes_nothing(api, body, expected):
    game = api.start(number=1)
    assert told(api.post(f"/games/{game['id']}/actions", body)) == expected
    assert api.reload(game) == game


@pytest.mark.parametrize("route", ["/games/a%00", "/games?game=%00"])
def test_nul_in_an_address(api, route):
    assert told(api.get(route)) == (400, "not_text")


def test_too_many_parameters(api):
    assert told(api.get("/games?" + "game=spider&" * 2000)) == (400, "bad_request")


@pytest.mark.parametrize(
    ("host", "on_a_network"),
    [
        ("192.168.1.20:8000", True),
        ("[fd00::7]:8000", True),
        ("kitchen:8000", True),
        ("Kitchen.local", True),
        ("rebound.example", False),
        ("192.168.1.20.example", False),
        ("a b", False),
    ],
)
def test_hosts(client, settings, host, on_a_network):
    assert told(client.get("/api/v1/levels", headers={"Host": host})) == (400, "unknown_host")
    assert "SOLITARIUM_URL" in client.get("/", headers={"Host": host}).text
    assert client.get("/health", headers={"Host": host}).json() == {"status": "ok"}
    settings.ALLOWED_HOSTS = ["*"]
    reply = client.get("/api/v1/levels", headers={"Host": host})
    assert reply.status_code == (200 if on_a_network else 400)


def test_a_fault_of_ours_has_the_same_shape_and_logs_no_key(api, monkeypatch, caplog):
    monkeypatch.setattr(store, "find", lambda *_: 1 / 0)
    api.client.raise_request_exception = False
    assert told(api.get(f"/games/{api.token}")) == (500, "server_error")
    assert "/api/v1/games/*" in caplog.text
    assert api.token not in caplog.text


def test_a_cookie_needs_the_pages_csrf_token():
    browser = Client(enforce_csrf_checks=True)
    page = browser.get("/")
    csrf = {"X-CSRFToken": browser.cookies["csrftoken"].value}
    browser.post("/api/v1/guests", headers=csrf)
    assert browser.post("/api/v1/ping", headers=csrf).status_code == 200
    for forged in ({}, {"X-CSRFToken": "x" * 32}, {**csrf, "Origin": "http://other.example"}):
        assert told(browser.post("/api/v1/ping", headers=forged)) == (403, "csrf_failed")
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]
