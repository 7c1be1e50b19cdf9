"""A real PostgreSQL for tests and benchmarks: the one named, or else a scratch one on loopback."""

import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from tests.support.site import free_port

#: The address of a server on which databases may be created and dropped.
VARIABLE = "SOLITARIUM_TEST_DATABASE_URL"


def programs() -> Path | None:
    """The folder of PostgreSQL's server programs, which Debian keeps off the PATH."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    return max(
        (path.parent for path in Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None
    )


def is_available() -> bool:
    return bool(os.environ.get(VARIABLE) or programs())


class Cluster:
    """A server of our own, in a temporary folder."""

    def __init__(self, folder: Path, *, durable: bool) -> None:
        self._folder, self._port, self._durable = folder, free_port(), durable
        self.url = f"postgresql://postgres@127.0.0.1:{self._port}/postgres"
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if sys.platform != "win32" and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")

    def start(self) -> None:
        options = (
            f"-h 127.0.0.1 -p {self._port} -c unix_socket_directories= -c fsync={self._durable}"
        )
        self._run("pg_ctl", "start", "-t", "180", "-l", str(self._folder / "log"), "-o", options)

    def stop(self) -> None:
        self._run("pg_ctl", "stop", "-t", "180", "-m", "fast")

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Its processes are suspended, so connections stay open and nothing answers."""
        server = psutil.Process(int((self._folder / "data/postmaster.pid").read_text().split()[0]))
        with ExitStack() as stack:
            server.suspend()
            stack.callback(server.resume)
            for process in server.children():
                process.suspend()
                stack.callback(process.resume)
            yield

    def _run(self, program: str, *arguments: str) -> None:
        command = [f"{programs()}/{program}", *arguments, "-D", str(self._folder / "data")]
        subprocess.run(
            command, user=self._user, cwd=self._folder, stdout=subprocess.DEVNULL, check=True
        )


@contextmanager
def scratch_cluster(*, durable: bool = False) -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory(prefix="solitarium-postgres-") as folder:
        cluster = Cluster(Path(folder), durable=durable)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()


@contextmanager
def server(*, durable: bool = False) -> Iterator[str]:
    """The address of a running server."""
    if named := os.environ.get(VARIABLE):
        yield named
    else:
        with scratch_cluster(durable=durable) as cluster:
            yield cluster.url


@contextmanager
def new_database(server_url: str) -> Iterator[str]:
    """The address of an empty database on that server, which is dropped afterwards."""
    name = f"solitarium_test_{uuid.uuid4().hex}"
    _execute(server_url, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        _execute(server_url, f"DROP DATABASE {name} WITH (FORCE)")


def _execute(url: str, statement: str) -> None:
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)
