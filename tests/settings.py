"""The site's settings, with a data folder that is not the user's."""

import atexit
import os
import shutil
import tempfile

# A host's own settings must not lead the tests to the real site's database.
for _name in ("DATABASE_URL", "URL", "PROXIES", "SECRET_KEY", "LOG"):
    os.environ.pop(f"SOLITARIUM_{_name}", None)
os.environ["SOLITARIUM_DATA"] = tempfile.mkdtemp(prefix="solitarium-tests-")
atexit.register(shutil.rmtree, os.environ["SOLITARIUM_DATA"], ignore_errors=True)
os.environ["SOLITARIUM_WARM_UP"] = "off"
os.environ["SOLITARIUM_RATE_LIMITS"] = "off"
# Playwright's synchronous API leaves an event loop running, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from solitarium.web.settings import *  # noqa: E402, F403
