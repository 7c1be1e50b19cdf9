"""A game from the deal to the win, with each kind of input alone."""

import os
import shutil

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.support.browser import settle, stored_game
from tests.support.samples import spider_deal
from tests.support.spider_table import SpiderTable


def check_won(page, moves):
    dialog = page.get_by_role("dialog", name="You won!")
    expect(dialog).to_contain_text("10,400")
    expect(dialog).to_contain_text("With no help")
    game = stored_game(page)
    assert (game["status"], game["score"], game["moves"]) == ("won", 10_400, len(moves))


def test_a_game_is_won_by_dragging_and_clicking(page, table):
    moves = spider_deal(2, 3)["moves"]
    page.goto("/spider?level=2&number=3")
    settle(page)
    table.play_by_mouse(moves[:-1])
    source, _, count = moves[-1].replace("x", "-").split("-")
    table.click(source, count)
    check_won(page, moves)

    won = stored_game(page)
    page.get_by_role("button", name="Play again").click()
    expect(page.locator("#score")).to_have_text("0")
    assert stored_game(page)["id"] != won["id"]
    assert table.columns() == stored_game(page)["table"]["columns"]


def test_a_game_is_won_by_touch_alone(phone):
    moves = spider_deal(1, 3)["moves"]
    phone.goto("/spider?level=1&number=3")
    settle(phone)
    SpiderTable(phone).play_by_touch(moves)
    check_won(phone, moves)


def test_a_game_is_won_by_keyboard_alone_and_every_step_is_spoken(page, table):
    moves = spider_deal(1, 3)["moves"]
    page.goto("/spider?level=1&number=3")
    settle(page)
    page.evaluate(
        """() => {
          window.spoken = [];
          const note = (changes) => changes.forEach((change) =>
            change.addedNodes.forEach((node) => spoken.push(node.textContent)));
          new MutationObserver(note).observe(announcements, { childList: true });
        }"""
    )
    table.play_by_keys(moves)
    check_won(page, moves)

    spoken = " ".join(page.evaluate("spoken"))
    assert spoken.count("From column") == len(moves) - 5
    assert spoken.count("Deal a card to each column.") == 5
    assert spoken.count("A set of spades is finished.") == 8
    assert spoken.count(" shows ") == 44 + 50  # every card that was hidden, or in the stock


def test_firefox_deals_drags_and_undoes(site):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    if not (firefox and driver) and os.environ.get("CI") != "true":
        pytest.skip("needs Firefox and geckodriver on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = firefox
    options.add_argument("--headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:

        def find(selector):
            return WebDriverWait(browser, 60).until(
                lambda _: browser.find_element(By.CSS_SELECTOR, selector)
            )

        def foot(column):
            group = find(f"[role=group]:has(> [data-column='{column}'])")
            return find(f"#{group.get_attribute('aria-owns').split()[-1]}")

        browser.get(f"{site.url}/spider?level=1&number=3")
        find("#board[data-state=saved]")
        moved = foot(4)
        assert browser.execute_script("return arguments[0].firstChild.getBBox().height", moved) > 60
        webdriver.ActionChains(browser).drag_and_drop(moved, foot(1)).perform()
        assert foot(1) == moved
        find(".stock").click()
        find("#board[data-state=saved] .stock[data-deals='4']")
        webdriver.ActionChains(browser).send_keys("u").perform()
        find("dialog .primary").click()  # the first undo asks, as it costs the clean game
        find("#board .stock[data-deals='5']")
        webdriver.ActionChains(browser).send_keys("u").perform()
        find("#board[data-state=saved] .stock[data-deals='5']")
        assert foot(4) == moved
