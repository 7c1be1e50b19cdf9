"""Sites to measure: this clone's, or an earlier commit's beside it."""

import io
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support import postgres
from tests.support.site import Site
from tools.environment import ROOT

DATABASES = ("sqlite", "postgresql")


@contextmanager
def running_site(database: str, workers: int, commit: str = "") -> Iterator[Site]:
    """A new site as it comes, with its request log, but with no rate limits and no solver yet."""
    environment = {"SOLITARIUM_RATE_LIMITS": "off", "SOLITARIUM_WARM_UP": "off"}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = ""
        if database == "postgresql":
            server = stack.enter_context(postgres.server(durable=True))
            url = stack.enter_context(postgres.new_database(server))
        flags = ("--workers", str(workers))
        site = Site(folder / "data", *flags, SOLITARIUM_DATABASE_URL=url, **environment)
        if commit:
            site.command = (sys.executable, str(_copy_of(commit) / "run"))
            site.environment.pop("PYTHONPATH", None)  # it could lead to this clone's source
        with site:
            yield site


def cpu_seconds(site: Site) -> float:
    """Spent by the server and its web workers, which leaves out PostgreSQL and the solvers."""
    return sum(sum(each.cpu_times()[:2]) for each in site.processes() if each.nice() < 19)


def _copy_of(commit: str) -> Path:
    folder = ROOT / ".tools" / commit
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", "--format=zip", commit], cwd=ROOT)
        with zipfile.ZipFile(io.BytesIO(archive)) as files:
            files.extractall(folder)
    return folder
