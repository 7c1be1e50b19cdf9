"""A connection to the API that a test can cut, and what each end has stored."""

import json
import sqlite3
from contextlib import closing

# Playwright's own routing would switch the browser's cache off, and make every reload slow.
_CARRY = """{
  const send = window.fetch;
  window.fetch = async (address, options) => {
    const state = String(address).includes("/api/") && /network=(\\w+)/.exec(document.cookie)?.[1];
    if (!state || state === "up") return send(address, options);
    if (state === "deaf") await send(address, options);
    throw new TypeError("Failed to fetch");
  };
}"""


class Network:
    """Pages and scripts still load, as they would from the offline copy."""

    def __init__(self, context):
        self.context = context
        context.add_init_script(_CARRY)

    def set(self, state):
        """``up``, ``down``, or ``deaf``: requests arrive, and their replies are lost."""
        cookie = {"name": "network", "value": state, "domain": "127.0.0.1", "path": "/"}
        self.context.add_cookies([cookie])

    def cut(self):
        self.set("down")

    def restore(self):
        self.set("up")
        for page in self.context.pages:
            page.evaluate("dispatchEvent(new Event('online'))")


def hide(page, is_hidden):
    """Headless Chromium has no tabs to hide, so the page is only told that it happened."""
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def saved_games(page):
    stored = page.evaluate("({ ...localStorage })")
    return [json.loads(text) for key, text in stored.items() if key.startswith("solitarium.game.")]


def in_database(site, query, *values):
    """Read or change a running site's data, as its host could."""
    (database,) = site.folder.glob("*.sqlite3")
    with closing(sqlite3.connect(database, timeout=60)) as opened, opened:
        return opened.execute(query, values).fetchall()


def wait_until_synced(page):
    """Wait until no saved game has an action for the server."""
    page.wait_for_function(
        """() => Object.entries(localStorage).every(([key, text]) =>
             !key.startsWith("solitarium.game.") || !JSON.parse(text).pending.length)""",
        polling=50,
    )
