"""The settings that a host gives as ``SOLITARIUM_...`` variables, read and checked."""

import ipaddress
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from environ import Env

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase

#: Set by ``serve`` for its workers when it listens on more than loopback.
NETWORK_VARIABLE = "SOLITARIUM_ON_NETWORK"

#: The seconds that a request waits for the database before it is told to try again.
DATABASE_TIMEOUT = 3


def setting(name: str) -> str:
    """The variable ``SOLITARIUM_name``, or nothing."""
    return os.environ.get(f"SOLITARIUM_{name}", "").strip()


def is_off(name: str) -> bool:
    return setting(name).lower() in ("off", "0", "false", "no")


def public_addresses() -> list[SplitResult]:
    """The addresses by which players reach the site, the main one first."""
    try:
        addresses = [urlsplit(address.lower()) for address in _listed("URL")]
        if all(
            address.scheme in ("http", "https")
            and address.hostname
            and address.port != 0
            and address.path in ("", "/")
            for address in addresses
        ):
            return addresses
    except ValueError:
        pass
    raise _bad_setting("URL", "https://cards.example.org")


def proxies() -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    """The addresses and networks whose ``X-Forwarded-...`` headers are believed."""
    try:
        return [ipaddress.ip_network(proxy, strict=False) for proxy in _listed("PROXIES")]
    except ValueError:
        raise _bad_setting("PROXIES", "127.0.0.1, 10.0.0.0/8") from None


def mail_server() -> SplitResult | None:
    """The host's SMTP server, if any. django-environ would take ``smtps`` to mean STARTTLS."""
    if not setting("SMTP_URL"):
        return None
    try:
        server = urlsplit(setting("SMTP_URL"))
        if server.scheme in ("smtp", "smtps") and server.hostname and server.port != 0:
            return server
    except ValueError:
        pass
    raise _bad_setting("SMTP_URL", "smtp://user:password@mail.example.org:587")


def mail_sender(smtp_user: str) -> str:
    """Many servers send only from the address that signed in, and none from a numeric host."""
    hosts = (str(address.hostname) for address in public_addresses())
    domain = next((host for host in hosts if re.search(r"\.[^\d.][^.]*$", host)), "localhost")
    return setting("MAIL_FROM") or (smtp_user if "@" in smtp_user else f"solitarium@{domain}")


def sqlite_database(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that has read cannot wait for the right to write: it fails.
            "transaction_mode": "IMMEDIATE",
            "timeout": DATABASE_TIMEOUT,
            # In WAL mode only FULL keeps a commit through a power cut, and builds differ.
            "init_command": "PRAGMA synchronous=FULL; PRAGMA journal_size_limit=67108864",
        },
    }


def postgresql_database(url: str) -> dict[str, Any]:
    try:
        database: dict[str, Any] = Env.db_url_config(url) if urlsplit(url).scheme else {}
    except ValueError:
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql" or not database["NAME"]:
        raise _bad_setting("DATABASE_URL", "postgresql://user:password@host:5432/name")
    database["HOST"] = unquote(database["HOST"])  # the folder of a socket has its slashes escaped
    database["OPTIONS"] = {"connect_timeout": DATABASE_TIMEOUT, **database.get("OPTIONS", {})}
    return database


def _listed(name: str) -> list[str]:
    return setting(name).replace(",", " ").split()


def _bad_setting(name: str, example: str) -> UnreadableError:
    # The value is not repeated, since it may hold a password.
    reason = phrase(
        "{variable} cannot be read. It should look like {example}",
        variable=f"SOLITARIUM_{name}",
        example=example,
    )
    return UnreadableError("bad_setting", reason)
