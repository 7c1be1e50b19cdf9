"""A real server on loopback, started as a user would start it."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Site:
    """``with Site(folder) as site``. It can be stopped and started again on the same port."""

    def __init__(self, folder, *flags, **environment):
        self.folder, self.flags, self.port = folder, flags, free_port()
        self.environment = {**os.environ, **environment}
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder.with_name(f"{folder.name}-{self.port}.log")

    def start(self):
        command = [sys.executable, "-m", "solitarium", "serve", "--no-browser", *self.flags]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), "--data", str(self.folder)],
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.05)
        self.stop()
        raise AssertionError(f"The server did not start:\n{self.log.read_text('utf-8')}")

    def stop(self):
        """Kill the server and its workers, with no warning."""
        if self.process.poll() is not None:
            return
        server = psutil.Process(self.process.pid)
        workers = server.children(recursive=True)
        for process in (server, *workers):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        deadline = time.monotonic() + 30
        while any(map(_is_alive, workers)) and time.monotonic() < deadline:
            time.sleep(0.01)

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False
