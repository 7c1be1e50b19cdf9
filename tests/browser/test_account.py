"""The account's forms, as a player uses them."""

from playwright.sync_api import expect

from tests.support.browser import accessibility_faults
from tests.support.records import PASSWORD

NEW = "a second long password"


def submit(page, title, /, **fields):
    form = page.get_by_role("form", name=title)
    for name, value in fields.items():
        form.locator(f"[name={name}]").fill(value)
    page.keyboard.press("Enter")
    return form


def test_each_form_says_what_happened_and_nothing_older(phone, site):
    page, notice = phone, phone.locator("#notice")
    page.goto("/account")
    submit(page, "Register", name="Forms", password=PASSWORD)
    expect(notice).to_contain_text("Your account is ready")
    site.call("POST", "/tokens", {"name": "Forms", "password": PASSWORD})
    page.reload()
    expect(notice).to_be_hidden()
    expect(page.locator(".entry")).to_have_count(2)

    page.get_by_label("Show the password").check()
    submit(page, "Change the password", password=PASSWORD, new_password=NEW)
    expect(notice).to_contain_text("Your password is changed")
    expect(notice).to_be_in_viewport()
    expect(page.locator(".entry")).to_have_count(1)
    expect(page.locator("[name=new_password]")).to_have_attribute("type", "password")
    assert accessibility_faults(page) == []

    form = submit(page, "Change the password", password=PASSWORD, new_password=NEW)
    expect(form.get_by_role("alert")).to_have_text("That is not your password.")
    expect(notice).to_be_hidden()

    submit(page, "Delete the account", password=NEW)
    page.get_by_role("dialog").get_by_role("button", name="Delete the account").click()
    expect(notice).to_contain_text("Your account is deleted")


def test_filter_tabs_fit_a_thumb(phone):
    phone.goto("/history?game=roma")
    assert min(tab.bounding_box()["height"] for tab in phone.locator(".tabs a").all()) >= 44
