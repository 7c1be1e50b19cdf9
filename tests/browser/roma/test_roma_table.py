"""What Roma's table shows, says and refuses."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import Finger, accessibility_faults, prefer, settle, stored_game
from tests.support.roma_table import (
    GAME,
    Keyboard,
    Mouse,
    Touch,
    card_at,
    cell_size,
    middle,
    middle_of,
    open_deal,
    open_position,
    pile,
)

#: 16 − 5 + 4 − 7 = 7 across, which either multivalor could put right.
FALSE_LINE = [*GAME["moves"][:15], "equals 0,7"]
UNTIDY = [*FALSE_LINE, "number 3,5", "operation 4,1", "number 5,1"]
TO_AND_FRO = ["move 0,0 2,0", "move 2,0 0,0"]


def test_a_card_shows_at_once_and_waits_for_a_connection(page):
    open_deal(page)
    page.context.set_offline(True)
    keys = Keyboard(page)
    keys.type("1", "2", "1")
    expect(page.locator(".roma-world .roma-card")).to_have_text(["16", "−", re.compile("^4")])
    keys.type("f")
    expect(page.get_by_role("dialog")).to_contain_text("“16 − 4” is unfinished")

    page.context.set_offline(False)
    expect(card_at(page, "0,2")).to_have_accessible_name(re.compile("^4, multi-value: 4, 5, 6;"))
    assert stored_game(page)["turn"] == 3


def test_the_price_of_a_move_is_shown_before_it_is_paid(page):
    open_position(page, GAME["moves"][:3])
    mouse, price = Mouse(page), page.locator(".roma-dragged .roma-tag")
    mouse.carry(middle_of(pile(page, "equals")), middle(page, (2, 2)))
    expect(price).to_have_text("Free")
    page.keyboard.press("Escape")
    page.mouse.up()

    mouse.carry(middle(page, (0, 4)), middle(page, (2, 2)))
    expect(price).to_have_text("1 move")
    expect(page.locator(".roma-prompt")).to_contain_text("1 of your 40 moves")
    page.mouse.move(*middle(page, (0, 1)))
    expect(price).to_have_text("Swap: 1 move")
    page.mouse.move(*middle_of(page.locator(".roma-finish")))
    page.mouse.up()
    assert stored_game(page)["turn"] == 3

    mouse.select((0, 4))
    page.mouse.move(*middle(page, (2, 4)))
    expect(page.locator(".roma-preview .roma-tag")).to_have_text("1 move")
    mouse.select((2, 4))
    expect(card_at(page, "2,4")).to_have_text("16")
    assert stored_game(page)["table"]["moves_left"] == 39


def test_faults_are_marked_with_their_rules_and_finish_lists_them(page):
    open_position(page, UNTIDY)
    expect(page.locator(".roma-line[data-state=false]").first).to_have_text("8 ≠ 7")
    expect(page.locator("[data-code=side_by_side]")).to_have_text("Rule 1")
    expect(page.locator("[data-code=stray_card]")).to_have_text("Rule 4")

    page.locator(".roma-finish:not(.ready)").click()
    faults = page.get_by_role("dialog").get_by_role("listitem")
    expect(faults).to_have_count(len(stored_game(page)["table"]["faults"]))
    expect(faults.first).to_have_text("Rule 6: You need at least 10 equalities, and have 0.")
    assert accessibility_faults(page) == []
    faults.filter(has_text="The card 9 is in no line").get_by_role("button").click()
    assert Keyboard(page).cursor == (3, 5)
    expect(page.get_by_role("application")).to_be_focused()


def test_the_one_value_that_fits_is_offered(page):
    open_position(page, FALSE_LINE)
    expect(page.locator(".roma-offer")).to_have_text(["6 ✓", "8 ✓"])
    page.get_by_role("button", name="Change 7 at row 0, column 6 to 8.").click()
    expect(page.locator(".roma-line[data-state=true]")).to_have_count(1)
    expect(page.locator(".roma-offer")).to_have_count(0)
    assert stored_game(page)["moves"] == 2


def test_a_value_can_be_chosen_before_the_card_is_laid(page):
    open_deal(page, numbers=["{4,5,6}"])
    mouse = Mouse(page)
    pile(page, "number").click()
    mouse.choice("6").click()
    mouse.lay("number", (1, 1))
    game = stored_game(page)
    assert (game["turn"], game["table"]["cards"][0]["value"]) == (1, "6")


def test_what_cannot_be_done_is_explained_and_changes_nothing(page):
    open_deal(page, numbers=["1", "2"], operations=[])
    mouse, keys, toast = Mouse(page), Keyboard(page), page.locator("#toast")
    mouse.play("number 0,0", "number 0,0")
    expect(toast).to_contain_text("Rule 3: That cell is taken")
    mouse.drag(middle(page, (0, 0)), middle_of(pile(page, "number")))
    expect(toast).to_contain_text("Rule 2")
    keys.type("2")
    expect(toast).to_have_text("Operations: no cards left")
    keys.type("Delete")
    expect(toast).to_contain_text("Rule 2")
    keys.type("v")
    expect(toast).to_have_text("There is no multi-value card here.")
    keys.type(*["ArrowUp"] * 31)
    expect(toast).to_have_text("The table ends here.")
    expect(page.locator(".roma-cursor")).to_be_in_viewport()
    assert stored_game(page)["turn"] == 1


def test_after_the_fortieth_move_only_what_is_free_is_left_and_then_the_game_is_over(page):
    lines = ["number 0,0", "operation 0,1", "number 0,2", "number 0,4"]
    open_position(page, [*lines, *TO_AND_FRO * 20], numbers=["3", "2", "1", "9"])
    expect(page.locator(".roma-prompt")).to_contain_text("You can still lay equals signs")
    mouse, toast = Mouse(page), page.locator("#toast")
    mouse.carry(middle(page, (0, 0)), middle(page, (1, 1)))
    expect(toast).to_contain_text("Rule 5")
    expect(page.locator(".roma-dragged, .lifted")).to_have_count(0)
    page.mouse.up()
    mouse.play("number 2,2")
    expect(page.locator(".roma-counters dd").last).to_have_text("0")
    assert stored_game(page)["turn"] == 44

    mouse.play("equals 0,3")
    ending = page.get_by_role("dialog", name="the game is over")
    expect(ending).to_contain_text("You have 1 point. The table does not win.")
    expect(ending.get_by_role("button", name="Undo")).to_be_visible()
    ending.get_by_role("button", name="Give up").click()
    expect(page.get_by_role("dialog", name="Game over")).to_be_visible()


def test_a_winning_table_with_no_move_left_offers_finish(page):
    there_and_back = ["move 0,0 -2,0", "move -2,0 0,0"]
    moves = [*GAME["moves"][:-1], *there_and_back * 17, "move 0,0 -2,0", "move -2,0 -3,0"]
    open_position(page, [*moves, "move -3,0 0,0"])
    ending = page.get_by_role("dialog", name="the game is over")
    expect(ending).to_contain_text("You have 11 points. The table wins.")
    ending.get_by_role("button", name="Finish").click()
    expect(page.get_by_role("dialog", name="You won!")).to_be_visible()


def test_a_line_that_is_true_backwards_cites_rule_7(page):
    laid = ["number 0,0", "equals 0,1", "number 0,2", "operation 0,3"]
    open_position(page, laid, numbers=["2", "3", "5"])
    Mouse(page).play("number 0,4")
    expect(page.locator(".roma-line")).to_have_text("Rule 7")
    expect(page.locator(".roma-prompt")).to_contain_text("true only backwards. By rule 7")


def test_a_double_tap_does_one_thing(phone):
    open_position(phone, GAME["moves"][:-1])
    finger = Finger(phone)
    for point, held in ((middle(phone, (0, 0)), 1), (middle_of(phone.locator(".roma-finish")), 0)):
        finger.taps(point, point, gap=0.15)
        expect(phone.locator(".lifted")).to_have_count(held)
    expect(phone.get_by_role("dialog", name="You won!")).to_be_visible()


def test_the_cursor_runs_along_the_line_and_back_with_undo(page):
    open_deal(page)
    keys = Keyboard(page)
    keys.type("1", "2", "1")
    assert keys.cursor == (0, 3)
    keys.play("operation 1,0")
    assert keys.cursor == (2, 0)
    keys.play("operation 0,-1")
    assert keys.cursor == (0, -2)
    settle(page)
    keys.type("u")
    expect(card_at(page, "0,-1")).to_have_count(0)
    assert keys.cursor == (0, -1)
    keys.type("Shift+ArrowRight", "Shift+ArrowRight")
    assert keys.cursor == (0, 2)


def test_cells_lines_piles_and_moves_are_spoken(page):
    open_position(page, FALSE_LINE)
    keys, spoken = Keyboard(page), page.locator("#announcements > :last-child")
    keys.type("ArrowRight")
    expect(spoken).to_have_text("minus; row 0, column 1")
    keys.type("l")
    expect(spoken).to_have_text(
        "“16 minus 5 plus 4 minus 7 equals 7” is false: one side is 8, the other 7."
    )
    keys.type("b")
    expect(spoken).to_contain_text("Numbers: 9; 40 cards. Operations: plus; 19 cards.")
    keys.type("ArrowRight", "v")
    expect(spoken).to_contain_text("minus 6 plus 4 minus 7 equals 7” is true. 1 equality.")
    keys.type("w")
    expect(spoken).to_contain_text("Rule 4")


def test_a_screen_reader_can_play_by_clicks_alone(phone):
    open_deal(phone)
    for name in ("Numbers: 16", "Empty cell; row 0, column 0", "Equals:", "row 1, column 0"):
        phone.get_by_role("button", name=name).dispatch_event("click")
    cards = stored_game(phone)["table"]["cards"]
    assert [(card["cell"], card["value"]) for card in cards] == [([0, 0], "16"), ([1, 0], "=")]


def test_a_hint_is_drawn_on_the_table_with_its_reason_and_can_be_followed(page):
    prefer(page, hintSteps=False)
    open_position(page, GAME["moves"][:19])
    with page.expect_response("**/hint") as answer:
        page.locator("#hint").click()
    hint = answer.value.json()
    expect(page.locator("#panel")).to_contain_text(hint["reason"])
    expect(page.locator(".roma-step.next").last).to_be_in_viewport()
    Mouse(page).play(hint["moves"][0].partition(" as ")[0])
    assert stored_game(page)["turn"] == 20


def test_the_table_pans_and_zooms_by_mouse_and_keys(page):
    open_position(page, FALSE_LINE)
    size, (x, y) = cell_size(page), middle(page, (3, 4))
    Mouse(page).drag((x, y), (x + 150, y - 40))
    assert middle(page, (3, 4)) == pytest.approx([x + 150, y - 40], abs=1)
    page.locator(".roma-window").dispatch_event("wheel", {"deltaY": 200})
    smaller = cell_size(page)
    page.keyboard.press("+")
    assert smaller < min(size, cell_size(page))
    page.keyboard.press("0")
    assert middle(page, (3, 4)) == pytest.approx([x, y], abs=1)
    assert stored_game(page)["turn"] == len(FALSE_LINE)


def test_two_fingers_zoom_and_move_no_card(phone):
    open_position(phone, FALSE_LINE)
    size, (x, y) = cell_size(phone), middle(phone, (0, 4))
    devtools = phone.context.new_cdp_session(phone)
    for kind, gap in (("touchStart", 30), ("touchMove", 50), ("touchMove", 90), ("touchEnd", 0)):
        points = [{"x": x + side * gap, "y": y} for side in (-1, 1) if gap]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert cell_size(phone) > 2 * size
    assert phone.evaluate("visualViewport.scale") == 1
    assert stored_game(phone)["turn"] == len(FALSE_LINE)


def test_a_card_held_at_the_edge_slides_the_table_along(phone):
    open_deal(phone)
    finger, start = Finger(phone), middle(phone, (0, 0))
    finger.down(*middle_of(pile(phone, "number")))
    finger.move(200, 300)
    finger.move(355, 300)
    expect(phone.locator('.roma-open[data-cell="0,0"]')).not_to_be_in_viewport()
    finger.up()
    assert middle(phone, (0, 0))[0] < start[0]
    assert stored_game(phone)["table"]["cards"][0]["cell"][1] > 7


@pytest.mark.parametrize(
    ("theme", "language", "width", "height"),
    [("light", "es", 360, 640), ("dark", "it", 844, 390), ("contrast", "en", 1920, 1080)],
)
def test_the_table_fits_the_screen_and_axe_finds_nothing(new_page, theme, language, width, height):
    page = new_page(viewport={"width": width, "height": height}, locale=language, has_touch=True)
    prefer(page, theme=theme)
    open_position(page, UNTIDY)
    assert accessibility_faults(page) == []
    Touch(page).select((0, 2))
    parts = ".roma-pile, .roma-finish, .roma-counters, .roma-choices button, .roma-world .roma-tag"
    for part in page.locator(parts).all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert accessibility_faults(page) == []


def test_the_first_page_is_small(page):
    page.goto("/roma")
    settle(page)
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 20_000 < sum(sizes) < 200_000
