"""The site as an installed app: what it downloads, what it keeps, and how soon it can be played.

The targets: each game's first page under 120 kB; all that is kept for offline under 1 MB; and with
the processor slowed four times, a playable table 1 s after opening the installed site.
"""

import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measuring import verdict
from tests.support.site import Site

GAMES = ("spider", "roma")
STARTS = 3

_SAVED = "#board[data-state=saved]"
# The time just after the first frame that shows a game and its controls.
_WATCH = """window.playable = new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (!document.querySelector("#board[data-game]") || !document.querySelector("#undo")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  });
  observer.observe(document, { childList: true, subtree: true, attributeFilter: ["data-game"] });
})"""
_KEPT = """async () => {
  let bytes = 0;
  for (const name of await caches.keys())
    for (const reply of await (await caches.open(name)).matchAll())
      bytes += (await reply.blob()).size;
  return bytes;
}"""


def first_page(browser: Browser, site: Site, game: str, language: str) -> bool:
    """Every byte that arrives, headers too, but for what is fetched to be kept for offline."""
    sizes: list[float] = []
    with browser.new_context(base_url=site.url, locale=language) as context:
        # While this waits for ever, the page fetches nothing for later.
        context.add_init_script("navigator.serviceWorker.register = () => new Promise(() => {})")
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        page.goto(f"/{game}", wait_until="networkidle")
        page.wait_for_selector(_SAVED, state="attached")
    print(f"first page of {game} ({language}): {sum(sizes) / 1000:.0f} kB, {len(sizes)} requests")
    return sum(sizes) < 120_000


def kept(page: Page) -> bool:
    size = int(page.evaluate(_KEPT))
    download = page.request.get("/offline/copy.json").headers["content-length"]
    print(
        f"kept for offline: {size / 1000:.0f} kB, from a download of {int(download) / 1000:.0f} kB"
    )
    return size < 1_000_000


def start(page: Page, game: str, connection: str) -> bool:
    """Each start is in a new tab, with the service worker stopped."""
    times = []
    for _ in range(STARTS):
        with page.context.new_page() as tab:
            devtools = tab.context.new_cdp_session(tab)
            devtools.send("ServiceWorker.enable")
            devtools.send("ServiceWorker.stopAllWorkers")
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            tab.add_init_script(_WATCH)
            tab.goto(f"/{game}", wait_until="commit")
            times.append(tab.evaluate("playable"))
    median = statistics.median(times)
    print(f"{game}, {connection}: playable in {median:.0f} ms (at most {max(times):.0f})")
    return bool(median <= 1000)


def main() -> int:
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder, "site"), SOLITARIUM_WARM_UP="off") as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        met = [first_page(browser, site, game, code) for game in GAMES for code in ("en", "es")]
        phone = browser.new_context(base_url=site.url, viewport={"width": 390, "height": 844})
        page = phone.new_page()
        for game in GAMES:
            page.goto(f"/{game}")
            page.wait_for_selector(_SAVED, state="attached")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        met.append(kept(page))
        page.goto("about:blank")
        met += [start(page, game, "online") for game in GAMES]
        site.stop()
        met += [start(page, game, "with no server") for game in GAMES]
    return verdict(met)


if __name__ == "__main__":
    raise SystemExit(main())
