"""The menu, the calendar, and what a game's result offers."""

import re

from playwright.sync_api import expect

from tests.support.browser import (
    accessibility_faults,
    call,
    open_game,
    pause_between_taps,
    settle,
    stored_game,
)
from tests.support.records import WINNING

FIRST = WINNING["roma"][0]
NO_SHARING = "delete Navigator.prototype.share; delete Navigator.prototype.clipboard"


def test_the_menus_groups_open_one_at_a_time_and_by_keys(page):
    page.goto("/achievements")
    history, boards = (page.get_by_role("link", name=name) for name in ("History", "Leaderboards"))
    expect(history).to_be_hidden()
    page.get_by_role("button", name="Together").click()
    expect(boards).to_be_visible()
    page.get_by_role("button", name="You").click()
    expect(boards).to_be_hidden()
    assert accessibility_faults(page) == []
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Statistics")).to_be_focused()
    page.keyboard.press("Escape")
    expect(history).to_be_hidden()


def test_a_past_day_is_played_from_the_calendar(phone):
    phone.goto("/daily?game=spider&level=1&day=2020-02-10")
    assert accessibility_faults(phone) == []
    phone.get_by_role("link", name="February 29: Missed").tap()
    phone.get_by_role("link", name="Play this deal").tap()
    settle(phone)
    (game,) = call(phone, "GET", "/games")
    assert (game["kind"], game["day"], game["level"]) == ("chosen", "2020-02-29", 1)
    expect(phone.locator("#title")).to_have_text("Easy: one suit · Deal of Feb 29, 2020")

    phone.tap(".stock")
    settle(phone)
    for day in ("2999-01-01", "2020-02-31", "20200210"):  # none asks for that game, or ends it
        phone.goto(f"/spider?level=1&day={day}")
        expect(phone.get_by_role("log")).to_contain_text("is not a past day")
        assert stored_game(phone)["id"] == game["id"]

    phone.keyboard.press("g")
    phone.get_by_role("dialog").get_by_role("button", name="Give up").tap()
    phone.get_by_role("link", name="Calendar").tap()
    expect(phone.locator("#deal h2")).to_have_text("Feb. 29, 2020")


def test_a_result_is_shared_with_no_share_sheet_clipboard_or_connection(phone):
    phone.context.add_init_script(NO_SHARING)
    phone.context.add_init_script(
        "addEventListener('copy', ({target}) => { window.copied = target.value })"
    )
    game = open_game(phone, game="roma", level=1, number=7)
    call(phone, "POST", f"/games/{game['id']}/actions", {"turn": 0, "actions": [FIRST, "resign"]})
    phone.goto(f"/roma?game={game['id']}")
    share, coach = (phone.get_by_role("button", name=name) for name in ("Share", "coach do?"))
    expect(share).to_be_visible()

    phone.context.set_offline(True)
    share.tap()
    expect(phone.locator(".news")).to_contain_text("Copied.")
    heading, figures, link = phone.evaluate("copied").splitlines()
    assert heading.startswith("Roma · solitarium")
    assert re.fullmatch(r"Not won · 0 points · [\d:]+ · 0 moves · With no help", figures)
    assert link.endswith("/roma?level=1&number=7")
    expect(phone.get_by_role("button", name="Play again")).to_be_in_viewport(ratio=1)
    coach.tap()
    expect(phone.locator(".news")).to_contain_text("cannot be reached")

    phone.context.set_offline(False)
    pause_between_taps(phone)
    coach.tap()
    expect(phone.locator(".news")).to_contain_text("the coach won in")
    assert accessibility_faults(phone) == []
