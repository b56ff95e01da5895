import pytest
from playwright.sync_api import expect

from tests.support.lists import fleet
from tests.support.pages import inspect, press, start_from

pytestmark = pytest.mark.browser


def test_a_visitor_signs_up_keeps_their_list_and_deletes_the_account(page):
    start_from(page, fleet("narn", "narn/gquan", name="First fleet"))
    page.goto("/account/sign-in/")
    inspect(page, "sign-in")
    press(page, "Create an account")
    page.get_by_label("Username").fill("visitor")
    for field in ("password1", "password2"):
        page.locator(f"[name={field}]").fill("a long password")
    inspect(page, "sign-up")
    press(page, "Create account")
    expect(page.get_by_text("First fleet")).to_be_visible()
    press(page, "Account")
    expect(page.get_by_role("heading", name="Signed in as visitor")).to_be_visible()
    inspect(page, "account")
    press(page, "Delete account")
    page.get_by_label("Your password").fill("a long password")
    inspect(page, "delete-account")
    press(page, "Delete my account")
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
