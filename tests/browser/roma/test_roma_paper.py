"""Roma's rules, checker and print-outs."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import accessibility_faults, pause_between_taps, prefer
from tests.support.samples import DATA


def pages_printed(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def paste(page, text):
    page.get_by_label("Your table").fill(text)
    pause_between_taps(page)
    page.get_by_role("button", name="Check").click()


@pytest.mark.parametrize("language", ["en", "es", "it"])
def test_the_rules_print_on_one_page(new_page, language):
    page = new_page(locale=language)
    page.goto("/roma/print/rules")
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator(".roma-picture .frame")).to_have_count(6)
    assert [pages_printed(page, paper) for paper in ("A4", "Letter")] == [1, 1]


def test_a_deck_prints_on_three_pages(page):
    page.goto("/roma/print/deck/4")
    assert [pages_printed(page, paper) for paper in ("A4", "Letter")] == [3, 3]


@pytest.mark.parametrize(
    ("address", "theme"),
    [("rules", "light"), ("print/rules", "contrast"), ("print/deck/4", "dark")],
)
def test_pages_fit_a_phone_and_axe_finds_nothing(phone, address, theme):
    prefer(phone, theme=theme)
    phone.goto(f"/roma/{address}")
    expect(phone.locator(".roma-picture:not(:has(.frame))")).to_have_count(0)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert accessibility_faults(phone) == []


def test_a_pasted_table_is_drawn_and_judged(phone):
    page = phone
    page.goto("/roma/check")
    paste(page, (DATA / "roma/eleven.txt").read_text("utf-8"))
    expect(page.get_by_role("status")).to_have_text("This table wins, with 11 equalities.")
    expect(page.locator(".roma-line[data-state=true]")).to_have_count(11)

    paste(page, "Mine\n½;x;8;=;5\n;;;;\n;7;;;")
    expect(page.locator("#findings li")).to_have_text(
        [
            "Rule 4: “1/2 × 8 = 5” is false: one side is 4, the other 5. (row 1, column 1)",
            "Rule 4: The card 7 is in no line. (row 3, column 2)",
            "Rule 6: You need at least 10 equalities, and have 0.",
        ]
    )
    assert accessibility_faults(page) == []

    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="ES:").tap()
    expect(page.locator("#findings li").first).to_contain_text("Regla 4: «1/2 × 8 = 5»")
    page.locator(".menu-button").tap()
    page.get_by_role("button", name="EN:").tap()
    expect(page.locator("#findings li")).to_have_count(3)
    page.get_by_label("Your table").press("1")
    expect(page.locator("#verdict:not(:empty), #findings > *")).to_have_count(0)

    paste(page, "2 + 3 = 5\n. <b> . . .")
    expect(page.get_by_role("alert")).to_contain_text("Line 2, cell 2: “<b>” is not a card.")
    expect(page.locator("#findings > *")).to_have_count(0)
    expect(page.get_by_label("Your table")).to_have_value(re.compile("<b>"))
