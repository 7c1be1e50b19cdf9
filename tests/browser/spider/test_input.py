"""Mouse, touch and keys on Spider's table."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.browser import Finger, call, open_game, prefer, settle, stored_game
from tests.support.samples import spider_deal, spider_edge
from tests.support.spider_table import SpiderTable, open_position

LONG = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H 6S 5S 4S 3S 2S AS"


def test_a_refused_deal_says_why_and_points_at_the_column(page):
    edge = spider_edge("a deal is refused")
    open_game(page, game="spider", level=1, position=edge)
    empty = edge["columns"].index([]) + 1
    pointed = page.evaluate(
        """() => {
          document.querySelector(".stock").click();
          return [toast.textContent, document.querySelector(".flash").dataset.column];
        }"""
    )
    assert pointed == [f"Column {empty} is empty. Fill it before you deal.", str(empty)]
    assert stored_game(page)["turn"] == 0


def test_undo_pressed_fast_during_animations_leaves_every_card_in_its_place(new_page):
    page = new_page(reduced_motion="no-preference")
    table, moves = SpiderTable(page), spider_deal(1, 3)["moves"][:60]
    game = open_game(page, game="spider", level=1, number=3)
    for turn, move in enumerate(moves):
        played = call(page, "POST", f"/games/{game['id']}/actions", {"action": move, "turn": turn})
    assert played["score"]
    assert "deal" in moves
    page.reload()
    settle(page)
    page.keyboard.type("u" * 45 + "y" * 20 + "uy" * 3 + "u" * 33)

    after = stored_game(page)
    assert after["undos"] == 2
    assert table.columns() == after["table"]["columns"]
    assert page.locator(".card").count() == 104
    for column in table.read():
        assert all(upper["layer"] < lower["layer"] for upper, lower in pairwise(column["cards"]))


@pytest.mark.parametrize("astray", [(-70, 0), (70, 0), (0, 400), (0, -90)])
def test_a_drop_roughly_over_a_column_lands_there(page, table, astray):
    open_position(page, "6S", "KS", "2S", "7H", "QH")
    table.drag("1-4x1", astray)
    assert stored_game(page)["table"]["columns"][3]["cards"] == ["7H", "6S"]


def test_a_touch_drag_never_scrolls_or_zooms_the_page(phone):
    open_position(phone, "6S", "7H", "QH")
    table, finger = SpiderTable(phone), Finger(phone)
    finger.drag((200, 450), (180, 120))
    finger.drag(table.card(1), (table.card(2)[0], 520))
    assert stored_game(phone)["turn"] == 1
    view = phone.evaluate("[scrollX, scrollY, visualViewport.pageTop, visualViewport.scale]")
    assert view == [0, 0, 0, 1]


def test_no_unseen_label_reaches_out_of_its_control_to_catch_a_finger(phone):
    open_position(phone, "6S", "7H", "QH")
    for width, height in [(390, 844), (844, 390), (240, 568)]:
        phone.set_viewport_size({"width": width, "height": height})
        spilling = phone.locator(".brand span, .toolbar span").evaluate_all(
            """(labels) => labels
              .filter((label) => label.offsetHeight > label.parentElement.offsetHeight)
              .map((label) => label.textContent)"""
        )
        assert spilling == []


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (844, 390)])
def test_a_column_of_30_cards_can_be_read_and_picked(phone, size):
    phone.set_viewport_size({"width": size[0], "height": size[1]})
    open_position(phone, "4H", "3H", f"AH AH / {LONG}")
    table, finger = SpiderTable(phone), Finger(phone)
    cards = table.read()[2]["cards"][-30:]
    board = phone.locator("#board").bounding_box()
    assert cards[-1]["y"] + 20 < board["y"] + board["height"]
    indices = phone.locator(".card.covered .index").evaluate_all(
        "all => all.map((one) => one.getBoundingClientRect().bottom)"
    )
    assert all(
        bottom <= next_card["y"] + 1
        for bottom, next_card in zip(sorted(indices), cards[1:], strict=True)
    )

    finger.down(*table.card(3, 12))
    expect(phone.locator(".spreading")).to_be_attached()
    finger.up()
    spread = {
        card: phone.locator(f"#{card}").bounding_box()
        for card in phone.get_attribute(":has(> [data-column='3'])", "aria-owns").split()
    }
    for card, box in spread.items():
        found = "([x, y]) => document.elementFromPoint(x, y).closest('.card').id"
        for down in (2, 26):
            assert phone.evaluate(found, [box["x"] + 10, box["y"] + down]) == card
    three = list(spread.values())[-3]
    phone.touchscreen.tap(three["x"] + 10, three["y"] + 15)
    assert stored_game(phone)["table"]["columns"][0]["cards"] == ["4H", "3S", "2S", "AS"]


@pytest.mark.parametrize("size", [(360, 640), (844, 390), (1280, 720)])
def test_a_hint_is_not_hidden_by_its_own_words_and_points_at_the_foot(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    hint = {"moves": ["2-1x5"], "reason": "Because. " * 12, "turn": 0}
    page.route("**/hint", lambda route: route.fulfill(json=hint))
    open_position(page, "KH QH JH TH 9H 8H 7H " * 2, "6H 5H 4H 3H 2H", f"AH AH / {LONG}")
    page.click("#hint")
    arrow = page.locator(".marks .edge")
    expect(arrow).to_be_visible()
    feet = [column["cards"][-1] for column in SpiderTable(page).read()[:3]]
    assert feet[2]["y"] + 15 < page.locator("#panel").bounding_box()["y"]
    tip = arrow.evaluate("(path) => path.getPointAtLength(path.getTotalLength()).y")
    assert tip + page.locator("#board").bounding_box()["y"] > feet[0]["y"]


@pytest.mark.parametrize(
    ("others", "best"),
    [
        (["7H", "", "7S", "8S 7S"], 5),  # the longest run of its suit
        (["", "8H 7H", "7H"], 4),  # else the card that covers least
        (["KH", "", "KS"], 3),  # else an empty column
    ],
)
def test_one_tap_plays_a_card_to_its_best_place(phone, others, best):
    open_position(phone, "2H 6S", *others, "QH")
    table = SpiderTable(phone)
    phone.touchscreen.tap(*table.card(1))
    assert stored_game(phone)["table"]["columns"][best - 1]["cards"][-1] == "6S"


def test_a_double_click_plays_one_card_and_not_the_next(page, table):
    open_position(page, "2H 6S", "7S", "3H", "QH")
    page.mouse.dblclick(*table.card(1))
    assert stored_game(page)["turn"] == 1


def test_a_refused_move_says_why_and_sends_nothing(page, table):
    open_position(page, "4S / 9H 5S", "KS", "8S 7H", "9S", *["2H"] * 2, *["2S"] * 2, "3H", "JS")
    for move, reason in [
        ("1-4x1", "5 of spades needs a card one rank higher"),
        ("2-4x1", "A king moves only into an empty column"),
        ("1-4x2", "That card is covered"),
        ("1-4x3", "That card is face down"),
        ("3-4x2", "Mixed suits move in pieces"),
    ]:
        table.drag(move)
        expect(page.get_by_role("log")).to_contain_text(reason)
    game = stored_game(page)
    assert (game["turn"], game["table"]["columns"]) == (0, table.columns())


def test_a_super_move_counts_as_its_moves_and_undoes_as_one(page, table):
    start = open_position(page, "4S / 8S 7H 6S", "9H", "", "7S", "KS", "KH", "KS", "JH", "JH", "JS")
    table.drag("1-2x3")
    game = stored_game(page)
    assert game["table"]["columns"][1]["cards"] == ["9H", "8S", "7H", "6S"]
    assert (game["moves"], game["undos"], game["assisted"]) == (5, 1, False)
    page.click("#undo")
    assert stored_game(page)["table"] == start["table"]


@pytest.mark.parametrize("is_on", [True, False])
def test_blocked_cards_are_dimmed_and_targets_lit_unless_turned_off(page, table, is_on):
    prefer(page, dimBlocked=is_on, lightTargets=is_on)
    open_position(page, "2H 6S", "7H", "8S", *["KS"] * 2, *["KH"] * 2, "JH", "JS", "7S")
    colours = {
        page.locator(f"[data-card='{card}']").first.evaluate(
            "c => getComputedStyle(c).backgroundColor"
        )
        for card in ("2H", "6S")
    }
    assert len(colours) == (2 if is_on else 1)
    page.mouse.move(*table.card(1))
    page.mouse.down()
    page.mouse.move(600, 500)
    lit = page.locator(".target").evaluate_all("all => all.map((one) => one.dataset.card).sort()")
    assert lit == (["7H", "7S"] if is_on else [])


def test_a_screen_reader_finds_names_and_plays_by_activating_columns(page):
    open_position(page, "4S KH / 2H 7S 6S", "8H", "", "QH")
    first = "Column 1: 7 of spades down to 6 of spades, on 2 of hearts, on 2 face-down cards"
    expect(page.get_by_role("button", name="Column 3: empty")).to_be_attached()
    expect(page.get_by_role("img", name="2 of hearts")).to_have_count(1)
    expect(page.get_by_role("img", name="Foundation: 6 of 8 sets")).to_be_attached()
    page.keyboard.press("Shift+Digit1")
    expect(page.get_by_role("log")).to_contain_text(first)

    page.get_by_role("button", name=first).dispatch_event("click")
    expect(page.get_by_role("log")).to_contain_text("Columns that fit: 2, 3, 5")
    page.get_by_role("button", name="Column 2:").dispatch_event("click")
    assert stored_game(page)["table"]["columns"][1]["cards"] == ["8H", "7S", "6S"]


def test_arrows_and_enter_move_part_of_a_run_with_a_visible_focus(page):
    open_position(page, "7S 6S 5S", "", "QH")
    page.focus("[data-column='1']")
    for key in ("ArrowUp", "ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[data-column='2']:focus-visible")).to_have_css("outline-style", "solid")
    assert stored_game(page)["table"]["columns"][1]["cards"] == ["6S", "5S"]


def test_a_plain_win_is_offered_and_finishing_is_no_assistance(page):
    columns = ["KS QS JS TS 9S 3H 2H AH", "8S 7S 6S KH QH JH", "TH 9H 8H 7H 6H 5H 4H"]
    open_position(page, *columns, "5S 4S 3S 2S AS")
    page.get_by_role("button", name="Finish the game").click()
    expect(page.get_by_role("dialog", name="You won!")).to_be_visible()
    assert not stored_game(page)["assisted"]


def test_a_stuck_game_offers_undo_restart_and_a_new_game(page, table):
    kings, jacks = ["KS", "KH"] * 2, ["JS", "JH"] * 2
    open_position(page, "AH / AS", *kings, *jacks, "2S")
    table.click(1)
    dialog = page.get_by_role("dialog", name="No way forward")
    expect(dialog.get_by_role("button")).to_contain_text(["New game", "Restart", "Undo"])
    dialog.get_by_role("button", name="Undo").click()
    assert stored_game(page)["undos"] == 0


def test_the_lesson_is_played_to_its_end_and_touches_no_game(page, table):
    page.goto("/")
    before = stored_game(page)
    page.get_by_role("button", name="Two-minute lesson").click()
    steps = [["3-5x1"], ["4-6x3"], ["3-5x1", "6-3x1"], ["5-4x1", "deal"], ["6-3x4"]]
    for number, moves in enumerate(steps, 1):
        expect(page.locator("#panel")).to_contain_text(f"{number}/5")
        table.play_by_keys(moves, waits=False)
    page.get_by_role("button", name="Start playing").click()
    page.wait_for_url("**/spider")
    settle(page)
    assert call(page, "GET", "/games") == [before]
    expect(page.locator("#panel")).to_be_hidden()


def test_each_card_has_its_own_picture_and_none_is_blank(page):
    open_game(page, game="spider", level=4, number=3)
    page.keyboard.type("ddddd")
    expect(page.locator(".face .body[href^='data:']")).to_have_count(60)
    drawn = page.locator(".card.up").evaluate_all(
        """(all) => Promise.all(all.map(async (card) => {
          const image = new Image();
          image.src = card.querySelector(".body").getAttribute("href");
          await image.decode();
          const context = document.createElement("canvas").getContext("2d");
          context.drawImage(image, 0, 0, 100, 140);
          const inked = context.getImageData(0, 0, 100, 140).data.some(Boolean);
          return [card.dataset.card, image.src, inked];
        }))"""
    )
    assert all(inked for *_, inked in drawn)
    # Two courts of one rank and colour differ only in their indices.
    pictures = {card: source for card, source, _ in drawn if card[0] not in "JQK"}
    assert len(set(pictures.values())) == len(pictures) > 20
