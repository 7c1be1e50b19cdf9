"""Roma's table has its room on any screen, and hints are in view."""

from functools import reduce

import pytest
from playwright.sync_api import expect

from benchmarks.roma import COLUMNS, ROWS, size
from solitarium import roma
from tests.support.browser import call, open_game
from tests.support.roma_table import (
    GAME,
    Touch,
    cell_size,
    open_position,
    play_and_reload,
)

TABLET = {"viewport": {"width": 1024, "height": 700}, "has_touch": True}

# The parts that a frame cuts off.
_CUT_OFF = """([parts, frame]) => {
    const room = document.querySelector(frame).getBoundingClientRect();
    return [...document.querySelectorAll(parts)].filter((part) => {
        const {left, top, right, bottom} = part.getBoundingClientRect();
        const beyond = [room.left - left, room.top - top, right - room.right, bottom - room.bottom];
        return part.offsetWidth && Math.max(...beyond) > 1;
    }).map((part) => part.outerHTML);
}"""


def cut_off(page, parts, frame):
    # The board takes a frame to notice its size, and one more to rearrange.
    page.evaluate(
        "async () => { for (const _ of [1, 2, 3, 4]) await new Promise(requestAnimationFrame) }"
    )
    return page.evaluate(_CUT_OFF, [parts, frame])


def test_a_won_table_of_the_largest_compact_size_has_cells_of_36_px_on_a_tablet(new_page):
    page = new_page(**TABLET)
    for number in range(1, 200):
        deal = roma.deal(1, number)
        moves = roma.solve(deal).moves
        if size(reduce(roma.Table.play, moves, deal)) == (ROWS, COLUMNS):
            break
    else:
        pytest.fail("No table is that large.")
    play_and_reload(page, open_game(page, game="roma", level=1, number=number), moves[:-1])
    Touch(page).finish()
    page.get_by_role("dialog", name="You won!").get_by_role("button", name="Close").click()
    expect(page.locator("#panel")).to_be_visible()
    assert cut_off(page, ".roma-world :is(.roma-card, .roma-tag)", ".roma-window") == []
    assert cell_size(page) >= 36
    window = page.locator(".roma-window").bounding_box()
    for part in (".roma-piles", "#panel"):
        assert page.locator(part).bounding_box()["x"] >= window["x"] + window["width"]


@pytest.mark.parametrize("language", ["en", "es", "it"])
def test_the_controls_fit_any_screen_in_any_font_and_size_of_text(new_page, language):
    page = new_page(locale=language, has_touch=True)
    open_position(page, GAME["moves"][:15])
    Touch(page).select((0, 2))
    parts = ".roma-pile, .roma-finish, .roma-counters, .roma-choices button, .roma-zoom button"
    for width, height, text in (
        (320, 568, 100),
        (320, 640, 200),
        (568, 320, 100),
        (768, 1024, 200),
        (1024, 700, 100),
        (1024, 700, 200),
    ):
        # Spacing makes a wide font and a narrow one of whichever the machine has.
        for spacing in ("0.08em", "-0.05em"):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(
                """([size, spacing]) => {
                    document.documentElement.style.fontSize = `${size}%`;
                    for (const part of document.querySelectorAll(".roma-bar *"))
                        part.style.letterSpacing = spacing;
                }""",
                [text, spacing],
            )
            assert cut_off(page, parts, ".roma") == [], (width, height, text, spacing)
            assert page.locator(".roma-window").bounding_box()["height"] >= 120


def test_a_hint_is_wholly_in_view_on_a_phone_and_no_tag_hides_a_card(phone):
    game = open_game(phone, game="roma", level=1, number=1)
    table = reduce(
        roma.Table.play, moves := ["number 0,0", "number 0,24", "operation 9,-8"], roma.deal(1, 1)
    )
    while not (hint := roma.hint(table.view)).moves[0].cost:
        table = reduce(roma.Table.play, hint.moves, table)
        moves += hint.moves
    call(phone, "POST", f"/games/{game['id']}/hint")  # an assisted game gives no warning
    play_and_reload(phone, game, moves)
    phone.get_by_role("button", name="Zoom in").tap()
    phone.locator("#hint").tap()
    for step in ("Which cards?", "Show the answer"):
        expect(phone.get_by_role("button", name=step)).to_be_visible()
        assert cut_off(phone, ".roma-step", ".roma-window") == []
        phone.get_by_role("button", name=step).tap()
    expect(phone.locator(".roma-arrow")).to_have_count(1)
    assert cut_off(phone, ".roma-step", ".roma-window") == []
    expect(phone.locator(":is(.roma-step, .roma-fault) .roma-tag:visible")).to_have_count(0)
