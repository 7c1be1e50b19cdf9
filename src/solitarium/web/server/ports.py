"""The address and port that the server listens on."""

import errno
import ipaddress
import socket
import sys
from contextlib import suppress

import psutil

from solitarium.core.errors import SolitariumError
from solitarium.core.words import phrase, quoted

Address = ipaddress.IPv4Address | ipaddress.IPv6Address

MOST_CONNECTIONS = 16_384  #: for each worker
BODY_SECONDS = 10  #: for a client to send a body
STALL_SECONDS = 30  #: for a client to send its headers, or to read more of a reply


def resolve(host: str) -> Address:
    """The address that a host's name stands for, in IPv4 if it has both. granian takes no names."""
    try:
        found = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise _bad_host(host) from None
    addresses = (ipaddress.ip_address(entry[4][0]) for entry in found)
    return min(addresses, key=lambda address: address.version)


def claim(address: Address, port: int) -> socket.socket:
    """Make sure that the port is free, and keep other servers off it until the result is closed.

    granian binds with SO_REUSEPORT, so two servers would share a port without complaint. Trying it
    first finds one that listens already. Holding the UDP port of the same number, which is never
    read, finds one that is still starting.
    """
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    held = socket.socket(family, socket.SOCK_DGRAM)
    try:
        held.bind((str(address), port))
        socket.create_server((str(address), port), family=family).close()
    except OSError as error:
        held.close()
        if error.errno == errno.EADDRNOTAVAIL:
            raise _bad_host(str(address)) from None
        if error.errno == errno.EADDRINUSE:
            reason = phrase("Port {port} is in use. Choose another with --port.", port=port)
            raise SolitariumError("port_in_use", reason) from None
        reason = phrase(
            "Port {port} cannot be used ({cause}). Choose another with --port.",
            port=port,
            cause=error.strerror,
        )
        raise SolitariumError("port_refused", reason) from None
    return held


def allow_many_connections() -> None:
    """A process may at first open only 1,024 files on Linux, and 256 on macOS."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (2 * MOST_CONNECTIONS, 10_240, most):  # macOS may refuse more than 10,240
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
                break


def drop_stalled_readers() -> None:
    """Have Linux close a connection whose client has stopped reading. granian would wait for ever.

    Call it once this process listens. Connections inherit the option from the listening socket.
    """
    if sys.platform == "linux":
        for found in psutil.Process().net_connections("tcp"):
            if found.status == psutil.CONN_LISTEN:
                with socket.fromfd(found.fd, found.family, found.type) as listener:
                    option = socket.TCP_USER_TIMEOUT
                    listener.setsockopt(socket.IPPROTO_TCP, option, 1000 * STALL_SECONDS)


def reachable(address: Address) -> Address:
    """Where this machine finds a server that listens on that address."""
    if not address.is_unspecified:
        return address
    return ipaddress.ip_address("::1" if address.version == 6 else "127.0.0.1")


def url(address: Address, port: int) -> str:
    return f"http://[{address}]:{port}/" if address.version == 6 else f"http://{address}:{port}/"


def _bad_host(host: str) -> SolitariumError:
    reason = phrase(
        "{host} is not an address of this machine. Use --host 0.0.0.0 for all of them.",
        host=quoted(host),
    )
    return SolitariumError("bad_host", reason)
