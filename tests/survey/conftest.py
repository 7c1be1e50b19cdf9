import subprocess
import sys
import time

import pytest

from tests.support.site import free_port


class Cluster:
    """A real Dask scheduler and its workers, each a process on loopback.

    The scheduler cannot import solitarium.
    """

    def __init__(self, folder):
        self.folder, self.address, self.processes = folder, f"tcp://127.0.0.1:{free_port()}", []
        self.bare = folder / "without-solitarium"
        self.bare.mkdir()
        (self.bare / "solitarium.py").write_text("raise ModuleNotFoundError(name='solitarium')")
        self._start(self.bare, "dask_scheduler", "--host", self.address)

    def add_worker(self, folder=None):
        flags = ("--host", "127.0.0.1", "--nthreads", "1", "--no-nanny")
        return self._start(folder or self.folder, "dask_worker", self.address, *flags)

    def _start(self, folder, program, *flags):
        quiet = ("--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        command = [sys.executable, "-m", f"distributed.cli.{program}", *flags, *quiet]
        log = self.folder / f"{program}-{len(self.processes)}.log"
        with log.open("wb") as output:
            self.processes.append(subprocess.Popen(command, cwd=folder, stderr=output))
        deadline = time.monotonic() + 120
        while not any(ready in log.read_text() for ready in ("Scheduler at", "Registered to")):
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        return self.processes[-1]


@pytest.fixture
def cluster(tmp_path):
    running = Cluster(tmp_path)
    yield running
    for process in running.processes:
        process.kill()
        process.wait()
