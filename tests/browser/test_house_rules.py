import pytest
from playwright.sync_api import expect

from tests.support.lists import army
from tests.support.pages import DESKTOP, PHONE, fill, inspect, press, settled, start_from

pytestmark = pytest.mark.browser


def look(page, name):
    for viewport in (PHONE, DESKTOP):
        page.set_viewport_size(viewport)
        inspect(page, name)


def test_a_house_rule_reaches_a_list_when_its_owner_moves_it(browse):
    page = browse()
    page.goto("/account/sign-up/")
    page.locator("[name=username]").fill("house-owner")
    for box in page.locator("[type=password]").all():
        box.fill("a long password")
    box.press("Enter")
    page.wait_for_url(lambda url: "sign-up" not in url)
    start_from(page, army("dropship"))
    editor, total = page.url, page.locator("#status p")
    expect(total).to_contain_text("100 ")

    page.goto("/clubs/new/")
    page.locator("main [name=name]").fill("Test club")
    page.locator("main [name=name]").press("Enter")
    press(page, "House rules")
    page.get_by_label("Copy from").select_option(label="Tomorrow's War Balance Project, version 2")
    fill(page, Name="Club prices")
    press(page, "Copy to a draft")
    look(page, "house-entries")
    press(page, "Edit Strategic dropship")
    fill(page, Price=175)
    look(page, "house-entry")
    press(page, "Save")
    press(page, "Publish")
    press(page, "Publish version 1")
    expect(page.get_by_text("Published Club prices, version 1.")).to_be_visible()

    page.goto(editor)
    expect(total).to_contain_text("100 ")
    page.goto(editor.split("?")[0] + "rules/")
    press(page, "Preview Club prices, version 1")
    expect(page.get_by_role("row", name="Strategic dropship: Cost")).to_contain_text("175")
    press(page, "Move the list")
    expect(total).to_contain_text("175 ")
    expect(page.get_by_text("House rules").first).to_be_visible()
    page.get_by_role("button", name="Undo").first.click()
    settled(page)
    expect(total).to_contain_text("100 ")
