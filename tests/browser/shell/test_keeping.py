"""Nothing is lost, and the clock is honest."""

import re

from playwright.sync_api import expect

from tests.support.browser import call, settle, stored_game, wait_for_copy
from tests.support.network import hide
from tests.support.site import Site
from tests.support.spider_table import SpiderTable, open_position

LADDER = ("2H 5S", "6S", "7S", "8S", "9H / 4S", "QH")


def test_a_win_is_kept_though_the_tab_closes_at_once(page):
    game = open_position(page, "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "AS")
    later = page.context.new_page()
    with page.expect_response("**/actions"):
        page.keyboard.type("21")
    page.close()
    later.goto(f"/spider?game={game['id']}")
    expect(later.get_by_role("dialog", name="You won!")).to_be_visible()
    assert [row["won"] for row in call(later, "GET", "/me/stats") if row["won"]] == [1]


def test_the_clock_waits_for_the_first_move_and_stops_for_a_pause(page):
    open_position(page, *LADDER)
    page.wait_for_timeout(1300)
    assert (page.inner_text("#clock"), stored_game(page)["seconds"]) == ("0:00", 0)
    page.keyboard.type("12")
    expect(page.locator("#clock")).not_to_have_text("0:00")

    with page.expect_response("**/pause"):
        page.click("#pause")
    page.reload()
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    expect(page.locator(".card:visible")).to_have_count(0)
    stopped = page.inner_text("#clock"), stored_game(page)["seconds"]
    page.keyboard.type("23")
    page.wait_for_timeout(1300)
    assert (page.inner_text("#clock"), stored_game(page)["seconds"]) == stopped

    page.get_by_role("button", name="Resume").click()
    expect(page.locator("#clock")).not_to_have_text(stopped[0])


def test_the_clock_stops_while_the_tab_is_hidden_or_gone(page):
    game = open_position(page, *LADDER)
    page.keyboard.type("12")
    settle(page)
    for is_hidden in (True, False):
        with page.expect_response("**/pause"):
            hide(page, is_hidden)
        assert stored_game(page)["paused"] == is_hidden
    page.goto("/spider/rules")
    for _ in range(600):
        if call(page, "GET", f"/games/{game['id']}")["paused"]:
            return
        page.wait_for_timeout(100)
    raise AssertionError("the clock ran on")


def test_reloading_going_back_turning_and_changing_language_lose_nothing(phone):
    table = SpiderTable(phone)
    phone.goto("/")
    settle(phone)
    phone.tap(".stock")
    game = stored_game(phone)

    def switch_language():
        phone.get_by_role("button", name="Menu").tap()
        phone.get_by_role("button", name="Italiano").tap()
        expect(phone.locator("#new")).to_have_text("Nuova partita")

    for disturb in (
        phone.reload,
        lambda: (phone.goto("/spider/rules"), phone.go_back()),
        lambda: phone.set_viewport_size({"width": 640, "height": 360}),
        switch_language,
        lambda: phone.goto("/"),
    ):
        disturb()
        assert stored_game(phone)["id"] == game["id"]
        assert table.columns() == game["table"]["columns"]


def test_moves_and_undos_show_before_the_server_answers(page):
    table = SpiderTable(page)
    open_position(page, *LADDER)
    page.route("**/actions", lambda route: None)
    page.keyboard.type("12" + "23" + "u")
    assert table.feet()[:3] == ["2H", "5S", "7S"]
    page.keyboard.type("y" + "53")
    assert table.feet()[:5] == ["2H", None, "4S", "8S", "9H"]
    expect(page.locator("#moves")).to_have_text("3")


def test_with_no_connection_the_table_opens_says_so_and_sends_later(new_page, tmp_path):
    with Site(tmp_path / "site", SOLITARIUM_WARM_UP="off") as site:
        page = new_page(base_url=site.url, service_workers="allow")
        table = SpiderTable(page)
        open_position(page, *LADDER)
        wait_for_copy(page)
        site.stop()
        page.keyboard.type("12" + "23")
        expect(page.get_by_role("status")).to_have_text("No connection. 2 moves are waiting.")
        page.goto("/stats")
        page.get_by_role("link", name="Back to the table").click()
        expect(page.get_by_role("status")).to_have_text("No connection. 2 moves are waiting.")
        page.keyboard.type("34")

        site.start()
        game = stored_game(page)
        assert game["table"]["columns"][3]["cards"] == ["8S", "7S", "6S", "5S"]
        assert table.columns() == game["table"]["columns"]
        expect(page.get_by_role("status")).to_be_empty()


def test_a_move_whose_reply_is_lost_counts_once(page):
    open_position(page, *LADDER)
    page.route("**/actions", lambda route: (route.fetch(), route.abort()), times=1)
    page.keyboard.type("12" + "23")
    assert stored_game(page)["turn"] == 2


def test_moves_that_show_no_card_wait_for_one_that_does_or_for_a_few_seconds(page):
    page.clock.install()
    open_position(page, *LADDER)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    for keys, then, batch in [
        ("12", None, ["1-2x1"]),
        ("23uy53", None, ["2-3x2", "undo", "redo", "5-3x1"]),
        ("34", lambda: page.clock.run_for(5000), ["3-4x4"]),
        ("u", lambda: hide(page, True), ["undo"]),
    ]:
        with page.expect_response("**/actions") as sent:
            page.keyboard.type(keys)
            if then:
                then()
        assert sent.value.request.post_data_json["actions"] == batch
        page.wait_for_selector("#board[data-state=saved]", state="attached")


def test_a_second_tab_catches_up_rather_than_overwrite(page):
    game = open_position(page, *LADDER)
    call(page, "POST", f"/games/{game['id']}/actions", {"action": "3-4x1", "turn": 0})
    page.keyboard.type("12")
    expect(page.get_by_role("log")).to_contain_text("moved on in another window")
    expect(page.locator("[data-column='3']")).to_have_accessible_name(re.compile("empty"))
    assert SpiderTable(page).columns() == stored_game(page)["table"]["columns"]
    page.keyboard.type("12")
    assert stored_game(page)["moves"] == 2


def test_a_tab_opened_before_the_first_game_does_not_replace_the_guest(page):
    page.goto("/spider/rules")
    table = page.context.new_page()
    table.goto("/")
    game = stored_game(table)
    assert [found["id"] for found in call(page, "GET", "/games")] == [game["id"]]
