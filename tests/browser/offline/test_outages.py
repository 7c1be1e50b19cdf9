"""However a connection fails, nothing is lost and nothing stays silent."""

from playwright.sync_api import expect

from tests.support.browser import call, open_game, settle, stored_game
from tests.support.network import Network, saved_games, wait_until_synced
from tests.support.spider_table import SpiderTable


def play_with_no_connection(page, network):
    """Make one move in a new game, and leave the table."""
    network.cut()
    page.goto("/spider?level=1&number=7")
    settle(page)
    page.keyboard.press("d")
    page.goto("/spider/rules")


def open_turns(page):
    return [(game["number"], game["turn"]) for game in call(page, "GET", "/games")]


def test_a_proxy_that_has_lost_the_server_costs_no_game(page):
    page.goto("/spider/rules")
    call(page, "GET", "/me")
    page.route("**/api/**", lambda route: route.fulfill(status=404, body="404 page not found"))
    page.goto("/spider?level=1&number=7")
    expect(page.get_by_role("status")).to_have_text("No connection. Nothing is lost.")
    page.keyboard.press("d")
    expect(page.get_by_role("status")).to_have_text("No connection. One move is waiting.")
    with page.expect_response("**/cards"):
        page.goto("/spider/rules")
    page.unroute("**/api/**")
    page.reload()
    wait_until_synced(page)
    assert open_turns(page) == [("7", 1)]


def test_someone_who_has_played_only_offline_becomes_a_guest(page):
    network = Network(page.context)
    page.add_init_script("Object.defineProperty(navigator, 'onLine', { value: false })")
    play_with_no_connection(page, network)
    assert [saved["owner"] for saved in saved_games(page)] == [None]
    network.restore()
    wait_until_synced(page)
    assert open_turns(page) == [("7", 1)]


def test_signing_in_brings_the_games_that_the_server_had_not_heard_of(page):
    network = Network(page.context)
    account = {"name": "cleo offline", "password": "a long enough password"}
    page.goto("/spider/rules")
    call(page, "POST", "/accounts", account)
    call(page, "DELETE", "/tokens/current")
    call(page, "GET", "/me")
    page.goto("/account")
    expect(page.get_by_label("Bring the games played here")).to_be_hidden()
    play_with_no_connection(page, network)
    page.goto("/account")
    network.restore()
    wait_until_synced(page)
    form = page.get_by_role("form", name="Sign in")
    expect(form.get_by_label("Bring the games played here")).to_be_checked()
    for field, text in account.items():
        form.locator(f"[name={field}]").fill(text)
    form.get_by_role("button", name="Sign in").click()
    settle(page)
    assert call(page, "GET", "/me")["name"] == account["name"]
    assert ("7", 1) in open_turns(page)


def test_a_practice_game_ends_no_game_that_is_out_of_sight(page):
    network = Network(page.context)
    numbered = open_game(page, game="spider", level=1, number=7)
    SpiderTable(page).play_by_keys(["deal"])
    open_game(page, game="spider", level=1)
    network.cut()
    page.keyboard.press("n")
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.locator("#toast")).to_contain_text("This is a practice game")
    page.keyboard.press("d")
    assert page.text_content("#toast") == ""
    network.restore()
    wait_until_synced(page)
    assert call(page, "GET", f"/games/{numbered['id']}")["status"] == "playing"


def test_a_deal_that_gets_no_answer_says_so_and_can_be_tried_again(page):
    page.clock.install()
    first = open_game(page, game="spider", level=1, number=7)
    page.route("**/api/v1/games", lambda route: None, times=1)
    page.keyboard.press("n")
    deal = page.get_by_role("button", name="Deal", exact=True)
    with page.expect_request("**/api/v1/games"):
        deal.click()
    page.clock.fast_forward(9000)
    expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached")
    deal.press("Enter")
    expect(page.locator("#board")).not_to_have_attribute("data-game", first["id"])
    assert stored_game(page)["kind"] == "shuffled"


def test_what_cannot_be_had_says_so_at_once(new_page):
    page = new_page(warns=True)
    page.route("**/menus.js", lambda route: route.abort())
    network = Network(page.context)
    open_game(page, game="spider", level=1)
    network.cut()
    page.keyboard.press("d")
    expect(page.get_by_role("status")).to_contain_text("No connection")
    page.keyboard.press("h")
    expect(page.locator("#panel")).to_contain_text("the coach and the solver need it")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.press("m")
    expect(page.locator("#toast")).to_contain_text("The server cannot be reached")


def test_a_ranked_game_shows_its_cards_after_an_undo_to_a_step_that_is_not_stored(page):
    network = Network(page.context)
    game = open_game(page, game="spider", level=1)
    SpiderTable(page).play_by_keys(["deal"])
    dealt = stored_game(page)["table"]["columns"]
    network.cut()
    page.keyboard.press("u")
    page.add_init_script(f"localStorage.removeItem('solitarium.steps.{game['id']}')")
    page.reload()
    expect(page.locator("#panel")).to_contain_text("Only the server knows")
    assert SpiderTable(page).columns() == dealt
    network.restore()
    settle(page)
    assert SpiderTable(page).columns() == game["table"]["columns"]
