"""Running the site under granian."""

import http.client
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.db import connections
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server import MPServer

from solitarium.core.errors import SolitariumError
from solitarium.core.words import phrase
from solitarium.web.ops import database, health
from solitarium.web.server import ports, worker

_SECONDS_TO_STOP = 3


def require_proxy() -> None:
    """Refuse an https address with no proxy: every request would be redirected for ever."""
    if settings.SECURE_SSL_REDIRECT and not settings.PROXIES:
        reason = phrase(
            "An https address needs a proxy in front. Give its address in SOLITARIUM_PROXIES."
        )
        raise SolitariumError("bad_setting", reason)


def serve(address: ports.Address, port: int, workers: int, on_ready: Callable[[], None]) -> None:
    """Bring the database up to date, then serve until stopped. The port must have been claimed."""
    require_proxy()
    database.prepare()
    connections.close_all()  # a connection must not cross a fork
    ports.allow_many_connections()
    _Server(address, port, workers, on_ready).serve(target_loader=worker.start, wrap_loader=False)


class _Server(MPServer):
    def __init__(
        self, address: ports.Address, port: int, workers: int, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(
            "solitarium.web.wsgi:application",
            str(address),
            port,
            interface=Interfaces.ASGINL,
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(1000 * ports.STALL_SECONDS, max_buffer_size=128 * 1024),
            workers=workers,
            websockets=False,
            backlog=4096,
            # This counts idle kept-alive connections too, and by default is 1,024 in all.
            backpressure=ports.MOST_CONNECTIONS,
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

    def _spawn_worker(self, idx: int, target: Any, callback_loader: Any) -> Any:  # type: ignore[override]
        start = partial(callback_loader, idx, self.workers)
        return super()._spawn_worker(idx, target, start)

    def _announce(self) -> None:
        while True:
            asking = http.client.HTTPConnection(str(self._address), self.bind_port)
            with suppress(OSError, http.client.HTTPException), closing(asking):
                asking.request("GET", health.PATH)
                asking.getresponse()
                break
            time.sleep(0.02)
        self._on_ready()
