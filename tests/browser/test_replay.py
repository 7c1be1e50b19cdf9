import itertools
import math
import re
import uuid

import pytest
from playwright.sync_api import expect

from solitarium import spider
from solitarium.games.spider.rules import cards_in_sight
from tests.support import long_games
from tests.support.browser import accessibility_faults, call, stored_game
from tests.support.samples import THROWN_AWAY, records, spider_deal
from tests.support.spider_table import SpiderTable


def open_replay(page, actions, **asked):
    page.goto("/spider/rules")
    route = "/games/" + call(page, "POST", "/games", asked)["id"]
    for turn, action in enumerate(actions):
        call(page, "POST", f"{route}/actions", {"action": action, "turn": turn})
    page.goto(route)


@pytest.fixture
def lost(page):
    actions = [*THROWN_AWAY["moves"], "resign"]
    open_replay(page, actions, game="spider", level=2, position=THROWN_AWAY)
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_the_review_names_the_losing_move_and_the_game_can_be_taken_up_before_it(lost):
    review = lost.locator("#review")
    expect(review).to_contain_text("could be won up to step 1, and not after move 2")
    expect(review).to_contain_text("The solver saw the hidden cards")
    expect(lost.locator("#transport p")).to_contain_text("Step 1 of 3")
    expect(lost.locator("#graph svg")).to_be_in_viewport(ratio=1)
    assert accessibility_faults(lost) == []

    press(lost, "Watch a winning line")
    expect(lost.locator("#transport p")).to_contain_text("The solver's line")
    press(lost, "Play on from here")
    lost.wait_for_url(re.compile(r"/spider"))
    game = stored_game(lost)
    assert (game["assisted"], game["table"]["columns"][6]["cards"]) == (True, ["3S", "2H"])


def test_a_finished_game_opens_on_the_analysis_board_with_its_real_cards(phone, page):
    open_replay(phone, ["deal", "deal", "resign"], game="spider", level=4, number=8)
    expect(phone.locator("#graph svg")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#review button").first).to_be_attached()
    stats = call(phone, "GET", "/me/stats")
    phone.locator("#moves button").first.tap()
    start = spider.deal(4, 8)
    move = str(start.legal_moves[0])
    phone.keyboard.type(f"{start.legal_moves[0].source % 10}{start.legal_moves[0].target % 10}")
    assert SpiderTable(phone).columns() == cards_in_sight(start.play(move).view)["columns"]
    expect(phone.locator("#moves div button")).to_have_count(1)
    press(phone, "Link")
    link = phone.locator("dialog input").first
    assert set(
        re.findall("[a-z]", re.search("columns=([^&]*)&deals=5$", link.input_value())[1])
    ) == {"x"}
    phone.get_by_label("With the hidden cards").check()
    expect(link).to_have_value(re.compile(f"stock={str(start.stock[0]).lower()}"))
    press(phone, "Close")
    press(phone, "Back to the game")
    press(phone, "Next move")
    expect(phone.locator("#verdict")).to_contain_text("New row")
    assert call(phone, "GET", "/me/stats") == stats

    # Anyone else knows only the cards that showed in the game.
    route = re.search("/games/[^#]*", phone.url)[0]
    page.goto(call(phone, "POST", f"{route}/share")["path"] + f"#moves=*0_{move}")
    expect(page.locator("#what-came")).to_contain_text("What turned up")


def test_not_sure_is_not_shown_as_a_mistake(page):
    unsure = {"last_winnable": 1, "first_impossible": 3, "moves": [], "tables": []}
    page.route("**/review", lambda route: route.fulfill(json=unsure))
    actions = [*THROWN_AWAY["moves"], "resign"]
    open_replay(page, actions, game="spider", level=2, position=THROWN_AWAY)
    expect(page.locator("#review")).to_contain_text(
        "not sure after move 2, which may have been fine"
    )


def test_the_coachs_line_can_be_watched_and_its_badges_told_apart(page):
    moves = spider_deal(2, 3)["moves"][:40]
    mistakes = [{"step": n, "cost": 0.3, "moves": [moves[n]], "reason": "."} for n in range(3)]
    review = {"estimates": [0.9] * 41, "luck": [0.03] * 40, "choice": [-0.03] * 40}
    review |= {"calibrated": True, "mistakes": mistakes}
    page.route("**/coach-review", lambda route: route.fulfill(json=review))
    open_replay(page, [*moves, "resign"], game="spider", level=2, number=3)
    expect(page.locator("#coach-review li").first).to_contain_text("Move 1 · from 90% to 60%")
    expect(page.locator(".estimates circle")).to_have_count(3)
    badges = page.locator(".estimates circle").evaluate_all(
        "all => all.map(({cx, cy}) => [cx.baseVal.value, cy.baseVal.value])"
    )
    assert all(math.dist(*pair) >= 14 for pair in itertools.combinations(badges, 2))
    page.get_by_role("button", name="Watch the coach's line").last.click()
    expect(page.locator("#transport p")).to_contain_text("The coach's line: move 1 of 1.")


def test_a_stranger_steps_through_a_shared_game_of_roma(page, phone):
    (sample,) = records("roma/game.jsonl")
    open_replay(page, sample["moves"], game="roma", level=1, position=sample)
    press(page, "Share by link")
    phone.goto(page.get_by_label("Anyone with this link").input_value())
    expect(phone.locator("#notes")).to_contain_text("Won · 11 points · 3 moves")
    press(phone, "Next move")
    phone.keyboard.press("ArrowRight")
    expect(phone.locator("#transport p")).to_contain_text("Step 2 of 56")
    assert accessibility_faults(phone) == []

    press(page, "Stop sharing")
    expect(page.get_by_role("button", name="Share by link")).to_be_visible()
    phone.reload()
    expect(phone.get_by_role("alert")).to_have_text("This link leads to no replay.")


def test_playing_on_threatens_no_game_that_was_begun_on_a_device(page):
    (sample,) = records("roma/game.jsonl")
    open_replay(page, [sample["moves"][0], "resign"], game="roma", level=1, position=sample)
    route = f"/games/{uuid.uuid4()}"
    call(page, "PUT", f"{route}/cards", {"game": "roma", "level": 1, "number": 7})
    call(page, "POST", f"{route}/actions", {"action": "equals 0,0", "turn": 0})
    press(page, "Play on from the step shown")
    page.wait_for_url(re.compile(r"/roma"))
    assert call(page, "GET", route)["status"] == "playing"


def test_a_long_game_opens_whole_from_its_pages(page):
    start, actions = long_games.roma_block(260)
    page.goto("/spider/rules")
    route = "/games/" + call(page, "POST", "/games", start)["id"]
    for turn in range(0, 260, 20):
        call(page, "POST", f"{route}/actions", {"actions": actions[turn:][:20], "turn": turn})
    call(page, "POST", f"{route}/actions", {"action": "resign", "turn": 260})
    page.goto(route)
    expect(page.locator("#transport p")).to_contain_text("of 260")
