import pytest
from playwright.sync_api import expect

from tests.support.lists import fleet, pick
from tests.support.pages import PHONE, add, inspect, press, start_from

pytestmark = pytest.mark.browser


def test_a_visitor_records_miniatures_and_sees_what_a_list_lacks(browse):
    page = browse(PHONE)
    page.goto("/collection/acta/")
    page.get_by_label("Search the miniatures").fill("gquan")
    page.get_by_label("One more G'Quan-class").click(click_count=2)
    expect(page.locator("#state")).to_have_text("2 owned · Saved")
    inspect(page, "collection")

    press(page, "Import")
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Ship,Qty\nFrazi,6\nThentos,1"}
    page.get_by_label("CSV or XLSX file").set_input_files(file)
    press(page, "Preview")
    page.get_by_label("Row 3, column A").select_option("narn/thentus")
    inspect(page, "collection-preview")
    press(page, "Add to my collection")
    expect(page.locator("#state")).to_contain_text("9 owned")

    start_from(page, fleet("narn", pick("narn/gquan", 2)))
    page.locator("#open-picker").click()
    page.get_by_label("Owned", exact=True).check()
    expect(page.locator('[id="o-narn/katoc"]')).to_be_hidden()
    inspect(page, "collection-picker")
    add(page, "narn/glan")
    expect(page.locator("#lacking li")).to_have_text("1 \u00d7 G'Lan-class Mag Cruiser")
    inspect(page, "collection-lacking")
