import pytest
import throttled.utils
from django.test import Client

from solitarium.web.http import limits
from tests.support.api import Api


def refused(limit, times):
    fresh, count = limits.Limit(limit.burst, limit.per_minute, limit.client), 0
    with pytest.MonkeyPatch.context() as patch:
        for now in times:
            patch.setattr(throttled.utils, "now_mono_f", lambda now=now: 1000.0 + now)
            count += bool(fresh.spend("client"))
    return count


def test_a_burst_and_then_the_steady_rate():
    limit = limits.GUESTS
    assert refused(limit, [0] * (limit.burst + 5)) == 5
    assert refused(limit, [0] * limit.burst + [60] * (limit.per_minute + 1)) == 1
    assert refused(limit, [0] + [10**6] * (limit.burst + 1)) == 1  # idle time is not saved up


def test_real_play_meets_no_limit():
    ten_a_second_for_an_hour = [tenth / 10 for tenth in range(36_000)]
    assert not refused(limits.PLAYER, ten_a_second_for_an_hour + [3600] * 2000)  # an offline queue
    school = 200
    assert not refused(limits.ADDRESS, [second for second in range(600) for _ in range(school)])
    assert not refused(limits.GUESTS, [0] * school)
    assert not refused(limits.PASSWORDS, [0] * school)


@pytest.fixture
def low_limits(db, settings, monkeypatch):
    settings.RATE_LIMITS = True
    low = [limits.Limit(3, 1, limit.client, limit.requests) for limit in limits.LIMITS[:-1]]
    monkeypatch.setattr(limits, "LIMITS", low)


def test_one_players_excess_does_not_stop_another(low_limits):
    fast, other = Api(), Api()
    other.client = fast.client
    assert [fast.post("/ping").status_code for _ in range(4)] == [200, 200, 200, 429]
    reply = fast.post("/ping", **{"Accept-Language": "it"})
    assert reply.json()["code"] == "rate_limited"
    assert reply.json()["detail"].startswith("Troppe richieste")
    assert 0 < int(reply["Retry-After"]) <= 60
    assert other.post("/ping").status_code == 200


def test_an_address_is_not_what_a_header_says_and_is_a_whole_ipv6_network(low_limits):
    client = Client()

    def guest(address, claimed):
        return client.post("/api/v1/guests", REMOTE_ADDR=address, HTTP_X_FORWARDED_FOR=claimed)

    statuses = [guest(f"fd00::{n}", f"10.0.0.{n}").status_code for n in range(4)]
    assert statuses == [201, 201, 201, 429]
    assert guest("fd00:1::1", "").status_code == 201


def test_limits_can_be_off(low_limits, settings):
    settings.RATE_LIMITS = False
    api = Api()
    assert {api.post("/ping").status_code for _ in range(10)} == {200}


def test_every_route_that_takes_a_password_counts_as_one(client):
    schema = client.get("/api/v1/openapi.json").json()
    bodies = [
        name
        for name, model in schema["components"]["schemas"].items()
        if {"password", "new_password"} & model.get("properties", {}).keys()
    ]
    lines = [
        f"{method.upper()} {path}"
        for path, operations in schema["paths"].items()
        for method, operation in operations.items()
        if any(f"/{name}'" in str(operation.get("requestBody")) for name in bodies)
    ]
    assert "PUT /api/v1/me/email" in lines
    assert [line for line in lines if not limits.PASSWORDS.requests.match(line)] == []
