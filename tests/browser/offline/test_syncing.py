"""Games go on without the server, and reach it whole, once, and for the right player."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import call, open_game, settle, stored_game
from tests.support.network import Network, hide, in_database, saved_games, wait_until_synced
from tests.support.roma_table import Keyboard
from tests.support.spider_table import SpiderTable, open_position

LADDER = ("2H 5S", "6S", "7S", "8S", "9H / 4S", "QH")
PASSWORD = "a long enough password"


def actions_of(page, game):
    return [action for action, _ in call(page, "GET", f"/games/{game['id']}/cards")["actions"]]


def act_elsewhere(page, game, *actions):
    """As another device would, which the page's own connection has no part in."""
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    reply = page.request.post(
        f"/api/v1/games/{game['id']}/actions",
        data={"turn": game["turn"], "actions": actions},
        headers={"X-CSRFToken": cookies["csrftoken"]},
    )
    assert reply.ok, reply.text()
    return reply.json()


def panel(page):
    return page.locator("#panel")


def test_a_numbered_game_deals_undoes_and_keeps_its_clock_through_reloads(page):
    table, network = SpiderTable(page), Network(page.context)
    page.clock.install()
    game = open_game(page, game="spider", level=1, number=7)
    table.play_by_keys(["deal", "deal", "3-4x1"])
    network.cut()
    page.reload()
    expect(page.get_by_role("status")).to_have_text("No connection. Nothing is lost.")
    page.keyboard.type("u" + "38" + "75" + "d")  # the rules refuse the second
    page.clock.fast_forward(60_000)
    page.keyboard.type("p")
    page.clock.fast_forward(600_000)
    page.keyboard.type("p")
    page.reload()
    expect(page.get_by_role("status")).to_have_text("No connection. 3 moves are waiting.")
    expect(page.locator("#clock")).to_contain_text("1:")
    shown = table.columns()

    network.restore()
    assert stored_game(page)["table"]["columns"] == shown
    assert actions_of(page, game)[3:] == ["undo", "7-5x1", "deal"]


def test_a_ranked_game_waits_for_its_card_and_offers_practice(page):
    network = Network(page.context)
    game = open_game(page, game="spider", level=1)
    SpiderTable(page).play_by_keys(["deal"])
    network.cut()
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("No connection")
    page.keyboard.type("u")
    assert SpiderTable(page).columns() == game["table"]["columns"]
    page.keyboard.type("y" + "ddd")
    expect(panel(page)).to_contain_text("Only the server knows the next card")
    expect(page.get_by_role("status")).to_have_text("No connection. 3 moves are waiting.")
    assert not any("cards" in saved for saved in saved_games(page))

    page.get_by_role("button", name="Play a practice game").click()
    expect(page.locator("#title")).to_contain_text("Deal ")
    page.keyboard.type("d" + "h")
    expect(panel(page)).to_contain_text("The server cannot be reached")
    network.restore()
    page.get_by_role("button", name="Back to that game").click()
    expect(page.locator("#board")).to_have_attribute("data-game", game["id"])
    assert stored_game(page)["table"]["deals"] == 3
    wait_until_synced(page)
    assert sorted((one["kind"], one["turn"]) for one in call(page, "GET", "/games")) == [
        ("chosen", 1),
        ("shuffled", 4),
    ]


def test_ranked_roma_judges_what_it_can_see_and_waits_for_the_rest(page):
    open_game(page, game="roma", level=1)
    page.context.set_offline(True)
    Keyboard(page).type("1")
    expect(panel(page)).to_contain_text("Only the server knows the next card")
    Keyboard(page).type("1")
    expect(page.get_by_role("log")).to_contain_text("cards that only the server knows")
    page.context.set_offline(False)
    assert stored_game(page)["turn"] == 1
    expect(panel(page)).not_to_contain_text("Only the server")


def test_a_second_tab_shows_the_first_ones_moves_and_sends_them_when_it_has_closed(page):
    network = Network(page.context)
    game = open_position(page, *LADDER)
    second = page.context.new_page()
    second.goto(page.url + f"?game={game['id']}")
    settle(second)
    hide(second, True)
    network.cut()
    page.keyboard.type("12" + "23" + "34")
    expect(second.locator("#moves")).to_have_text("3")
    page.close()
    network.restore()
    assert stored_game(second)["turn"] == 3


def test_two_devices_that_part_keep_both_games(page):
    network = Network(page.context)
    game = open_position(page, *LADDER)
    network.cut()
    page.keyboard.type("12" + "23")
    act_elsewhere(page, game, "1-2x1", "3-4x1")
    network.restore()
    expect(page.get_by_role("note")).to_contain_text("Both are kept")
    assert SpiderTable(page).columns() == stored_game(page)["table"]["columns"]
    page.get_by_role("link", name="Open that game").click()
    expect(page.locator("#board")).not_to_have_attribute("data-game", game["id"])
    assert actions_of(page, stored_game(page)) == ["1-2x1", "2-3x2"]
    assert actions_of(page, game) == ["1-2x1", "3-4x1"]
    assert (len(call(page, "GET", "/games")), call(page, "GET", "/me/stats")) == (2, [])


def test_the_copy_of_a_ranked_game_waits_until_that_game_is_over(page):
    network = Network(page.context)
    game = act_elsewhere(page, open_game(page, game="spider", level=1), "deal")
    page.reload()
    settle(page)
    network.cut()
    page.keyboard.type("d")
    act_elsewhere(page, game, "undo")
    network.restore()
    expect(page.get_by_role("note")).to_contain_text("once its cards are no longer secret")
    assert [one["id"] for one in call(page, "GET", "/games")] == [game["id"]]
    act_elsewhere(page, stored_game(page), "resign")
    page.goto("/spider/rules")
    wait_until_synced(page)
    (copy,) = call(page, "GET", "/games")
    assert (copy["kind"], actions_of(page, copy)) == ("chosen", ["deal", "deal"])


def test_giving_up_a_game_that_went_on_elsewhere_is_no_loss(page):
    network = Network(page.context)
    game = open_position(page, *LADDER)
    network.cut()
    page.keyboard.type("12" + "g")
    page.get_by_role("dialog").get_by_role("button", name="Give up").click()
    expect(page.get_by_role("dialog", name="Game over")).to_be_visible()
    act_elsewhere(page, game, "1-2x1", "3-4x1")
    network.restore()
    expect(page.get_by_role("log")).to_contain_text("moved on in another window")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert (len(call(page, "GET", "/games")), call(page, "GET", "/me/stats")) == (1, [])


def test_nor_is_giving_it_up_after_moves_of_ones_own(page):
    network = Network(page.context)
    game = open_position(page, *LADDER)
    network.cut()
    page.keyboard.type("12" + "23" + "g")
    page.get_by_role("dialog").get_by_role("button", name="Give up").click()
    expect(page.get_by_role("dialog", name="Game over")).to_be_visible()
    act_elsewhere(page, game, "1-2x1", "3-4x1")
    network.restore()
    expect(page.get_by_role("note")).to_contain_text("Both are kept")
    wait_until_synced(page)
    assert (len(call(page, "GET", "/games")), call(page, "GET", "/me/stats")) == (2, [])


def test_an_ended_sign_in_keeps_the_moves_for_that_player_alone(page):
    page.goto("/spider/rules")
    ada, bob = ({"name": f"{name} offline", "password": PASSWORD} for name in ("ada", "bob"))
    call(page, "POST", "/accounts", bob)
    call(page, "POST", "/accounts", ada)
    game = open_position(page, *LADDER)
    page.context.clear_cookies()
    page.keyboard.type("12" + "23")
    expect(panel(page)).to_contain_text("You have been signed out.")
    page.goto("/spider?level=1&number=5")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    page.keyboard.type("d")
    expect(page.get_by_role("status")).to_have_text("Signed out. One move is waiting.")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [cookie["name"] for cookie in page.context.cookies()] == ["csrftoken"]

    page.goto("/spider/rules")
    call(page, "POST", "/tokens", bob)
    page.goto("/spider")
    assert [one["id"] for one in call(page, "GET", "/games")] in ([], [stored_game(page)["id"]])
    assert stored_game(page)["kind"] == "shuffled"
    call(page, "POST", "/tokens", ada)
    page.goto("/spider/rules")
    wait_until_synced(page)
    assert sorted(one["turn"] for one in call(page, "GET", "/games")) == [1, 2]
    assert actions_of(page, game) == ["1-2x1", "2-3x2"]

    call(page, "DELETE", "/me", {"password": PASSWORD})
    assert saved_games(page) == []


def test_a_guest_whose_token_is_lost_keeps_a_game_whose_cards_are_here(page):
    open_position(page, *LADDER)
    page.keyboard.type("12")
    settle(page)
    page.context.clear_cookies()
    page.keyboard.type("23" + "53")
    with page.expect_navigation():
        page.get_by_role("button", name="Play as a guest").click()
    expect(page.get_by_role("note")).to_contain_text("kept as a new one")
    wait_until_synced(page)
    (kept,) = (game for game in call(page, "GET", "/games") if game["kind"] == "chosen")
    assert actions_of(page, kept) == ["1-2x1", "2-3x2", "5-3x1"]


def test_a_banned_player_is_told_so_and_becomes_no_guest(page, site):
    game = open_position(page, *LADDER)
    owner = "SELECT player_id FROM play_storedgame WHERE id = ?"
    ban = f"UPDATE accounts_player SET is_active = 0 WHERE id = ({owner})"
    in_database(site, ban, game["id"].replace("-", ""))
    cookies = {cookie["value"] for cookie in page.context.cookies()}
    page.keyboard.type("12")
    for disturb in (lambda: None, page.reload):
        disturb()
        expect(panel(page)).to_contain_text("banned")
        expect(page.get_by_role("status")).to_have_text("Signed out. One move is waiting.")
    assert {cookie["value"] for cookie in page.context.cookies()} == cookies
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_todays_deal_asks_before_it_ends_an_earlier_days_try(page, site):
    game = act_elsewhere(page, open_game(page, game="spider", level=1), "deal")
    age = "UPDATE play_storedgame SET kind = 'daily', day = '2020-01-01' WHERE id = ?"
    in_database(site, age, game["id"].replace("-", ""))
    page.goto("/spider?level=1&daily")
    expect(page.get_by_role("dialog")).to_contain_text("an earlier day's deal is still open")
    page.get_by_role("button", name="Cancel").click()
    assert (stored_game(page)["id"], stored_game(page)["status"]) == (game["id"], "playing")


def test_moves_that_the_first_release_left_waiting_are_sent(page):
    page.goto("/spider/rules")
    games = [
        call(page, "POST", "/games", {"game": "spider", "level": n, "number": 7}) for n in (1, 2)
    ]
    waiting = json.dumps([{"action": "deal", "turn": 0}, {"action": "undo", "turn": 1}])
    left = {f"solitarium.pending.{game['id']}": waiting for game in games}
    left["solitarium.last.spider"] = json.dumps(games[0])
    page.evaluate("(left) => { localStorage.clear(); Object.assign(localStorage, left); }", left)
    page.goto(f"/spider?game={games[0]['id']}")
    assert stored_game(page)["turn"] == 2
    wait_until_synced(page)
    assert [actions_of(page, game) for game in games] == [["deal", "undo"]] * 2


def test_a_forged_game_is_refused_with_its_first_bad_move(page):
    network = Network(page.context)
    page.goto("/spider/rules")
    call(page, "GET", "/me")
    network.cut()
    page.goto("/spider?level=1&number=7")
    settle(page)
    page.keyboard.type("d")
    page.goto("/spider/rules")
    (saved,) = saved_games(page)
    saved["pending"] += [["4-4x1", 1], ["deal", 2]]
    page.evaluate(
        "(one) => (localStorage['solitarium.game.' + one.game.id] = JSON.stringify(one))", saved
    )
    network.restore()
    expect(page.get_by_role("alert")).to_contain_text("Move 2 (4-4x1) was refused")
    assert actions_of(page, saved["game"]) == ["deal"]


FAILING_STORAGE = {
    "storage is full": """Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
    }""",
    "does not let the site store": """for (const use of ["getItem", "setItem", "removeItem"])
        Storage.prototype[use] = () => { throw new DOMException("", "SecurityError"); }""",
    "was damaged": """Object.assign(localStorage, {
        "solitarium.game.1": "{", "solitarium.game.2": "7",
        "solitarium.pledge": "[]", "solitarium.player": "null",
    })""",
}


@pytest.mark.parametrize("words", FAILING_STORAGE)
def test_storage_that_fails_is_told_of_and_play_goes_on(page, words):
    page.add_init_script(FAILING_STORAGE[words])
    page.goto("/spider")
    expect(page.get_by_role("note")).to_contain_text(words)
    settle(page)
    page.keyboard.type("dd")
    assert stored_game(page)["turn"] == 2


def test_a_bad_address_is_named_and_gives_up_no_game(page):
    game = open_game(page, game="spider", level=1, number=7)
    SpiderTable(page).play_by_keys(["deal"])
    for query, words in [
        ("level=two", "no level “two”"),
        ("level=1&number=x", "not a deal number"),
    ]:
        page.goto(f"/spider?{query}")
        expect(page.get_by_role("log")).to_contain_text(words)
        assert stored_game(page)["id"] == game["id"]
