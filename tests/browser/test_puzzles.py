"""Puzzles and a player's own mistakes, by touch and by keys."""

from playwright.sync_api import expect

from tests.support.browser import Finger, accessibility_faults, call, wait_for_copy
from tests.support.network import Network, in_database
from tests.support.puzzles import answer, careless_game, easiest
from tests.support.spider_table import SpiderTable


def open_puzzle(page, puzzle):
    page.goto(f"/puzzles#{puzzle.id}")
    expect(page.locator("#about")).to_contain_text(f"Rated {puzzle.rating}")
    return SpiderTable(page)


def wait_until_judged(page):
    page.wait_for_function(
        "() => !Object.keys(localStorage).some((key) => key.startsWith('solitarium.puzzle.'))"
    )
    return call(page, "GET", "/me/puzzles")


def test_a_puzzle_is_solved_by_touch_across_a_reload_and_the_next_is_given_up(phone):
    puzzle = easiest("turn")
    table, finger = open_puzzle(phone, puzzle), Finger(phone)
    for count, move in enumerate(puzzle.moves, 1):
        finger.drag(*table.ends(move))
        if count == 1:
            phone.reload()
        expect(phone.locator("#moves")).to_have_text(str(count))
    expect(phone.locator("#panel")).to_contain_text("There is no shorter way")
    assert accessibility_faults(phone) == []
    won = wait_until_judged(phone)
    assert (won["solved"], won["tried"]) == (1, [puzzle.id])
    expect(phone.locator("#rating")).to_have_text(str(won["rating"]))

    phone.get_by_role("button", name="Next puzzle").tap()
    expect(phone.locator("#moves")).to_have_text("0")
    phone.get_by_role("button", name="Answer").tap()
    while (step := phone.get_by_role("button", name="Play this move")).count():
        step.tap()
    expect(phone.get_by_role("button", name="Next puzzle")).to_be_visible()
    lost = wait_until_judged(phone)
    assert (lost["solved"], len(lost["tried"])) == (1, 2)
    assert lost["rating"] < won["rating"]


def test_puzzles_solved_by_keys_with_no_connection_reach_the_server_once(new_page, site):
    page, first, second = new_page(service_workers="allow"), easiest("set"), easiest("win", 4)
    network = Network(page.context)
    page.goto("/spider/rules")
    wait_for_copy(page)
    page.context.set_offline(True)
    open_puzzle(page, first).play_by_keys(answer(first), waits=False)
    expect(page.get_by_role("button", name="Next puzzle")).to_be_focused()
    table = open_puzzle(page, second)
    page.keyboard.press("?")
    expect(page.locator("dialog .keys")).to_contain_text("Answer")
    page.keyboard.press("Escape")
    page.keyboard.press("h")
    expect(page.locator("#announcements")).to_contain_text(f"column {second.moves[0].source}.")
    table.play_by_keys(answer(second), waits=False)
    expect(page.locator("#panel")).to_contain_text("it counts as half")
    rating = int(page.inner_text("#rating"))

    page.context.set_offline(False)
    network.set("down")
    page.goto("/spider/rules")
    network.set("up")
    call(page, "GET", "/me")
    network.set("deaf")
    page.evaluate("import('/static/puzzles/results.js').then((results) => results.sendResults())")
    network.restore()
    assert wait_until_judged(page) == {
        "rating": rating,
        "solved": 2,
        "tried": [first.id, second.id],
    }
    rows = in_database(site, "SELECT helped FROM puzzles_result WHERE puzzle = ?", second.id)
    assert rows == [(1,)]


def test_a_finished_game_gives_an_accuracy_and_a_mistake_to_mend(page):
    page.goto("/puzzles?mistakes")
    expect(page.locator("#panel")).to_contain_text("There is nothing to practise")
    game = call(page, "POST", "/games", {"game": "spider", "level": 2, "number": 3})
    actions = [*careless_game(2, 3, 16), "resign"]
    call(page, "POST", f"/games/{game['id']}/actions", {"turn": 0, "actions": actions})
    page.goto("/stats")
    expect(page.locator("#accuracy circle")).to_have_count(1)
    assert accessibility_faults(page) == []
    before = call(page, "GET", "/me/mistakes")
    page.locator("#accuracy").get_by_role("link", name="Practise my mistakes").click()
    expect(page.locator("#about")).to_contain_text("You played")
    SpiderTable(page).play_by_keys(before["mistakes"][0]["moves"], waits=False)
    expect(page.locator("#panel")).to_contain_text("That is the coach's line")
    assert call(page, "GET", "/me/mistakes")["left"] == before["left"] - 1
