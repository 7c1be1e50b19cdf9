"""What tests of any page do in a browser."""

import json
import shutil
import time

from axe_playwright_python.sync_playwright import Axe

_WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def chromium_path(*, whole=False):
    """A Chromium on PATH, or None for Playwright's own. The headless shell is the quickest."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser")[whole:]
    return next(filter(None, map(shutil.which, names)), None)


def accessibility_faults(page):
    """What axe finds at WCAG 2.2 AA, and against its own best practices."""
    found = Axe().run(page, options={"runOnly": _WCAG, "resultTypes": ["violations"]})
    return [
        (fault["id"], node["target"], node["failureSummary"])
        for fault in found.response["violations"]
        for node in fault["nodes"]
    ]


def call(page, method, path, body=None):
    """Call the API as the page's player."""
    return page.evaluate(
        "async (call) => (await import('/static/site/api.js')).api(...call)",
        [method, path] if body is None else [method, path, body],
    )


def settle(page):
    """Wait until the table shows a game, and the server has every action.

    An action may wait some seconds for others. Hearing of a new connection sends it at once.
    """
    board = page.wait_for_selector("#board[data-state]", state="attached")
    board.evaluate(
        "({ dataset }) => dataset.state === 'saved' || dispatchEvent(new Event('online'))"
    )
    page.wait_for_selector("#board[data-state=saved]", state="attached")


def wait_for_copy(page):
    """Wait until the service worker has the whole site, and serves this page."""
    page.evaluate(
        """async () => {
          while (!(navigator.serviceWorker.controller && (await caches.match("/whole"))))
            await new Promise((wake) => setTimeout(wake, 50));
        }"""
    )


#: On a quick machine Playwright's clicks and taps come faster than a person's, and the page would
#: take two for a double tap. This dates each later. ``dblclick`` and ``Finger.taps`` keep theirs.
SEPARATE_PRESSES = """{
  let hasMoved = false;
  addEventListener("pointermove", () => (hasMoved = true), true);
  addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch" ? event.width < 4 : hasMoved)
      Object.defineProperty(event, "timeStamp", { value: event.timeStamp + 250 });
    hasMoved = false;
  }, true);
}"""


def pause_between_taps(page):
    """Wait until another tap at the same place is no longer half of a double tap."""
    page.wait_for_timeout(260)


def open_game(page, **asked):
    """Start a game, with the body of ``POST /games``, and open it on the table."""
    if page.url == "about:blank":
        page.goto("/offline")  # any page can call the API, and this is the lightest
    game = call(page, "POST", "/games", asked)
    page.goto(f"/{asked['game']}?game={game['id']}")
    settle(page)
    return game


def stored_game(page):
    """The game on the table, as the server has it once every action has arrived."""
    settle(page)
    return call(page, "GET", f"/games/{page.get_attribute('#board', 'data-game')}")


def prefer(page, **preferences):
    """Set preferences before the first page loads."""
    stored = json.dumps(json.dumps(preferences))
    page.context.add_init_script(f"localStorage['solitarium.preferences'] ??= {stored}")


class Finger:
    """Real touch input, which Playwright itself offers only for taps."""

    def __init__(self, page):
        self._devtools = page.context.new_cdp_session(page)

    def down(self, x, y):
        self._send("touchStart", {"x": x, "y": y})

    def move(self, x, y):
        self._send("touchMove", {"x": x, "y": y})

    def up(self):
        self._send("touchEnd")

    def drag(self, start, end):
        self.down(*start)
        self.move((start[0] + end[0]) / 2, (start[1] + end[1]) / 2 + 20)
        self.move(*end)
        self.up()

    def taps(self, *points, gap=0, between=lambda: None):
        """Taps stamped ``gap`` seconds apart, however slowly the machine delivers them."""
        start = time.time()
        for count, (x, y) in enumerate(points):
            if count:
                between()
            fingertip = {"x": x, "y": y, "radiusX": 3, "radiusY": 3}
            self._send("touchStart", fingertip, timestamp=start + count * gap)
            self._send("touchEnd", timestamp=start + count * gap + 0.02)
        time.sleep(max(0, start + len(points) * gap - time.time()))

    def _send(self, kind, *points, **more):
        event = {"type": kind, "touchPoints": points, **more}
        self._devtools.send("Input.dispatchTouchEvent", event)
