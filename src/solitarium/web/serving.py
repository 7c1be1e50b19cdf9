"""Running the site under granian."""

import http.client
import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.db import connections
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import MPServer

from solitarium.core.errors import SolitariumError
from solitarium.core.words import phrase
from solitarium.web.hosting import database, health, housekeeping, ports

# granian counts an idle kept-alive connection against this, and by default stops at 1,024.
_CONNECTIONS = 16_384
_READING_THREADS = 256  # see hosting.gateway
_SECONDS_TO_STOP = 3


def serve(address: ports.Address, port: int, workers: int, on_ready: Callable[[], None]) -> None:
    """Bring the database up to date, then serve until stopped. The port must have been claimed."""
    if settings.SECURE_SSL_REDIRECT and not settings.PROXIES:
        reason = phrase(
            "An https address needs a proxy in front. Give its address in SOLITARIUM_PROXIES."
        )
        raise SolitariumError("bad_setting", reason)
    database.prepare()
    connections.close_all()  # a connection must not cross a fork
    _allow_many_connections()
    _Server(address, port, workers, on_ready).serve(target_loader=_load, wrap_loader=False)


class _Server(MPServer):
    def __init__(
        self, address: ports.Address, port: int, workers: int, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(
            "solitarium.web.wsgi:application",
            str(address),
            port,
            interface=Interfaces.WSGI,
            http=HTTPModes.http1,
            workers=workers,
            blocking_threads=_READING_THREADS,
            backlog=4096,
            backpressure=_CONNECTIONS,
            respawn_failed_workers=True,
            workers_kill_timeout=_SECONDS_TO_STOP,
            log_level=LogLevels.error,
        )
        self._address, self._on_ready = ports.reachable(address), on_ready
        if sys.platform != "win32":
            # granian would reload on SIGHUP, and so outlive the terminal that it was started in.
            on_hangup = signal.getsignal(signal.SIGHUP)
            self.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))

    def startup(self, spawn_target: Any, target_loader: Any) -> None:
        super().startup(spawn_target, target_loader)  # type: ignore[no-untyped-call]
        threading.Thread(target=self._announce, daemon=True).start()

    def _announce(self) -> None:
        while True:
            asking = http.client.HTTPConnection(str(self._address), self.bind_port)
            with suppress(OSError, http.client.HTTPException), closing(asking):
                asking.request("GET", health.PATH)
                asking.getresponse()
                break
            time.sleep(0.02)
        self._on_ready()


def _load() -> WSGIApplication:
    """Start one worker."""
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # A process waits for its children as it exits, and the solver's would never be told to end.
    multiprocessing.util.Finalize(None, _end_children, exitpriority=100)
    from solitarium.web.wsgi import application

    threading.Thread(target=housekeeping.clean_up_daily, daemon=True).start()
    return application


def _end_with_parent() -> None:
    """A worker whose parent was killed would otherwise serve on, and keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        _end_children()
        os._exit(1)


def _end_children() -> None:
    for child in multiprocessing.active_children():
        child.kill()


def _allow_many_connections() -> None:
    """A process may at first open only 1,024 files on Linux, and 256 on macOS."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (2 * _CONNECTIONS, 10_240, most):  # macOS may refuse more than 10,240
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
                break
