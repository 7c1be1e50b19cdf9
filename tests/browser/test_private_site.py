import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import accessibility_faults, stored_game, wait_for_copy
from tests.support.site import Site


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "data", SOLITARIUM_PRIVATE="on", SOLITARIUM_WARM_UP="off") as running:
        yield running


def test_a_visitor_pastes_the_link_that_the_server_printed_and_plays(site, phone):
    phone.goto("/roma")
    expect(phone.get_by_role("heading")).to_have_text("A private site")
    assert accessibility_faults(phone) == []
    (link,) = re.findall(r"http\S+/invitation\?key=\w+", site.output)
    assert site.run("invitation").stdout.strip().endswith(link.removeprefix(site.url))
    phone.get_by_label("Invitation link").fill(link)
    phone.get_by_role("button", name="Come in").tap()
    assert stored_game(phone)["game"] == "roma"


def test_a_page_from_the_offline_copy_asks_for_a_new_link_and_keeps_its_game(site, new_page):
    page = new_page(service_workers="allow")
    (link,) = re.findall(r"http\S+/invitation\?key=\w+", site.output)
    page.goto(f"{link}&next=/spider")
    game = stored_game(page)["id"]
    wait_for_copy(page)
    page.context.clear_cookies(name="solitarium_invitation")  # as a withdrawn link leaves it
    page.goto("/spider", wait_until="commit")
    page.get_by_label("Invitation link").fill(link)
    page.get_by_role("button", name="Come in").click()
    assert stored_game(page)["id"] == game
