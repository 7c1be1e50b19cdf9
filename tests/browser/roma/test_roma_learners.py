"""Short games, hints by steps, doing the sums, crosswords, worksheets and the deck editor."""

import re

from playwright.sync_api import expect

from solitarium import roma
from solitarium.games.roma.decks import deck_in_file
from tests.support.browser import (
    Finger,
    accessibility_faults,
    open_game,
    prefer,
    settle,
    stored_game,
    wait_for_copy,
)
from tests.support.roma_table import Keyboard, open_deal, play_and_reload


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_short_game_is_chosen_in_the_dialog_and_dealt_with_no_connection_too(page):
    page.goto("/roma?level=2&number=7&goal=5")
    expect(page.locator(".roma-counters dd").first).to_have_text("0 / 5")
    settle(page)
    page.keyboard.press("n")
    page.get_by_role("combobox", name="Goal").select_option("3")
    expect(page.get_by_role("radio", name="Daily deal")).to_be_disabled()
    page.route("**/api/**", lambda route: route.abort())
    press(page, "Deal")
    expect(page.locator(".roma-aim")).to_have_text("Build a crossword of 3 true equalities")
    Keyboard(page).type("1")
    page.unroute("**/api/**")
    game = stored_game(page)
    assert (game["goal"], game["turn"], game["ranked"]) == (3, 1, False)
    assert page.url.endswith(f"number={game['number']}&goal=3")


def test_a_hint_tells_where_then_which_cards_and_the_answer_last(page):
    deal = {"numbers": ["5", "2", "3", *"1111111111"], "operations": ["+"] * 5, "equals": 5}
    game = open_game(page, game="roma", position=deal, goal=3)
    play_and_reload(page, game, ["number 4,4", "number 0,0", "operation 0,1"])
    panel = page.locator("#panel")
    page.locator("#hint").click()
    expect(panel).to_contain_text("Look here")
    expect(page.locator(".roma-step")).to_have_class(["roma-step area"])
    page.locator("#hint").click()
    expect(panel).to_contain_text("these cards: 3, 5, =")
    expect(page.locator(".roma-pile.suggested")).to_have_count(2)
    expect(page.locator(".roma-step .roma-card")).to_have_count(0)
    press(page, "Show the answer")
    expect(panel).to_contain_text(re.compile(r"2\s\+\s3\s=\s5"))


def test_a_player_who_does_the_sums_is_told_only_when_they_ask(page):
    prefer(page, ownSums=True, hideValues=True)
    open_deal(page, numbers=["2", "{4,3}", "5"], operations=["+"])
    Keyboard(page).type("1", "2", "1", "3", "1")
    line, count = page.locator(".roma-line"), page.locator(".roma-counters dd").first
    expect(line).to_have_attribute("data-state", "unchecked")
    expect(page.locator(".roma-offer")).to_have_text(["Check"])
    expect(page.locator("#score")).to_be_hidden()
    assert accessibility_faults(page) == []
    page.locator(".roma-offer button").click()
    expect(line).to_have_text("✕")
    expect(page.locator("#announcements")).to_contain_text("its two sides are not equal")
    page.locator(".roma-card[data-cell='0,2']").click()
    page.keyboard.press("v")
    assert stored_game(page)["score"] == 1
    expect(line).to_have_attribute("data-state", "unchecked")
    expect(count).to_have_text("0 / 10")
    page.keyboard.press("r")
    expect(count).to_have_text("1 / 10")
    page.reload()
    expect(count).to_have_text("0 / 10")
    press(page, "Finish")
    expect(page.locator("#faults li")).to_have_text([re.compile("10 equalities, and have 1")])


def test_a_crossword_is_filled_by_thumb_with_no_connection(new_page):
    page = new_page(viewport={"width": 320, "height": 640}, has_touch=True, service_workers="allow")
    page.goto("/roma/rules")
    wait_for_copy(page)
    page.context.set_offline(True)
    page.goto("/roma/crosswords?level=2&size=small&number=7")
    assert [str(card) for card in roma.puzzle(2, 3, number=7).cards] == ["1", "2", "4"]
    gaps, cards, message = page.locator("button.gap"), page.locator("#tray button"), "#message"
    cards.nth(2).tap()
    gaps.nth(1).tap()
    expect(page.locator(".roma-line")).to_have_text("5 ≠ 2")
    assert accessibility_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.reload()
    expect(gaps.nth(1)).to_have_accessible_name("4 in this gap plus 1 equals 2")
    Finger(page).drag(middle(gaps.nth(1)), middle(gaps.nth(2)))
    expect(gaps.nth(1)).to_have_accessible_name("this gap plus 1 equals 2")
    for words in ("Look at this line", "needs this card: 2", "So far, so good"):
        press(page, "Hint")
        expect(page.locator(message)).to_contain_text(words)
    page.get_by_label("Let me do the sums").check()
    gaps.nth(1).press("Enter")
    cards.nth(0).press("Enter")
    expect(page.locator(".roma-line")).to_have_count(0)
    press(page, "Check")
    expect(page.locator(message)).to_contain_text("Well done")
    page.reload()
    expect(page.locator("#stars")).to_have_text("★ 1")
    press(page, "Another crossword")
    expect(page.locator("button.gap.empty")).to_have_count(3)


def test_each_pupil_has_a_page_of_their_own_and_the_key_follows(page):
    page.goto("/roma/worksheets")
    page.get_by_label("Their names").fill("Ana\n\n<b>Íker</b>\nZoe\n")
    for size, each in (("large", 2), ("medium", 4)):
        page.get_by_label("Size").select_option(size)
        press(page, "Make the worksheets")
        expect(page.locator(".worksheet figure")).to_have_count(3 * each)
        assert len(set(page.locator(".worksheet .squares").all_inner_texts())) == 3 * each
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 4
    expect(page.locator(".key h3").nth(1)).to_have_text("Sheet 2 · <b>Íker</b>")
    number = page.locator(".worksheet figcaption").first.inner_text().split()[-1]
    puzzle = roma.puzzle(1, 5, number=int(number))
    answers = page.locator(".key figure").first.locator(".gap").all_inner_texts()
    assert answers == [str(puzzle.solution[gap]).replace("-", "−") for gap in puzzle.gaps]
    expect(page.locator(".worksheet figure").first.locator(".gap")).to_have_text([""] * 6)


def test_a_teacher_makes_tests_downloads_and_plays_a_deck(phone):
    page = phone
    page.goto("/roma/decks")
    page.get_by_label("Start from").select_option(label="The 7 times table")
    numbers = page.get_by_label("Numbers").input_value()
    page.get_by_label("Numbers").fill(f"{numbers} siete")
    press(page, "Save and test")
    expect(page.locator("#error")).to_contain_text("“siete” is not a card")
    page.get_by_label("Numbers").fill(numbers)
    page.get_by_label("The deck's name").fill("<i>7</i>")
    page.get_by_label("Goal").select_option("3")
    page.get_by_role("button", name="Save and test").dblclick()
    expect(page.locator("#trial")).to_contain_text(re.compile(r"wins [1-9]\d? of 20 deals"))
    expect(page.locator("#decks a")).to_have_text(["<i>7</i>", "+ New deck"])
    assert accessibility_faults(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Download its file").click()
    assert len(deck_in_file(download.value.path().read_bytes()).numbers) == len(numbers.split())
    page.get_by_role("link", name="New deck").click()
    page.get_by_label("open a deck's file").set_input_files(download.value.path())
    expect(page.get_by_label("The deck's name")).to_have_value("<i>7</i>")
    press(page, "Play this deck")
    expect(page.locator("#title")).to_have_text("Own deck · Goal: 3 equalities")
    Keyboard(page).type("1")
    assert stored_game(page)["turn"] == 1
