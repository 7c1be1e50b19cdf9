"""Every screen fits from 320 px up: in each language, in any font, and with text at 200%."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import call, open_game, settle
from tests.support.fitting import SCREENS, misfits
from tests.support.puzzles import easiest
from tests.support.spider_table import open_position

PAGES = (
    *("/spider/rules", "/roma/rules", "/roma/check", "/offline", "/no-such-page"),
    *("/stats", "/history", "/boards", "/daily", "/verify", "/account", "/account/reset"),
    *("/achievements", "/daily?day=2020-02-10", "/privacy"),
)
HINT = {"moves": ["2-1x1", "deal"], "reason": "A reason of some length. " * 4, "turn": 1}


# Spanish has the longest labels, so it alone takes the other sizes too.
@pytest.mark.parametrize(
    ("language", "screens"),
    [("en", SCREENS[:2]), ("es", SCREENS), ("it", SCREENS[:2])],
    ids=["en", "es", "it"],
)
def test_every_screen_fits(new_page, language, screens):
    page = new_page(locale=language, warns=True)
    page.route("**/hint", lambda route: route.fulfill(json=HINT))
    page.route("**/*review", lambda route: None)
    page.route("**/no-such-page", lambda route: route.fulfill(response=route.fetch(), status=200))
    found = []

    def check(screen, shown="main"):
        expect(page.locator(shown)).to_be_visible()
        found.extend(f"{screen} {fault}" for fault in misfits(page, screens))

    def check_key(key, shown):
        page.keyboard.press(key)
        check(f"key {key}", shown)
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)

    open_game(page, game="roma", level=1, number=7)
    check("roma")
    open_game(page, game="spider", level=4, number=12345678901234567890)
    page.keyboard.press("d")
    check("spider", "#panel")
    for key in "nm,?u":
        check_key(key, "dialog")
    check_key("t", "#panel [type=range]")
    page.keyboard.press("h")
    page.locator("dialog .primary").click()
    check("hint", "#panel .primary")

    won = open_position(page, "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "AS")
    page.keyboard.type("21")
    check("won", "dialog.won")
    page.keyboard.press("Escape")
    check("after a win", "#panel .primary")
    settle(page)

    for path in ("/spider?lesson", "/roma?lesson"):
        page.goto(path)
        check(path, "#panel")
    page.goto(f"/games/{won['id']}")
    check("replay", "#transport p")
    page.goto(f"/puzzles#{easiest('turn').id}")
    check("puzzle", "[data-exercise]")
    check_key("g", "#panel .primary")
    for path in PAGES:
        page.goto(path)
        check(path)
    name = f"WWWWWWWWWWWWWWWWWW{language}"
    call(page, "POST", "/accounts", {"name": name, "password": "a long enough phrase"})
    page.goto("/account")
    page.locator(".menu-button").dispatch_event("click")
    check("signed in, with the menu open")
    assert not found, "\n".join(found)


def test_the_check_finds_a_label_that_is_cut_off(page):
    page.goto("/offline")
    page.locator("main").evaluate(
        """(main) => {
          const button = main.appendChild(document.createElement("button"));
          button.textContent = "Terminar";
          Object.assign(button.style, { width: "60px", whiteSpace: "nowrap" });
        }"""
    )
    assert "(320, 568, 1.0, 16): too wide: Terminar" in misfits(page)
