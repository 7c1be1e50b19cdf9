"""How soon games that were won with no connection reach the server.

The target: a hundred whole games, half Spider at every level and half Roma, in 10 s.
"""

import json
import shutil
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.measuring import verdict
from tests.support.browser import settle, wait_for_copy
from tests.support.site import Site

GAMES = 100
DATA = Path(__file__).parent.parent / "tests" / "data"

# Each game is dealt and played by the table's own code, with no board to draw it.
_PLAY = """async (games) => {
  const { src } = document.querySelector("script[type=module]");
  const { dealHere } = await import(new URL("../table/whole-game.js", src));
  const { Match, prepare } = await import(new URL("../table/match.js", src));
  for (const { moves, ...wish } of games) {
    const game = await prepare((await dealHere(wish))(), false);
    const match = new Match(game, { changed() {}, refused(problem) { throw problem; } });
    for (const move of moves) match.act(move);
    match.leave();
  }
}"""
_IS_SYNCED = """() => Object.entries(localStorage).every(([key, text]) =>
  !key.startsWith("solitarium.game.") || text.includes('"pending":[]'))"""


def won_games() -> list[dict[str, Any]]:
    deals = map(json.loads, (DATA / "spider-deals.jsonl").read_text("utf-8").splitlines())
    spider = [
        {
            "game": "spider",
            "level": one["suits"],
            "number": str(one["number"]),
            "moves": one["moves"],
        }
        for one in deals
        if "moves" in one
    ]
    played = json.loads((DATA / "roma" / "game.jsonl").read_text("utf-8"))
    piles = {key: played[key] for key in ("numbers", "operations", "equals")}
    roma = {"game": "roma", "level": 1, "position": piles, "moves": played["moves"]}
    return [roma if at % 2 else spider[at // 2 % len(spider)] for at in range(GAMES)]


def processor_seconds(site: Site) -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in site.processes()))


def main() -> int:
    games = won_games()
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder, "site"), SOLITARIUM_WARM_UP="off") as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_context(base_url=site.url).new_page()
        page.goto("/spider")
        settle(page)
        wait_for_copy(page)
        page.goto("/spider/rules")
        page.context.set_offline(True)
        page.evaluate(_PLAY, games)
        stored = page.evaluate("Object.entries(localStorage).flat().join('').length")
        start, spent = time.perf_counter(), processor_seconds(site)
        page.context.set_offline(False)
        page.wait_for_function(_IS_SYNCED, polling=100, timeout=120_000)
        seconds, spent = time.perf_counter() - start, processor_seconds(site) - spent
        tallies = page.request.get("/api/v1/me/stats").json()
    played, won = (sum(tally[name] for tally in tallies) for name in ("played", "won"))
    actions = sum(len(game["moves"]) for game in games)
    print(f"{GAMES} games of {actions:,} actions, saved as {stored:,} characters")
    print(f"synced in {seconds:.1f} s, with {spent:.1f} s of the server's processor time")
    print(f"the statistics have {played} played and {won} won")
    return verdict([seconds <= 10, played == won == GAMES])


if __name__ == "__main__":
    raise SystemExit(main())
