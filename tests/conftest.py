import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.api import Api
from tests.support.site import Site

pytest_plugins = ["tests.support.databases", "tests.support.records"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure():
    # The site's solvers run at the lowest priority. Tests at the usual one would starve them.
    if hasattr(os, "nice"):
        os.nice(max(16 - os.nice(0), 0))
    gc.set_threshold(50_000)  # at the default, an eighth of the time goes on collecting


def pytest_collection_finish():
    gc.freeze()  # all that is loaded stays, so no collection need look at it again


@pytest.fixture
def api(db):
    """A new guest of the API."""
    return Api()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A real server, shared by the tests that do not stop it."""
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running
