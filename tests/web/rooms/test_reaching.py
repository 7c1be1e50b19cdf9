"""The addresses in links, the limit on guessing codes, and several servers."""

import io
import ipaddress
from concurrent.futures import ThreadPoolExecutor

import pytest
import segno
from django.test import Client

from solitarium.web import addresses
from solitarium.web.environment import NETWORK_VARIABLE
from solitarium.web.http import limits, logs
from solitarium.web.http.invitations import invited
from tests.support.api import Api
from tests.support.rooms import Room, refusal
from tests.support.site import Site


@pytest.mark.parametrize(
    ("public", "host", "is_shared", "address"),
    [
        ("https://cards.example.org", "127.0.0.1", False, "https://cards.example.org"),
        ("", "teacher.local:8000", True, "http://teacher.local:8000"),
        ("", "localhost", True, "http://192.0.2.7:80"),
        ("", "0.0.0.0", True, "http://192.0.2.7:80"),
        ("", "127.0.0.1", False, None),
    ],
)
def test_links_use_an_address_that_others_can_reach(
    api, settings, monkeypatch, public, host, is_shared, address
):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = public, ["*"]
    monkeypatch.setattr(addresses, "network_addresses", lambda: [ipaddress.ip_address("192.0.2.7")])
    if is_shared:
        monkeypatch.setenv(NETWORK_VARIABLE, "1")
    path = Room(api).path
    links = api.get(f"{path}/invitation", Host=host).json()["links"]
    picture = api.client.get(f"{path}/qr-0.svg", headers={"Host": host})
    if address is None:
        assert (links, picture.status_code) == ([], 404)
        return
    expected = io.BytesIO()
    segno.make_qr(address + path, error="m").save(expected, "svg", light="#fff", omitsize=True)
    assert (links, picture.content) == ([address + path], expected.getvalue())


@pytest.fixture
def fresh_limits(db, settings, monkeypatch):
    """The site's own limits, which refill too slowly to matter in a test."""

    def fresh(some):
        return tuple(limits.Limit(l.burst, 1, l.client, l.requests.pattern) for l in some)  # noqa: E741

    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "LIMITS", fresh(limits.LIMITS))
    monkeypatch.setattr(limits, "GUESSES", fresh(limits.GUESSES))


@pytest.mark.usefixtures("fresh_limits")
def test_guessing_is_limited_and_a_class_is_not():
    room, guesser = Room(), Api()
    replies = [guesser.get(f"/rooms/B{number}/invitation") for number in range(30)]
    assert [reply.status_code for reply in replies] == [404] * 20 + [429] * 10
    assert int(replies[-1]["Retry-After"]) > 0
    assert refusal(room.knock(guesser, "Lucky")) == (429, "too_many_guesses")
    for number in range(30):
        pupil = Api()
        for _ in range(2):
            assert pupil.get("/rooms/TYPO/invitation").status_code == 404
        room.join(f"Pupil {number}", pupil)

    # New guests bring no more guesses than their address has.
    statuses = [
        guest.get("/rooms/B").status_code for guest in [Api() for _ in range(12)] for _ in range(20)
    ]
    assert statuses[-1] == 429
    assert pupil.get(room.path).status_code == 200


def test_the_log_holds_no_code(api, caplog, monkeypatch):
    monkeypatch.setattr(logs._log, "propagate", True)
    room = Room(api)
    room.join("Ana")
    assert "/rooms/*/players" in caplog.text
    assert room.code not in caplog.text


def test_two_servers_share_a_room_and_a_backup_keeps_it(tmp_path, postgresql):
    with (
        Site(tmp_path / "one", **postgresql) as one,
        Site(tmp_path / "two", **postgresql) as two,
        ThreadPoolExecutor(8) as threads,
    ):
        owner, *pupils = [one.call("POST", "/guests")[1]["token"] for _ in range(5)]
        path = f"/rooms/{one.call('POST', '/rooms', {'game': 'spider'}, owner)[1]['code']}"

        def join(number):
            """Each pupil knocks at both servers, and two want each nickname."""
            body = {"nickname": f"Pupil {number // 4}"}
            return (one, two)[number % 2].call("POST", f"{path}/players", body, pupils[number // 2])

        replies = list(threads.map(join, range(8)))
        assert sorted(status for status, _ in replies) == [200, 200, 201, 201, *[409] * 4]
        at, game = next((at, game) for at, (status, game) in enumerate(replies) if status == 201)
        move = ("POST", f"/games/{game['id']}/actions")
        assert two.call(*move, {"action": "deal", "turn": 0}, pupils[at // 2])[0] == 200
        assert one.call("POST", f"{path}/end", {}, owner)[0] == 200
        assert two.call(*move, {"action": "deal", "turn": 1}, pupils[at // 2])[0] == 409
        board = two.call("GET", path, token=owner)[1]
        assert [each["moves"] for each in board["players"]] == [1, 0]

        assert one.run("backup", tmp_path / "site.zip").returncode == 0
    restored = Site(tmp_path / "three")
    assert restored.run("restore", tmp_path / "site.zip").returncode == 0
    with restored:
        assert restored.call("GET", path, token=owner)[1]["players"] == board["players"]


def test_a_private_sites_links_hold_its_invitation(api, settings):
    path = Room(api).path
    settings.PUBLIC_URL, settings.PRIVATE = "http://cards.example.org", "on"
    api.client.get(invited("/"))
    (link,) = api.get(f"{path}/invitation").json()["links"]
    pupil = Client()
    assert pupil.get(path).status_code == 302
    pupil.get(link.removeprefix(settings.PUBLIC_URL))
    assert pupil.get(path).status_code == 200
