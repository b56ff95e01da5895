"""A new player's path, from the home page to a PDF."""

import pytest
from playwright.sync_api import expect

from tests.support.lists import pdf_text
from tests.support.pages import PHONE, at_both_widths, download, inspect, press, settled

pytestmark = pytest.mark.browser

#: Counts in the tab's storage, which outlasts each page.
COUNT_TAPS = """addEventListener("pointerup", () => {
    sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
}, true)"""
SHIPS = ["narn/gquan", "narn/katoc", "narn/katoc"]


@at_both_widths
def test_a_pdf_is_at_most_five_taps_from_the_home_page_besides_the_ships(page):
    page.add_init_script(COUNT_TAPS)
    page.goto("/")
    inspect(page, "home")
    page.get_by_role("link", name="A Call to Arms").first.click()
    inspect(page, "factions")
    press(page, "Narn")
    expect(page.locator("h1")).to_have_text("Narn, 5 Raid")
    expect(page.locator("#status h2")).to_have_text("Empty")
    expect(page.locator("main .error:visible")).to_have_count(0)
    inspect(page, "empty-list")
    on_phone = page.viewport_size == PHONE
    if on_phone:
        press(page, "Choose ships")
    for entry in SHIPS:
        page.locator(f'[id="add-{entry}"]').click()
        settled(page)
    if on_phone:
        press(page, "Done")
    expect(page.locator("#pdf")).to_be_in_viewport()
    sheet = pdf_text(download(page, "Download PDF"))

    assert int(page.evaluate("sessionStorage.taps")) - len(SHIPS) == (5 if on_phone else 3)
    assert "Narn, 5 Raid" in sheet
    assert "G'Quan" in sheet
    inspect(page, "first-list")


def test_enter_in_a_setting_keeps_it_and_chooses_no_faction(browse):
    page = browse(PHONE)
    page.goto("/new/acta/")
    page.get_by_label("Points").fill("7")
    with page.expect_navigation():
        page.get_by_label("Points").press("Enter")
    press(page, "Vree")
    expect(page.locator("h1")).to_have_text("Vree, 7 Raid")
