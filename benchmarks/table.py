"""The table in Chromium: how soon a move shows, its frame rate and its memory.

The targets: a move showing within a frame, with 300 ms of network delay;
60 frames a second with the processor slowed four times; and flat memory over 2,000 moves.
"""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

from benchmarks.measuring import verdict
from solitarium import spider
from tests.support.site import Site

DEAL = "/spider?level=1&number=3"

# In the first frame after the key, is the card on its way?
_WATCH = """() => { window.shown = new Promise((resolve) => addEventListener("keydown", (event) => {
  requestAnimationFrame(() => resolve([
    document.querySelector(".cards").getAnimations({ subtree: true })
      .some((one) => one.effect.getKeyframes().some((frame) => frame.transform || frame.translate)),
    document.querySelector("#board").dataset.state,
    performance.now() - event.timeStamp,
  ]));
}, { once: true, capture: true })); }"""
_FILM = """() => {
  const times = (window.times = []);
  const note = (time) => window.times === times && times.push(time) && requestAnimationFrame(note);
  requestAnimationFrame(note);
}"""
_CUT = "() => { const { times } = window; window.times = null; return times; }"


@contextmanager
def visit(browser: Browser, site: Site) -> Iterator[tuple[Page, CDPSession]]:
    """A first visit, with nothing cached."""
    with browser.new_context(base_url=site.url, service_workers="block") as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        yield page, devtools


def settle(page: Page) -> None:
    page.wait_for_selector("#board[data-state=saved]", state="attached")
    page.evaluate("Promise.allSettled(document.getAnimations().map((one) => one.finished))")


def first_frame(page: Page, devtools: CDPSession) -> bool:
    page.goto(DEAL)
    settle(page)
    delay = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", delay)
    seen = []
    for move in spider.solve(spider.deal(1, 3)).moves[:20]:
        keys = "d" if move.is_deal else f"{move.source % 10}{move.target % 10}"
        page.keyboard.type(keys[:-1])
        page.evaluate(_WATCH)
        page.keyboard.press(keys[-1])
        seen.append(page.evaluate("shown"))
        settle(page)
    early = sum(flying and state != "saved" for flying, state, _ in seen)
    print(
        f"with 300 ms of delay, {early} of {len(seen)} moves were under way in the first frame, "
        f"at most {max(time for *_, time in seen):.0f} ms after the key"
    )
    return early == len(seen)


def frame_rate(page: Page, devtools: CDPSession, path: str) -> bool:
    print(path)
    page.goto(path)
    settle(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})

    def drag() -> None:
        box: Any = page.locator(".card[data-card]").last.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(100, 500, steps=60)
        page.mouse.move(x, y, steps=60)
        page.mouse.up()

    def deal() -> None:
        page.keyboard.press("d")
        settle(page)

    return all([_filmed(page, "dealing", deal), _filmed(page, "dragging", drag)])


def _filmed(page: Page, name: str, act: Callable[[], None]) -> bool:
    frames, milliseconds = 0, 0.0
    for _ in range(5):
        page.evaluate(_FILM)
        act()
        times = page.evaluate(_CUT)
        frames, milliseconds = frames + len(times) - 1, milliseconds + times[-1] - times[0]
        settle(page)
    rate = 1000 * frames / milliseconds
    print(f"{name}, four times slower: {rate:.1f} frames a second over {frames} frames")
    return rate >= 57  # the clock's rounding, and one late frame in twenty


def memory(page: Page, devtools: CDPSession) -> bool:
    """One card goes to and fro between two others."""
    page.goto(DEAL)
    settle(page)
    keys, sizes = _to_and_fro(page), []
    for pairs in (100, 900):
        for _ in range(pairs // 4):
            page.keyboard.type(keys * 4)
            page.wait_for_selector("#board[data-state=saved]", state="attached")
        settle(page)
        devtools.send("HeapProfiler.collectGarbage")
        heap, counters = map(devtools.send, ("Runtime.getHeapUsage", "Memory.getDOMCounters"))
        sizes.append((heap["usedSize"], counters["nodes"]))
        print(
            f"after {page.inner_text('#moves')} moves: heap {heap['usedSize'] / 1e6:.2f} MB, "
            f"{counters['nodes']} nodes, {counters['jsEventListeners']} listeners"
        )
    (early_heap, early_nodes), (heap_size, nodes) = sizes
    return bool(heap_size - early_heap < 1e6 and nodes < 1.1 * early_nodes)


def _to_and_fro(page: Page) -> str:
    """Play on until a move can be taken back by another, and return the keys of the two."""
    table = spider.deal(1, 3)
    for move in spider.solve(table).moves:
        for out in table.legal_moves:
            back, moved = spider.Move(out.target, out.source, out.count), table.play(out)
            if not out.is_deal and back in moved.legal_moves and moved.play(back) == table:
                return "".join(
                    str(n % 10) for n in (out.source, out.target, back.source, back.target)
                )
        page.keyboard.type("d" if move.is_deal else f"{move.source % 10}{move.target % 10}")
        settle(page)
        table = table.play(move)
    raise AssertionError("No move of this game can be taken back.")


def main() -> int:
    measures: list[Callable[[Page, CDPSession], bool]] = [
        first_frame,
        lambda page, devtools: frame_rate(page, devtools, DEAL),
        # Here the faces of a row come from the server, while it is in flight.
        lambda page, devtools: frame_rate(page, devtools, "/spider?level=2"),
        memory,
    ]
    met = []
    spider.solve(spider.deal(1, 1))  # or the server would be compiling meanwhile
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder, "site")) as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for measure in measures:
            with visit(browser, site) as (page, devtools):
                met.append(measure(page, devtools))
    return verdict(met)


if __name__ == "__main__":
    raise SystemExit(main())
