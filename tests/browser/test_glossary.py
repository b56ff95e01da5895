import pytest
from playwright.sync_api import expect

from tests.support.lists import fleet
from tests.support.pages import PHONE, inspect, press, settled, start_from, unfold

pytestmark = pytest.mark.browser


def test_a_trait_opens_from_the_editor_the_picker_and_an_offline_table(browse):
    page = browse(PHONE)
    box = page.get_by_role("dialog")
    start_from(page, fleet("ea-early", "ea-early/hyperion"))
    trait = unfold(page, "Hyperion").get_by_role("link", name="Interceptors")
    trait.hover()
    expect(box).to_contain_text("The sources disagree")
    trait.press("Enter")
    expect(box).to_be_focused()
    inspect(page, "glossary")
    page.keyboard.press("Escape")
    expect(box).to_be_hidden()
    expect(trait).to_be_focused()

    page.locator("#open-picker").click()
    offer = page.locator('[id="o-ea-early/sagittarius"]')
    offer.locator("summary").click()
    offer.get_by_role("link", name="Slow-Loading").first.click()
    expect(box).to_contain_text("sit out a turn")
    page.keyboard.press("Escape")
    press(page, "Done")

    press(page, "Play")
    settled(page)
    page.context.set_offline(True)
    page.get_by_role("link", name="Jump Engine").click()
    expect(box).to_contain_text("Not recovered")
    press(page, "Close")
    expect(box).to_be_hidden()
