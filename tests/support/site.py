"""A real server on loopback, started as a user would start it. The benchmarks use it too."""

import http.client
import json
import os
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

import psutil

COMMAND = (sys.executable, "-m", "solitarium")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Site:
    """``with Site(folder) as site``. It can be stopped and started again on the same port."""

    command: tuple[str, ...] = COMMAND

    def __init__(self, folder: Path, *flags: str, **environment: str) -> None:
        self.folder, self.flags, self.port = folder, flags, free_port()
        self.environment = {**os.environ, **environment}
        self.environment.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # only Playwright needs it
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder.with_name(f"{folder.name}-{self.port}.log")

    def launch(self) -> Self:
        """Start the server, and do not wait for it."""
        place = ("--port", str(self.port), "--data", str(self.folder))
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--no-browser", *place, *self.flags],
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        return self

    def wait(self) -> Self:
        """Wait until the server prints its address."""
        deadline = time.monotonic() + 180
        while self.process.poll() is None and time.monotonic() < deadline:
            if f":{self.port}/" in self.output:
                return self
            time.sleep(0.02)
        self.stop()
        raise AssertionError(f"The server did not start:\n{self.output}")

    def start(self) -> Self:
        return self.launch().wait()

    def stop(self) -> None:
        """Kill the server and its workers, with no warning."""
        if self.process.poll() is not None:
            return
        processes = self.processes()
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        wait_until_gone(processes)

    @property
    def output(self) -> str:
        return self.log.read_text("utf-8", "replace")

    def processes(self) -> list[psutil.Process]:
        """The server, and then all that it has started."""
        server = psutil.Process(self.process.pid)
        return [server, *server.children(recursive=True)]

    def run(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        """Run another command on this site's data."""
        return subprocess.run(
            [*self.command, *arguments, "--data", self.folder],
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def call(
        self, method: str, route: str, body: object = None, token: str | None = None
    ) -> tuple[int, Any]:
        """The status and the data with which the API answers."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        content = None if body is None else json.dumps(body)
        with closing(self.connect()) as connection:
            connection.request(method, f"/api/v1{route}", content, headers)
            reply = connection.getresponse()
            return reply.status, json.loads(reply.read() or "null")

    __enter__ = start

    def __exit__(self, *_: object) -> None:
        self.stop()


def wait_until_gone(processes: list[psutil.Process], seconds: float = 60) -> bool:
    deadline = time.monotonic() + seconds
    while any(map(_is_alive, processes)):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False
