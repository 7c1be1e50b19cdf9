"""Whole games of Roma, by each kind of input."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import call, settle, stored_game
from tests.support.roma_table import GAME, Keyboard, Mouse, Touch, card_at, open_deal, pile


@pytest.mark.parametrize(
    ("device", "hands"), [("page", Mouse), ("page", Keyboard), ("phone", Touch)]
)
def test_the_sample_game_is_played_to_its_eleven_points(request, device, hands):
    page = request.getfixturevalue(device)
    open_deal(page)
    player = hands(page)
    *moves, finish = GAME["moves"]
    for move in moves:
        player.play(move)
        settle(page)
    expect(page.locator(".roma-finish.ready")).to_be_visible()
    expect(page.locator(".roma-counters dd")).to_have_text(["11 / 10", "37"])
    expect(page.locator(".roma-line[data-state=true]")).to_have_text(["✓"] * 11)
    for card in page.locator(".roma-world .roma-card").all()[::10]:
        expect(card).to_be_in_viewport(ratio=1)

    player.play(finish)
    expect(page.get_by_role("dialog", name="You won!")).to_be_visible()
    game = stored_game(page)
    assert (game["status"], game["score"], game["moves"]) == ("won", 11, 3)
    assert not game["assisted"]


def test_a_resigned_game_is_lost_and_keeps_its_points(page):
    open_deal(page, numbers=["2", "3", "5"], operations=["+"])
    Keyboard(page).type("1", "2", "1", "3", "1", "g")
    page.get_by_role("dialog").get_by_role("button", name="Give up").click()
    expect(page.get_by_role("dialog", name="Game over")).to_be_visible()
    game = stored_game(page)
    assert (game["status"], game["score"]) == ("lost", 1)


def test_the_guided_game_is_offered_and_touches_no_game(phone):
    page, player = phone, Touch(phone)
    page.goto("/roma")
    offer = page.locator("#panel").get_by_role("button", name="Two-minute lesson")
    expect(offer).to_be_visible()
    player.play("equals 1,1")  # the offer is not in the way
    settle(page)
    page.reload()
    before = stored_game(page)
    assert before["turn"] == 1
    statistics = call(page, "GET", "/me/stats")

    page.goto("/roma/rules")
    page.get_by_role("link", name="Play the guided game").tap()
    expect(page.locator("#panel")).to_contain_text("1/")
    player.play("number 2,2")
    expect(page.locator("#toast")).to_contain_text("Lay 16 in the bright frame.")
    expect(page.locator("#announcements")).to_contain_text("Lay 16 at row 0, column 4.")
    expect(card_at(page, "2,2")).to_have_count(0)
    for step in page.request.get("/roma/guide.json").json()["steps"]:
        expect(page.locator("#panel")).to_contain_text(step["text"])
        # A swap is the same from either end.
        player.play(*(move.replace("swap 0,4 0,0", "swap 0,0 0,4") for move in step["moves"]))
    expect(page.locator(".roma-counters dd")).to_have_text(["2 / 10", "37"])
    expect(page.locator(".roma-line[data-state=true]")).to_have_count(2)

    page.get_by_role("button", name="Start playing").tap()
    after = stored_game(page)
    assert (after["id"], after["turn"], after["status"]) == (before["id"], 1, "playing")
    assert call(page, "GET", "/me/stats") == statistics
    expect(offer).to_have_count(0)


def test_the_guided_game_offers_only_what_it_takes(page):
    page.goto("/roma?lesson")
    mouse, panel, toast = Mouse(page), page.locator("#panel"), page.locator("#toast")
    skip = panel.get_by_role("button", name="Skip")
    expect(panel).to_contain_text("1/")
    mouse.play("number 0,4")
    expect(page.locator(".roma-tag:visible")).to_have_count(0)
    skip.press("Enter")
    for value in "65":
        pile(page, "number").click()
        mouse.choice(value).click()
        mouse.lay("number", (0, 2))
        expect(toast).to_contain_text("stands for 5" if value == "6" else "Well done")
    expect(card_at(page, "0,2")).to_have_accessible_name(re.compile("^5,"))
    for step in range(3, 7):
        expect(panel).to_contain_text(f"{step}/")
        skip.press("Enter")
    expect(page.locator(".roma-offer")).to_have_text(["8 ✓"])
    skip.press("Enter")
    skip.press("Enter")
    expect(page.locator(".roma-prompt")).not_to_contain_text("Drag")
    mouse.play("number 2,2")
    expect(toast).to_contain_text("The lesson is over")


def test_a_guided_game_that_does_not_load_says_so_and_can_be_tried_again(page):
    page.route("**/guide.json*", lambda route: route.abort(), times=1)
    page.goto("/roma?lesson")
    expect(page.locator("#panel")).to_contain_text("The lesson could not be loaded")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#panel")).to_contain_text("1/")
