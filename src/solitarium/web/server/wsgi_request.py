"""From granian's description of a request to the WSGI environment that Django reads."""

import ipaddress
import re
from functools import lru_cache
from typing import Any
from wsgiref.types import WSGIEnvironment

from django.conf import settings

_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")


def environ_of(scope: dict[str, Any]) -> WSGIEnvironment:
    """All but the body."""
    environ: WSGIEnvironment = {}
    for name, value in scope["headers"]:
        if key := _key_of(name):
            text = value.decode("latin-1")
            if key in environ:
                text = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + text
            environ[key] = text
    client, scheme = _plain_address(scope["client"][0]), "http"
    if _is_proxy(client):
        if environ.get("HTTP_X_FORWARDED_PROTO", "").lower().startswith("https"):
            scheme = "https"
        client = _forwarded_client(client, environ.get("HTTP_X_FORWARDED_FOR", ""))
    environ |= {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        # Every body is UTF-8, and Django would raise on a charset or a parameter that is odd.
        "CONTENT_TYPE": environ.pop("HTTP_CONTENT_TYPE", "").partition(";")[0],
        "CONTENT_LENGTH": environ.pop("HTTP_CONTENT_LENGTH", ""),
        "REMOTE_ADDR": client,
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "wsgi.url_scheme": scheme,
    }
    return environ


@lru_cache(maxsize=256)
def _key_of(name: bytes) -> str:
    """Nothing for a name with an underscore, which could pass for one that a proxy vouches for."""
    return "" if b"_" in name else "HTTP_" + name.decode("latin-1").upper().replace("-", "_")


def _forwarded_client(proxy: str, forwarded: str) -> str:
    """The nearest address that is not a proxy's. Nothing is believed beyond what is no address."""
    client = proxy
    for entry in reversed(forwarded.split(",")):
        if not _is_proxy(client) or not (address := _plain_address(entry.strip()[:80])):
            break
        client = address
    return client


@lru_cache(maxsize=16_384)
def _plain_address(text: str) -> str:
    """An address with no port or zone, in IPv4 if it is that in IPv6's form, or else nothing."""
    if parts := _WITH_PORT.fullmatch(text):
        text = parts[1] or parts[2] or ""
    try:
        address = ipaddress.ip_address(text.partition("%")[0])
    except ValueError:
        return ""
    return str(getattr(address, "ipv4_mapped", None) or address)


@lru_cache(maxsize=16_384)
def _is_proxy(address: str) -> bool:
    forms = [address] if ":" in address else [address, f"::ffff:{address}"]
    return any(ipaddress.ip_address(form) in net for net in settings.PROXIES for form in forms)
