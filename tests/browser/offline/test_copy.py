"""The copy of the site that a browser keeps."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import solitarium
from tests.support.browser import call, settle, stored_game, wait_for_copy
from tests.support.site import Site

DEAL = """async ([game, level]) => {
  const { src } = document.querySelector("script[type=module]");
  const { dealOnDevice } = await import(new URL("../table/dealer.js", src));
  return (await dealOnDevice({ game, level, winnable: true })).number;
}"""
RELEASES = """() => [...new Set(performance.getEntriesByType("resource")
  .map(({ name }) => /static\\/(\\w+)/.exec(name)?.[1]).filter(Boolean))]"""
IS_CLOCK_SENT = "(id) => JSON.parse(localStorage[`solitarium.game.${id}`]).isClockSent"
ANSWER_ONCE_A_GAME_SHOWS = """const send = fetch;
window.fetch = async (address, options) => {
  const reply = await send(address, options);
  while (String(address).includes("/api/") && !window.shownFirst) {
    await new Promise((wake) => setTimeout(wake, 20));
    window.shownFirst ??= document.querySelector("#board").dataset.game;
  }
  return reply;
}"""


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    """A server that may be stopped, and whose files may be changed."""
    folder = tmp_path_factory.mktemp("release")
    shutil.copytree(Path(solitarium.__file__).parent, folder / "solitarium")
    with Site(folder / "site", SOLITARIUM_WARM_UP="off", PYTHONPATH=str(folder)) as site:
        yield site


@pytest.fixture
def installed(new_page, own_site):
    """A page after one visit, to a page that is not a table."""
    page = new_page(base_url=own_site.url, service_workers="allow")
    page.goto("/boards")
    wait_for_copy(page)
    return page


def test_after_one_visit_all_opens_with_no_server_in_any_language(installed, own_site):
    page = installed
    own_site.stop()
    try:
        for game, levels in (("spider", (1, 2, 4)), ("roma", (1, 2, 3, 4))):
            reply = page.goto(f"/{game}/rules")
            assert "default-src 'self'" in reply.headers["content-security-policy"]
            assert all(page.evaluate(DEAL, [game, level]) for level in levels)
        page.get_by_role("button", name="Español").click()
        expect(page.locator("html")).to_have_attribute("lang", "es")
        for game in ("spider", "roma"):
            page.goto(f"/{game}?lesson")
            expect(page.locator("#panel p").first).to_contain_text("1/")
            expect(page.locator("#panel").get_by_role("button", name="Cerrar")).to_be_visible()
        assert " la " in page.inner_text("#panel")  # the guide's own words
        page.goto("/stats")
        expect(page.get_by_role("heading", name="Sin conexión")).to_be_visible()
    finally:
        own_site.start()
    expect(page.get_by_role("heading", name="Estadísticas", exact=True)).to_be_visible()


def test_a_silent_server_does_not_hold_up_a_page(installed, own_site):
    processes = own_site.processes()
    for process in processes:
        process.suspend()
    try:
        installed.goto("/roma?lesson")
        expect(installed.locator("#panel")).to_contain_text("1/")
    finally:
        for process in processes:
            process.resume()


def test_a_saved_game_is_shown_before_the_server_answers_and_gives_way_to_a_later_one(installed):
    page = installed
    page.goto("/spider?level=1")
    settle(page)
    page.keyboard.press("d")
    first = stored_game(page)
    page.keyboard.press("p")
    page.wait_for_function(IS_CLOCK_SENT, arg=first["id"])
    page.goto("/spider/rules")
    later = call(page, "POST", "/games", {"game": "spider", "level": 2})
    call(page, "POST", f"/games/{later['id']}/actions", {"turn": 0, "action": "deal"})
    page.add_init_script(ANSWER_ONCE_A_GAME_SHOWS)
    page.goto("/spider")
    expect(page.locator("#board")).to_have_attribute("data-game", later["id"])
    assert page.evaluate("shownFirst") == first["id"]
    expect(page.get_by_role("log")).to_contain_text("the game that you played last")


def test_a_page_that_needs_the_server_comes_when_the_connection_does(installed):
    installed.context.set_offline(True)
    installed.goto("/history")
    expect(installed.get_by_role("heading", name="No connection")).to_be_visible()
    with installed.expect_event("requestfailed"):
        installed.evaluate("dispatchEvent(new Event('online'))")  # a browser may say so too soon
    installed.context.set_offline(False)
    expect(installed.get_by_role("heading", name="History", exact=True)).to_be_visible()


def test_a_page_from_the_copy_keeps_its_player_with_no_storage_or_csrf_cookie(installed):
    page = installed
    page.goto("/spider")
    settle(page)
    joined = call(page, "GET", "/me")["joined"]
    page.goto("/spider/rules")
    page.evaluate("localStorage.clear()")
    page.context.clear_cookies(name="csrftoken")
    page.goto("/roma")
    settle(page)
    assert call(page, "GET", "/me")["joined"] == joined
    assert {game["game"] for game in call(page, "GET", "/games")} == {"spider", "roma"}


def test_a_copy_that_the_browser_has_lost_is_downloaded_again(installed):
    installed.evaluate(
        "caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))"
    )
    installed.goto("/spider/rules")
    wait_for_copy(installed)


def test_an_upgrade_swaps_the_copy_whole_and_an_open_page_keeps_its_own(installed, own_site):
    page = installed
    page.goto("/spider/rules")
    (old,) = page.evaluate(RELEASES)
    own_site.stop()
    script = own_site.folder.parent / "solitarium/web/static/table/sounds.js"
    script.write_text(f"{script.read_text('utf-8')}\nexport const isNew = true;\n", "utf-8")
    own_site.start()

    other = page.context.new_page()
    other.goto("/spider/rules")
    assert other.evaluate(RELEASES) == [old]
    page.evaluate(
        """async () => {
          const first = navigator.serviceWorker.controller;
          (await navigator.serviceWorker.ready).update();
          while (navigator.serviceWorker.controller === first && (await caches.keys()).length < 3)
            await new Promise((wake) => setTimeout(wake, 50));
          const registration = await navigator.serviceWorker.ready;
          while (registration.installing || registration.active.state !== "activated")
            await new Promise((wake) => setTimeout(wake, 50));
        }"""
    )
    other.reload()
    (new,) = other.evaluate(RELEASES)
    is_new = "async (release) => 'isNew' in (await import(`/static/${release}/table/sounds.js`))"
    assert (page.evaluate(is_new, old), other.evaluate(is_new, new)) == (False, True)


def test_over_plain_http_it_says_why_once_and_an_open_page_has_all_it_needs(page):
    # Browsers trust loopback, so the page is only told that they do not.
    page.add_init_script(
        """delete Navigator.prototype.serviceWorker;
        delete window.caches;
        Object.defineProperty(window, "isSecureContext", { value: false });"""
    )
    page.goto("/spider")
    expect(page.get_by_role("log")).to_contain_text("plain HTTP")
    page.wait_for_selector("html[data-loaded]", state="attached")
    page.context.set_offline(True)
    page.keyboard.press(",")
    expect(page.get_by_role("dialog", name="Settings")).to_contain_text("plain HTTP")
    assert page.evaluate(DEAL, ["spider", 4])

    page.context.set_offline(False)
    page.reload()
    page.wait_for_selector("html[data-loaded]", state="attached")
    expect(page.get_by_role("log")).not_to_contain_text("plain HTTP")


def test_with_no_room_for_the_copy_it_says_so_and_online_play_goes_on(new_page, site):
    page = new_page(service_workers="allow")
    quota = {"origin": site.url, "quotaSize": 100_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    page.goto("/spider")
    expect(page.get_by_role("log")).to_contain_text("there is no offline copy")
    page.keyboard.press("d")
    settle(page)
    assert call(page, "GET", "/games")[0]["moves"] == 1


def test_a_saved_table_that_is_damaged_is_fetched_anew(new_page):
    page = new_page(service_workers="allow")
    page.goto("/spider")
    settle(page)
    wait_for_copy(page)
    page.keyboard.type("d")
    game = stored_game(page)
    page.goto("/spider/rules")
    page.wait_for_function(IS_CLOCK_SENT, arg=game["id"])
    page.evaluate(
        """(id) => {
          const saved = JSON.parse(localStorage[`solitarium.game.${id}`]);
          saved.game.table.columns = 7;
          delete localStorage[`solitarium.steps.${id}`];
          localStorage[`solitarium.game.${id}`] = JSON.stringify(saved);
        }""",
        game["id"],
    )
    page.goto("/spider")
    expect(page.get_by_role("note")).to_contain_text("was damaged")
    settle(page)
    page.keyboard.type("d")
    assert (stored_game(page)["id"], stored_game(page)["turn"]) == (game["id"], 2)
