"""The picker as a player uses it."""

import pytest
from playwright.sync_api import expect

from tests.support.lists import fleet, pick
from tests.support.pages import PHONE, fill, inspect, press, settled, start_from, unfold

pytestmark = pytest.mark.browser


def row(page, ship):
    return page.locator(f'[id="o-narn/{ship}"]')


def test_on_a_phone_taps_count_offline_and_back_closes_each_sheet(browse):
    page = browse(PHONE)
    start_from(page, fleet("narn", pick("narn/gquan", name="G'Tok")))
    editor, steps = page.url, page.evaluate("(window.unreloaded = true, history.length)")
    page.locator("#open-picker").click()
    gquan = row(page, "gquan")
    gquan.scroll_into_view_if_needed()
    place = gquan.bounding_box()
    page.context.set_offline(True)
    for button, count in (("Add", "2"), ("Add", "3"), ("Take out one", "2")):
        gquan.get_by_label(button).dispatch_event("click")
        expect(gquan.locator(".tally")).to_have_text(count)
    page.context.set_offline(False)
    settled(page)
    expect(gquan.locator(".obstacle")).to_have_text("Over budget")
    assert gquan.bounding_box() == place

    for ship in ("gquan", "varnic"):
        row(page, ship).get_by_label("Compare").check()
    page.locator("#compare-ticked").click()
    page.locator("#compared").get_by_label("Add Var'Nic").click()
    expect(page.locator("#compared .tally")).to_have_text(["2", "1"])
    inspect(page, "side-by-side")
    page.go_back()
    expect(page.locator("#compare-ticked")).to_be_focused()
    page.go_back()
    expect(page.locator("#picker")).to_be_hidden()
    expect(page.locator("#open-picker")).to_be_focused()
    for close in (lambda: page.keyboard.press("Escape"), lambda: press(page, "Done")):
        page.locator("#open-picker").click()
        close()
        expect(page.locator("#picker")).to_be_hidden()
    settled(page)
    assert page.evaluate("[window.unreloaded, history.length]") == [True, steps + 1]
    assert page.url == editor


def test_a_change_of_fleet_keeps_the_choices_that_still_find_something(browse):
    page = browse()
    start_from(page, fleet("narn"))
    page.locator("#sort").select_option(label="Speed")
    page.locator("#only-group").select_option("War")
    page.locator("#search").fill("katoc")
    expect(page.locator("#no-match p")).to_have_text(
        "No ship here matches “katoc” and is under War."
    )
    press(page, "Clear the filters")
    page.locator("#only-group").select_option("Skirmish")
    page.locator("#search").fill("katoc")
    fill(unfold(page, "settings"), Fleet="centauri")
    expect(page.locator("#search")).to_have_value("")
    for _ in ("as it is", "reloaded"):
        expect(page.locator("#only-group")).to_have_value("Skirmish")
        shown = page.locator(".offer:visible .sorted").all_text_contents()
        speeds = [int(text.split()[1]) for text in shown]
        assert len(set(speeds)) > 1
        assert speeds == sorted(speeds, reverse=True)
        page.reload()


#: An iPhone counts each tap as a first one. Sent from the page, so that no time passes between.
IPHONE_TAP = """(ids) => ids.forEach((id) => {
    const [button, bubbles, cancelable] = [document.getElementById(id), true, true];
    button.dispatchEvent(new PointerEvent("pointerdown", { bubbles, pointerType: "touch" }));
    const { x, y } = button.getBoundingClientRect();
    const tap = { bubbles, cancelable, detail: 1, clientX: x + 9, clientY: y + 9 };
    button.dispatchEvent(new MouseEvent("click", tap));
})"""


def test_an_iphones_taps_save_a_field_that_keeps_the_focus_and_open_the_picker_once(browse):
    page = browse(PHONE)
    start_from(page, fleet("narn", "narn/gquan"))
    unfold(page, "G'Quan").get_by_label("Name", exact=True).fill("G'Tok")
    page.evaluate(IPHONE_TAP, [page.locator("[id^=more-]").get_attribute("id")])
    expect(page.locator("#rows .row-title b")).to_have_text("G'Tok")
    page.evaluate(IPHONE_TAP, ["open-picker", "close-picker"])
    expect(page.locator("#picker")).to_be_visible()
