"""The addresses by which other devices reach this site."""

import ipaddress
import os
import socket
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.http import HttpRequest

from solitarium.web.environment import NETWORK_VARIABLE


def site_addresses(request: HttpRequest) -> list[str]:
    """For links that leave this browser, the likeliest first. None if the site is not shared.

    A teacher may have opened the site as 127.0.0.1, which on a pupil's tablet is the tablet.
    """
    asked = f"{request.scheme}://{request.get_host()}"
    for address in (settings.PUBLIC_URL, asked):
        if address and not _is_this_machine(urlsplit(address).hostname or ""):
            return [address]
    if NETWORK_VARIABLE not in os.environ:
        return []
    return [f"http://{address}:{request.get_port()}" for address in network_addresses()]


def network_addresses() -> list[ipaddress.IPv4Address]:
    """Those of this machine on its networks. Containers' and tunnels' ranges come last."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = (
        ipaddress.IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    )
    return sorted(
        (address for address in addresses if not address.is_loopback and not address.is_link_local),
        key=lambda address: str(address).startswith(("172.", "100.")),
    )


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return f".{host}".endswith(".localhost")
    return address.is_loopback or address.is_unspecified
