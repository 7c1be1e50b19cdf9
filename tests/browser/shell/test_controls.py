"""New games, going back, advice and settings."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import call, open_game, settle, stored_game
from tests.support.samples import spider_deal, spider_edge
from tests.support.spider_table import SpiderTable, open_position


def choose_game(page, *choices):
    page.click("#new")
    dialog = page.get_by_role("dialog", name="New game")
    for choice in choices:
        dialog.get_by_role("radio", name=choice).check()
    return dialog


def deal(dialog):
    dialog.get_by_role("button", name="Deal").click()
    expect(dialog).to_be_hidden()
    return stored_game(dialog.page)


def test_a_first_visit_lands_on_a_dealt_game_in_the_browsers_language(new_page):
    page = new_page(locale="es-MX")
    page.goto("/")
    game = stored_game(page)
    assert (game["game"], game["level"], game["kind"]) == ("spider", 2, "shuffled")
    assert SpiderTable(page).columns() == game["table"]["columns"]
    assert page.locator(".card.up").count() == 10
    expect(page.get_by_role("button", name="Mazo: quedan 5 repartos")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_deal_by_number_shows_in_the_address_and_opens_for_another_player(page, new_page):
    page.goto("/")
    dialog = choose_game(page, "Hard: four suits", "By number")
    dialog.get_by_label("Deal number").fill("twelve")
    dialog.get_by_role("button", name="Deal").click()
    expect(dialog.get_by_role("alert")).to_contain_text("twelve")
    dialog.get_by_label("Deal number").fill("12345678901234567890")
    game = deal(dialog)
    assert page.url.endswith("/spider?level=4&number=12345678901234567890")
    friend = new_page()
    friend.goto(page.url)
    assert stored_game(friend)["table"] == game["table"]


def test_a_pasted_position_and_a_winnable_deal_can_be_chosen(page):
    page.goto("/")
    edge = spider_edge("a king does not go")
    dialog = choose_game(page, "Easy: one suit", "Paste a position")
    dialog.locator("textarea").fill(json.dumps(edge))
    assert deal(dialog)["table"]["columns"][0]["cards"][-1] == edge["columns"][0][-1]

    dialog = choose_game(page, "Winnable deals only")
    dialog.get_by_label("Difficulty").select_option("hard")
    with page.expect_request(lambda sent: sent.url.endswith("/games")) as request:
        assert deal(dialog)["number"]
    assert request.value.post_data_json.items() >= {"winnable": True, "grade": "hard"}.items()
    expect(choose_game(page).get_by_role("radio", name="Winnable")).to_be_checked()


@pytest.mark.parametrize("query", ["level=3", "number=x", "game=nothing", "level=two&number=1"])
def test_a_bad_address_is_explained_and_a_game_is_dealt_anyway(page, query):
    page.goto(f"/spider?{query}")
    assert stored_game(page)["kind"] == "shuffled"
    expect(page.get_by_role("log")).to_contain_text(re.compile("level|number|no such game"))


def test_a_started_game_is_given_up_only_after_asking(page):
    page.goto("/")
    settle(page)
    page.click(".stock")
    first = stored_game(page)
    dialog = choose_game(page)
    dialog.get_by_role("button", name="Deal").click()
    question = page.get_by_role("dialog", name="Give up that game?")
    question.get_by_role("button", name="Cancel").click()
    assert stored_game(page)["status"] == "playing"
    dialog.get_by_role("button", name="Deal").click()
    question.get_by_role("button", name="Give up and deal").click()
    expect(dialog).to_be_hidden()
    assert stored_game(page)["id"] != first["id"]
    assert call(page, "GET", f"/games/{first['id']}")["status"] == "lost"


def test_restart_and_giving_up(page):
    start = open_game(page, game="spider", level=1, number=3)
    page.keyboard.type("41d")
    page.click("#restart")
    page.get_by_role("dialog").get_by_role("button", name="Restart").click()
    assert stored_game(page)["table"] == start["table"]
    page.keyboard.press("g")
    page.get_by_role("dialog").get_by_role("button", name="Give up").click()
    review = page.get_by_role("dialog", name="Game over").get_by_role("link", name="Review")
    expect(review).to_have_attribute("href", f"/games/{start['id']}")


def test_undo_to_the_last_deal_and_the_timeline(page):
    table, moves = SpiderTable(page), spider_deal(1, 3)["moves"]
    dealt = moves.index("deal") + 1
    start = open_game(page, game="spider", level=1, number=3)
    table.play_by_keys(moves[: dealt + 2])
    page.keyboard.press("t")
    page.get_by_role("slider").press("Home")
    assert table.columns() == start["table"]["columns"]
    page.keyboard.press("Escape")
    game = stored_game(page)
    assert (table.columns(), game["assisted"]) == (game["table"]["columns"], False)

    page.keyboard.press("b")
    expect(page.locator("#moves")).to_have_text(str(dealt))
    page.keyboard.press("t")
    page.get_by_role("slider").fill("2")
    page.get_by_role("button", name="Play on from here").click()
    game = stored_game(page)
    assert (game["undos"], game["redos"], game["table"]["columns"]) == (2, dealt, table.columns())


@pytest.mark.timeout(900)  # the first question compiles the coach and the solver
class TestAdvice:
    @pytest.fixture
    def page(self, page):
        page.set_default_timeout(0)
        return page

    def test_a_hint_is_drawn_with_its_reason_and_can_be_played(self, page):
        open_game(page, game="spider", level=2, number=3)
        with page.expect_response(lambda reply: reply.url.endswith("/hint") and reply.ok) as reply:
            page.keyboard.press("h")
        hint = reply.value.json()
        expect(page.locator("#panel")).to_contain_text(hint["stages"][0]["reason"])
        expect(page.locator(".marks rect")).to_be_visible()
        expect(page.locator(".marks path")).to_have_count(0)
        page.keyboard.press("h")
        expect(page.locator(".marks .edge").first).to_be_attached()
        expect(page.locator("#deal")).to_contain_text("Assisted")
        with page.expect_request("**/actions") as sent:
            page.get_by_role("button", name="Play one move").click()
        assert sent.value.post_data_json["actions"][0] == hint["moves"][0]

    def test_each_stage_points_before_it_shows_its_moves(self, page):
        moves = spider_deal(2, 3)["moves"][:3]
        stages = [
            {"moves": moves[:1], "reason": "First.", "columns": [2]},
            {"moves": moves[1:], "reason": "Second.", "columns": [4, 9]},
        ]
        hint = {"moves": moves, "reason": "Because.", "stages": stages, "turn": 0}
        page.route("**/hint", lambda route: route.fulfill(json=hint))
        open_game(page, game="spider", level=2, number=3)
        page.click("#hint")
        expect(page.locator("#panel p")).to_have_text("1 of 2: First.")
        page.get_by_role("button", name="Show the moves").press("Enter")
        expect(page.get_by_role("button", name="Play all 3")).to_be_visible()
        page.keyboard.press("Enter")
        expect(page.locator("#panel p")).to_have_text("2 of 2: Second.")
        expect(page.locator(".marks rect")).to_have_count(2)
        expect(page.locator(".marks path")).to_have_count(0)

    def test_a_long_hint_counts_down_and_can_be_played_to_its_end(self, page):
        moves = spider_deal(2, 3)["moves"][:5]
        hint = {"moves": moves, "reason": "Because.", "turn": 0}
        page.route("**/hint", lambda route: route.fulfill(json=hint))
        open_game(page, game="spider", level=2, number=3)
        page.click("#hint")
        expect(page.get_by_role("button", name="Play all 5")).to_be_visible()
        page.get_by_role("button", name="Play one move").click()
        page.get_by_role("button", name="Play all 4").click()
        page.get_by_label("Speed").select_option("fast")
        expect(page.locator("#panel")).to_be_hidden()
        assert stored_game(page)["turn"] == 5

    def test_the_coach_plays_until_a_touch(self, page):
        open_game(page, game="spider", level=1, number=3)
        page.click("#coach")
        page.get_by_label("Speed").select_option("fast")
        page.locator("#moves", has_text=re.compile("[3-9]|..")).wait_for()
        page.mouse.click(3, 400)
        expect(page.locator("#panel")).to_be_hidden()
        turn = stored_game(page)["turn"]
        page.wait_for_timeout(1000)
        assert stored_game(page)["turn"] == turn

    def test_a_lost_position_is_left_and_the_win_is_shown(self, page):
        open_position(page, "AS", "2S", "KS QS JS TS 9S 8S 7S 6S 5S / 4S 3S")
        page.keyboard.type("12")
        verdict = {"outcome": "impossible", "turn": 1, "undo": 1}
        page.route("**/outlook", lambda route: route.fulfill(json=verdict), times=1)
        page.click("#outlook")
        page.get_by_role("button", name="Go back one move").click()
        assert stored_game(page)["undos"] == 0
        page.click("#outlook")
        page.get_by_role("button", name="Show me").click()
        page.get_by_label("Speed").select_option("fast")
        expect(page.get_by_role("dialog", name="You won!")).to_contain_text("Assisted")


def test_preferences_apply_at_once_and_follow_the_player(page, new_page):
    open_game(page, game="spider", level=4, number=1)
    page.click("#settings")
    page.get_by_label("Theme").select_option("contrast")
    page.get_by_label("Layout").select_option("left")
    for switch in ("Four-colour", "Large indices", "Sounds"):
        page.get_by_label(switch).check()
    with page.expect_response(lambda reply: '"fun":true' in (reply.request.post_data or "")):
        page.get_by_label("Just for fun").check()
    page.keyboard.press("Escape")
    page.keyboard.press("d")
    settle(page)

    other = new_page()
    other.context.add_cookies(page.context.cookies())
    other.goto("/")
    for device in (page, other):
        expect(device.locator("html")).to_have_attribute("data-theme", "contrast")
        expect(device.locator(".face.large")).to_have_count(20)
        expect(device.locator("#clock")).to_be_hidden()
        expect(device.locator("#score")).to_be_hidden()
        assert device.locator(".stock").bounding_box()["x"] < 100
        inks = "all => new Set(all.map((face) => getComputedStyle(face).color)).size"
        assert device.locator(".face").evaluate_all(inks) == 4


@pytest.mark.parametrize("language", ["en", "es", "it"])
def test_a_phone_on_its_side_shows_every_choice_of_a_dialog(new_page, language):
    page = new_page(viewport={"width": 844, "height": 390}, locale=language)
    open_game(page, game="spider", level=2, number=3)
    for key in "nm,":
        page.keyboard.press(key)
        hidden = page.get_by_role("dialog").evaluate("(one) => one.scrollHeight - one.clientHeight")
        assert hidden <= 0, key
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)


def test_a_short_sum_is_not_broken_across_lines(page):
    page.goto("/roma/rules")
    unbroken = "async (text) => (await import('/static/site/words.js')).unbroken(text)"
    kept = "1/2 + 1/2 = 1".replace(" ", "\N{NO-BREAK SPACE}")
    assert page.evaluate(unbroken, "Lay 1/2 + 1/2 = 1 here.") == f"Lay {kept} here."
