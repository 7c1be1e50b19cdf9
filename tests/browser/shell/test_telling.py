"""The table says what is so: about help, about waiting, and about reviews."""

from playwright.sync_api import expect

from tests.support.browser import call, open_game, stored_game
from tests.support.spider_table import SpiderTable, open_position

HINT = {"moves": ["4-1x1"], "reason": "Because.", "turn": 0}


def test_a_clean_game_asks_before_any_help_and_then_shows_that_it_is_assisted(new_page):
    page = new_page(warns=True, viewport={"width": 320, "height": 568})
    open_game(page, game="spider", level=1, number=3)
    question = page.get_by_role("dialog", name="Play on with help?")
    mark = page.locator("#assisted")
    page.keyboard.type("41d")
    stored_game(page)
    for key in "uhocb":
        page.keyboard.press(key)
        question.get_by_role("button", name="Cancel").press("Enter")
    page.keyboard.press("t")
    page.get_by_role("slider").press("Home")
    page.keyboard.press("Enter")
    question.get_by_role("button", name="Cancel").press("Enter")
    page.keyboard.press("Escape")
    assert not stored_game(page)["assisted"]
    expect(mark).to_be_hidden()

    page.keyboard.press("u")
    question.get_by_role("button", name="Undo").click()
    expect(mark).to_have_text("Assisted")
    page.keyboard.press("u")
    assert stored_game(page)["undos"] == 0
    for width, height in ((320, 568), (844, 390), (1024, 700), (1400, 800)):
        page.set_viewport_size({"width": width, "height": height})
        expect(mark).to_be_in_viewport(ratio=1)

    for number in (4, 5):
        open_game(page, game="spider", level=1, number=number)
        page.keyboard.type("du")
        if number == 4:
            question.get_by_label("Do not ask again").check()
            question.get_by_role("button", name="Undo").click()
        expect(mark).to_be_visible()


def test_a_wait_for_a_hint_says_why_and_has_an_end(page):
    answer = {"status": 503, "json": {"code": "warming_up", "detail": "Not yet."}}
    page.route("**/hint", lambda route: answer and route.fulfill(**answer))
    page.clock.install()
    open_game(page, game="spider", level=1, number=3)
    panel = page.locator("#panel")
    with page.expect_request("**/hint") as asked:
        page.keyboard.press("h")
    assert asked.value.headers["prefer"] == "wait=2"
    expect(panel).to_contain_text("setting up its coach")
    answer["json"] = {"code": "busy", "detail": "Too busy."}
    expect(panel).to_contain_text("busy with other players")
    page.clock.fast_forward(21_000)
    expect(panel).to_contain_text("Too busy.")

    answer.clear()
    with page.expect_request("**/hint"):
        panel.get_by_role("button", name="Try again").press("Enter")
    expect(panel).to_contain_text("thinking")
    page.clock.fast_forward(31_000)
    expect(panel).to_contain_text("No answer came in time.")

    answer["json"] = HINT
    panel.get_by_role("button", name="Try again").press("Enter")
    expect(panel).to_contain_text("Because.")


def test_todays_deal_offers_no_review_and_its_page_says_when_it_opens(page):
    game = open_game(page, game="spider", level=1, daily=True)
    page.keyboard.type("dg")
    page.get_by_role("dialog").get_by_role("button", name="Give up").click()
    expect(page.get_by_role("dialog", name="Game over")).to_contain_text("when the day ends")
    expect(page.get_by_role("link", name="Review the game")).to_have_count(0)
    page.goto(f"/games/{game['id']}")
    expect(page.locator("#notes")).to_contain_text("when the day ends")
    expect(page.get_by_role("link", name="Today's results")).to_be_visible()


def test_a_review_counts_a_super_move_as_the_table_did(page):
    page.route("**/*review", lambda route: None)
    game = open_position(page, "4S / 8S 7H 6S", "9H", "", "7S", *["KS", "KH"] * 2, "JH", "JS")
    SpiderTable(page).drag("1-2x3")
    assert stored_game(page)["moves"] == 5
    call(page, "POST", f"/games/{game['id']}/actions", {"action": "resign", "turn": 1})
    page.goto(f"/games/{game['id']}")
    page.get_by_role("button", name="Next move").click()
    expect(page.locator("#notes")).to_contain_text("5 moves")
    expect(page.locator("#transport p")).to_contain_text("Step 5 of 5")


def test_the_lesson_names_its_keys_and_answers_the_wrong_nine(page):
    page.goto("/spider?lesson")
    panel = page.locator("#panel")
    expect(panel).to_contain_text("press 3 to pick it up")
    page.keyboard.type("35")
    expect(panel).to_contain_text("2/5")
    page.keyboard.type("42")
    expect(panel).to_contain_text("on to the nine of spades")
    expect(page.locator(".marks rect")).to_be_visible()
    page.keyboard.type("26")
    expect(panel).to_contain_text("3/5")
