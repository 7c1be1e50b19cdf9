"""One gesture does one thing, and an expert's fast taps all count."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Finger, call, open_game, stored_game
from tests.support.samples import spider_deal
from tests.support.spider_table import SpiderTable, open_position


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize(("gap", "deals"), [(0.06, 1), (0.2, 1), (0.35, 2)])
def test_a_double_tap_on_the_stock_deals_one_row(phone, gap, deals):
    open_game(phone, game="spider", level=1, number=3)
    x, y = middle(phone.locator(".stock"))
    Finger(phone).taps((x - 12, y), (x + 12, y), gap=gap)
    expect(phone.locator("#moves")).to_have_text(str(deals))
    assert stored_game(phone)["turn"] == deals


def test_a_double_click_on_the_stock_deals_one_row(page):
    open_game(page, game="spider", level=1, number=3)
    page.dblclick(".stock")
    assert stored_game(page)["turn"] == 1


def test_a_double_tap_plays_one_card_and_fast_taps_on_neighbours_play_both(phone):
    open_position(phone, "2H 6S", "9H", "JS", "7S", "3H", "TH", "QS", "KH")
    table, finger = SpiderTable(phone), Finger(phone)
    finger.taps(table.card(1), table.card(1), gap=0.1)
    assert stored_game(phone)["turn"] == 1
    finger.taps(table.card(2), table.card(3), gap=0.06)
    assert stored_game(phone)["turn"] == 3


def test_a_drag_straight_after_a_tap_and_fast_taps_on_undo_count(phone):
    open_position(phone, "2H 6S", "7S", "3H", "QH")
    table, finger = SpiderTable(phone), Finger(phone)
    start, end = table.ends("1-3x2")
    foot = (start[0], start[1] + 40)
    finger.taps(foot)
    finger.drag(foot, (end[0], end[1]))
    assert stored_game(phone)["undos"] == 2
    finger.taps(*[middle(phone.locator("#undo"))] * 2, gap=0.08)
    expect(phone.locator("#moves")).to_have_text("0")


def test_the_second_tap_does_not_press_what_the_first_one_opened(phone):
    open_game(phone, game="spider", level=1, number=3)
    finger, more = Finger(phone), middle(phone.locator("#more"))
    finger.taps(more, more, gap=0.15, between=phone.locator("dialog").wait_for)
    expect(phone.get_by_role("dialog")).to_have_attribute("aria-label", "More")
    finger.taps((180, 20))
    expect(phone.locator("dialog")).to_have_count(0)


def test_the_touch_that_closes_the_menu_deals_nothing(phone):
    phone.set_viewport_size({"width": 360, "height": 800})  # so the menu ends above the stock
    open_game(phone, game="spider", level=1, number=3)
    phone.get_by_role("button", name="Menu").tap()
    expect(phone.get_by_role("link", name="Rules")).to_be_visible()
    phone.locator(".stock").tap()
    expect(phone.get_by_role("link", name="Rules")).to_be_hidden()
    expect(phone.locator("#toast")).to_be_empty()
    assert stored_game(phone)["turn"] == 0


def test_what_stops_the_coach_does_nothing_else(page):
    page.route("**/hint", lambda route: None)  # the coach goes on thinking
    open_game(page, game="spider", level=1, number=3)
    panel = page.locator("#panel")
    for stop in (".stock", "#coach", "Space", "Enter", "c", "d"):
        page.focus("#coach")
        page.keyboard.press("c")
        expect(panel.get_by_role("button", name="Stop")).to_be_visible()
        page.click(stop) if stop[0] in ".#" else page.keyboard.press(stop)
        assert stored_game(page)["turn"] == 0, stop
        assert panel.is_hidden(), stop


def test_nothing_is_played_while_the_timeline_shows_another_step(page):
    start = open_game(page, game="spider", level=1, number=3)
    page.keyboard.type("41t")
    page.get_by_role("slider").press("Home")
    page.focus("#more")
    page.keyboard.type("du")
    page.click(".stock")
    expect(page.locator("#toast")).to_contain_text("close the timeline")
    assert stored_game(page)["turn"] == 1
    assert SpiderTable(page).columns() == start["table"]["columns"]


def test_the_welcome_outlasts_the_first_move_and_never_moves_the_stock(phone):
    open_game(phone, game="spider", level=1, number=3)
    stock, panel = phone.locator(".stock"), phone.locator("#panel")
    place = stock.bounding_box()
    stock.tap()
    assert stored_game(phone)["turn"] == 1
    box = panel.bounding_box()
    assert box["y"] + box["height"] <= place["y"]
    panel.get_by_role("button", name="Close").tap()
    expect(panel).to_be_hidden()
    assert stock.bounding_box() == place


def test_playing_on_from_a_replay_twice_quickly_starts_one_game(page):
    page.route("**/*review", lambda route: None)
    game = open_game(page, game="spider", level=1, number=3)
    for turn, action in enumerate([spider_deal(1, 3)["moves"][0], "resign"]):
        call(page, "POST", f"/games/{game['id']}/actions", {"action": action, "turn": turn})
    other = call(page, "POST", "/games", {"game": "spider", "level": 1, "number": 4})
    call(page, "POST", f"/games/{other['id']}/actions", {"action": "deal", "turn": 0})
    page.goto(f"/games/{game['id']}")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.get_by_role("button", name="Play on from").evaluate("one => (one.click(), one.click())")
    page.wait_for_url("**/spider?game=*")
    assert sum(url.endswith("/forks") for url in asked) == 1
    assert call(page, "GET", f"/games/{other['id']}")["status"] == "playing"
