"""Real Chromium on a real server. A test fails if any of its pages logs an error."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import SEPARATE_PRESSES, chromium_path

# A loaded machine is slow, and only a failing test waits this long. The variable is in seconds.
PATIENCE = 1000 * int(os.environ.get("PATIENCE", "60"))
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# Most tests undo and take hints as a player does who has turned the question off.
_NO_WARNING = """addEventListener("readystatechange", () => {
  if (!location.host) return;
  const stored = JSON.parse(localStorage["solitarium.preferences"] ?? "{}");
  localStorage["solitarium.preferences"] = JSON.stringify({ ...stored, warnAssisted: false });
}, { once: true, capture: true })"""


@pytest.fixture(scope="module")
def browser():
    # Playwright keeps an event loop running. Django takes that for asynchronous code, and other
    # modules need a loop of their own, so the browser lasts for one module only.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path())


@pytest.fixture
def new_page(browser, site):
    """Makes a page in a browser of its own. The other options are Playwright's."""
    contexts, errors = [], []

    def note(message):
        # Refusals and dropped connections are logged like this, and tests cause them on purpose.
        is_expected = message.text.startswith("Failed to load resource") and (
            "/api/" in message.location["url"] or "net::ERR_" in message.text
        )
        if message.type == "error" and not is_expected:
            errors.append(f"{message.text} ({message.location['url']})")

    def make(*, warns=False, **options):
        usual = {"base_url": site.url, "locale": "en", "service_workers": "block", **DESKTOP}
        context = browser.new_context(**{**usual, "reduced_motion": "reduce", **options})
        context.set_default_timeout(PATIENCE)
        context.on("console", note)  # violations of the content security policy come here too
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        context.add_init_script(SEPARATE_PRESSES)
        if not warns:
            context.add_init_script(_NO_WARNING)
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
