"""Running the site under granian."""

import os
import socket
import threading
import time
import webbrowser

import django
from django.core.management import call_command
from django.db import connections
from granian import Granian
from granian.constants import Interfaces

from solitarium.core.errors import SolitariumError
from solitarium.core.words import phrase


def serve(host: str, port: int, workers: int, *, browser: bool) -> None:
    """Bring the database up to date, then serve until stopped."""
    try:
        socket.create_server((host, port)).close()
    except OSError:
        reason = phrase("Port {port} is in use. Choose another with --port.", port=port)
        raise SolitariumError("port_in_use", reason) from None
    os.environ["DJANGO_SETTINGS_MODULE"] = "solitarium.web.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    connections.close_all()
    threading.Thread(target=_announce, args=(host, port, browser), daemon=True).start()
    Granian(
        "solitarium.web.wsgi:application",
        host,
        port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=7,
        log_enabled=False,
    ).serve()


def _announce(host: str, port: int, browser: bool) -> None:
    while True:
        try:
            socket.create_connection((host, port)).close()
            break
        except OSError:
            time.sleep(0.05)
    print(f"http://{host}:{port}/", flush=True)
    if browser:
        webbrowser.open(f"http://{host}:{port}/")
