"""Whole games in flight mode, in a browser that is then closed."""

import json
from contextlib import closing

from playwright.sync_api import expect

from tests.support.browser import SEPARATE_PRESSES, call, chromium_path, settle, wait_for_copy
from tests.support.network import saved_games, wait_until_synced
from tests.support.roma_table import GAME, Keyboard
from tests.support.samples import spider_deal
from tests.support.spider_table import SpiderTable


def deal(page, way, field, text):
    settle(page)
    page.keyboard.press("n")
    page.locator("[name=level][value='1']").check()
    page.get_by_role("radio", name=way).check()
    page.locator(f"[name={field}]").fill(text)
    before = page.get_attribute("#board", "data-game")
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.locator("#board")).not_to_have_attribute("data-game", before)


def test_a_win_of_each_game_outlasts_the_browser_and_joins_the_statistics(browser, site, tmp_path):
    def launch(**options):
        usual = {"base_url": site.url, "locale": "en", "reduced_motion": "reduce"}
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile", executable_path=chromium_path(), **usual, **options
        )
        context.set_default_timeout(60_000)
        context.add_init_script(SEPARATE_PRESSES)
        return closing(context)

    with launch() as context:
        page = context.pages[0]
        page.goto("/")
        settle(page)
        wait_for_copy(page)
        context.set_offline(True)
        page.reload()
        deal(page, "By number", "number", "3")
        SpiderTable(page).play_by_keys(spider_deal(1, 3)["moves"], waits=False)
        expect(page.get_by_role("dialog", name="You won!")).to_be_visible()

        page.goto("/roma")
        expect(page.get_by_role("log")).to_contain_text("This is a practice game")
        piles = {key: GAME[key] for key in ("numbers", "operations", "equals")}
        deal(page, "Paste a position", "position", json.dumps(piles))
        Keyboard(page).play(*GAME["moves"])
        expect(page.get_by_role("dialog", name="You won!")).to_be_visible()
        assert [one["turn"] for one in saved_games(page) if one["pending"]] == [0, 0]

    with launch(offline=True) as context:
        page = context.pages[0]
        page.goto("/stats")
        expect(page.get_by_role("heading", name="No connection")).to_be_visible()
        with page.expect_response("**/stats"):
            context.set_offline(False)
        expect(page.get_by_role("heading", name="Statistics", exact=True)).to_be_visible()
        wait_until_synced(page)
        page.goto("/history")
        expect(page.get_by_text("Victory")).to_have_count(2)
        tallies = call(page, "GET", "/me/stats")
    assert [(one["game"], one["kind"], one["played"], one["won"]) for one in tallies] == [
        ("roma", "chosen", 1, 1),
        ("spider", "chosen", 1, 1),
    ]
    assert all(one["best_seconds"] > 0 for one in tallies)
