"""Whose address a request is taken to come from."""

import pytest

from solitarium.web import environment
from solitarium.web.server import wsgi_request


@pytest.fixture
def seen(settings, monkeypatch):
    monkeypatch.setenv("SOLITARIUM_PROXIES", "127.0.0.1, 10.0.0.0/8, ::ffff:172.16.0.1")
    settings.PROXIES = environment.proxies()
    wsgi_request._is_proxy.cache_clear()

    def address_and_scheme(peer, *headers):
        scope = {"method": "GET", "path": "/", "query_string": b"", "server": ("::", 80)}
        pairs = [(name.encode(), value.encode("latin-1")) for name, value in headers]
        environ = wsgi_request.environ_of({**scope, "client": (peer, 1), "headers": pairs})
        return environ["REMOTE_ADDR"], environ["wsgi.url_scheme"]

    return address_and_scheme


@pytest.mark.parametrize("proxy", ["127.0.0.1", "::ffff:127.0.0.1"])
@pytest.mark.parametrize(
    ("forwarded", "client"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("192.0.2.7:51234", "192.0.2.7"),
        ("[2001:DB8::7]:51234", "2001:db8::7"),
        ("fe80::7%eth0", "fe80::7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("198.51.100.1, 192.0.2.7, 10.1.1.1:80, 172.16.0.1", "192.0.2.7"),
        ("\xff junk, 192.0.2.7", "192.0.2.7"),
        ("192.0.2.7, unknown", "127.0.0.1"),
        ("[]", "127.0.0.1"),
        ("", "127.0.0.1"),
    ],
)
def test_a_proxy_is_believed(seen, proxy, forwarded, client):
    headers = ("x-forwarded-for", forwarded), ("x-forwarded-proto", "https")
    assert seen(proxy, *headers) == (client, "https")


def test_nobody_else_is(seen):
    claims = ("x-forwarded-for", "198.51.100.1"), ("x-forwarded-proto", "https")
    assert seen("192.0.2.7", *claims) == ("192.0.2.7", "http")
    passed_on = ("x-forwarded-for", "192.0.2.7"), ("x_forwarded_for", "198.51.100.1")
    assert seen("127.0.0.1", *passed_on) == ("192.0.2.7", "http")
