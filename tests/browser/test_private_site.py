import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import accessibility_faults, stored_game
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
