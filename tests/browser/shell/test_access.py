"""Every screen, for every player: axe, small screens, long words, and installing."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import accessibility_faults, chromium_path, open_game, prefer, settle
from tests.support.spider_table import open_position

_SPILLS = """() => [...document.querySelectorAll("header > *, .toolbar *, dialog *, .page > *")]
  .filter((one) => one.checkVisibility({ opacityProperty: true }))
  .filter((one) => {
    const { left, right } = one.getBoundingClientRect();
    const isCut = one.matches("button") && one.scrollWidth > one.clientWidth + 1;
    return left < -1 || right > document.documentElement.clientWidth + 1 || isCut;
  })
  .map((one) => one.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize(
    ("theme", "language", "size"),
    [("light", "en", (1280, 800)), ("dark", "es", (360, 640)), ("contrast", "it", (844, 390))],
)
def test_axe_finds_nothing_and_nothing_spills_on_any_screen(new_page, theme, language, size):
    page = new_page(locale=language, viewport={"width": size[0], "height": size[1]})
    prefer(page, theme=theme)

    def check(selector):
        expect(page.locator(selector)).to_be_visible()
        assert accessibility_faults(page) == [], selector
        assert page.evaluate(_SPILLS) == [], selector

    page.goto("/spider/rules")
    check("#opening .spider")
    open_game(page, game="spider", level=4, number=1)
    check("#panel")
    page.keyboard.press("d")
    for key, shown in [*((key, "dialog") for key in "nm,?a"), ("t", "#panel"), ("p", "#paused")]:
        page.keyboard.press(key)
        check(shown)
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)
    page.goto("/spider?lesson")
    check("#panel")
    open_position(page, "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "AS")
    page.keyboard.type("21")
    check("dialog.won")


def test_every_command_has_a_key_in_the_list(page):
    page.goto("/")
    settle(page)
    page.keyboard.press("m")
    expect(page.locator(".menu")).to_be_visible()
    labels = page.locator(".menu button, #toolbar button:not([hidden])").all_text_contents()
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    expect(page.locator(".keys")).to_be_visible()
    assert set(labels) <= set(page.locator(".keys dd").all_text_contents())
    keys = [key for key in page.locator(".keys kbd").all_text_contents() if key.isalpha()]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize(("motion", "moves"), [("full", True), ("reduced", False)])
def test_cards_fly_unless_motion_is_reduced(new_page, motion, moves):
    page = new_page(reduced_motion="no-preference")
    prefer(page, motion=motion)
    open_game(page, game="spider", level=1, number=3)
    flights = """() => {
      document.querySelector(".stock").click();
      return document.querySelector(".cards").getAnimations({ subtree: true }).length;
    }"""
    assert (page.evaluate(flights) >= 10) == moves


def test_chromium_would_install_the_site(browser, site, tmp_path):
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=chromium_path(whole=True)
    ) as context:
        page = context.new_page()
        page.goto(site.url)
        settle(page)
        devtools = context.new_cdp_session(page)
        assert devtools.send("Page.getAppManifest")["errors"] == []
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
