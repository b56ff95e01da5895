"""Two tabs or two devices on one list, collection or battle: nothing is lost without a word."""

import random
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from tests.support.lists import fleet, pick
from tests.support.pages import PHONE, add, fill, inspect, press, settled, start_from, unfold

pytestmark = pytest.mark.browser
MORE = "One more G'Quan-class Heavy Cruiser"


@pytest.fixture
def tabs(browse):
    page = browse(PHONE)
    start_from(page, fleet("narn", "narn/gquan", points=20))
    return page, second_tab(page)


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    settled(other)
    return other


def second_device(browse, page):
    other = browse(PHONE, storage_state=page.context.storage_state())
    other.goto(page.url)
    settled(other)
    return other


def values(page):
    return page.locator(".question dd")


@pytest.mark.parametrize(
    ("answer", "name"), [("Use mine", "Mine"), ("Keep the saved one", "Theirs")]
)
def test_two_names_are_both_shown_until_the_player_picks(tabs, answer, name):
    first, second = tabs
    here, there = unfold(first, "G'Quan"), unfold(second, "G'Quan")
    fill(here, Name="Theirs")
    settled(first)
    fill(there, Name="Mine")
    expect(values(second)).to_have_text(["Theirs", "Mine"])
    expect(second.locator("#saved")).to_have_text("Not saved")
    second.reload()
    expect(values(second)).to_have_text(["Theirs", "Mine"])
    inspect(second, "editor-conflict")
    press(second, answer)
    settled(second)
    expect(second.locator("#saved")).to_have_text("Saved")
    expect(there.get_by_label("Name")).to_have_value(name)
    first.reload()
    expect(first.locator("#rows .row-title b")).to_have_text(name)
    expect(values(first)).to_have_count(0)


def test_a_rename_queued_offline_is_not_replayed_over_a_newer_name(browse, tabs):
    laptop = tabs[0]
    phone = second_device(browse, laptop)
    panel = unfold(phone, "G'Quan")
    phone.context.set_offline(True)
    fill(panel, Name="Draft")
    fill(panel, Name="Offline")
    fill(panel, Notes="Written in the basement")
    fill(unfold(laptop, "G'Quan"), Name="Newer")
    settled(laptop)
    phone.context.set_offline(False)
    settled(phone)
    expect(values(phone)).to_have_text(["Newer", "Offline"])
    expect(panel.get_by_label("Name")).to_have_value("Newer")
    expect(panel.get_by_label("Notes")).to_have_value("Written in the basement")


def test_a_name_that_arrives_while_one_is_being_typed_has_not_been_seen(tabs):
    first, second = tabs
    panel = unfold(second, "G'Quan")
    panel.get_by_label("Name").press_sequentially("Mine")
    fill(unfold(first, "G'Quan"), Name="Theirs")
    settled(first)
    second.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(second.locator("#rows .row-title b")).to_have_text("Theirs")
    panel.get_by_label("Name").press("Enter")
    expect(values(second)).to_have_text(["Theirs", "Mine"])


def test_undo_in_a_stale_tab_asks_first(tabs):
    first, second = tabs
    press(second, MORE)
    settled(second)
    add(first, "narn/katoc")
    press(second, "Undo")
    expect(second.locator(".question")).to_contain_text("Next to undo: Added Ka'Toc")
    expect(second.locator(".count")).to_have_text(["2", "1"])
    press(second, "Undo that")
    expect(second.locator(".count")).to_have_text(["2"])


def test_a_tab_whose_list_is_in_the_bin_keeps_its_edit_until_the_list_is_back(tabs):
    first, second = tabs
    press(first, "My lists")
    press(first, "Delete Test list")
    press(second, MORE)
    expect(second.locator("#unsaved")).to_contain_text("This list is in the bin.")
    expect(second.locator("#saved")).to_have_text("Not saved")
    inspect(second, "editor-binned")
    press(second, "Take it out")
    expect(second.locator("#saved")).to_have_text("Saved")
    expect(second.locator(".count")).to_have_text("2")


def test_a_tab_whose_list_was_deleted_for_good_says_so(tabs):
    first, second = tabs
    press(first, "My lists")
    press(first, "Delete Test list")
    press(first, "Bin")
    first.on("dialog", lambda dialog: dialog.accept())
    first.get_by_role("button", name="Delete").click()
    expect(first.locator(".messages")).to_contain_text("deleted for good")
    second.locator("#rows .row-title").click()
    expect(second.locator("#unsaved")).to_contain_text("This list was deleted")
    expect(second.locator("#saved")).to_have_text("Not saved")


def test_a_stale_collection_tab_loses_no_count(browse):
    first = browse(PHONE)
    first.goto("/collection/acta/")
    second = second_tab(first)
    field = "G'Quan-class Heavy Cruiser (Narn Regime)"
    first.get_by_label(f"One more {field}").click(click_count=4)
    settled(first)
    second.get_by_label(f"One more {field}").click()
    expect(second.locator("#state")).to_have_text("5 owned · Saved")
    first.get_by_label(field, exact=True).fill("2")
    first.keyboard.press("Enter")
    expect(values(first)).to_have_text("Saved: 5. Yours: 2.")
    inspect(first, "collection-conflict")
    press(first, "Keep the saved one")
    expect(first.get_by_label(field, exact=True)).to_have_value("5")


def test_two_tabs_at_the_table_share_one_log_and_send_a_tap_that_the_first_release_left(tabs):
    first = tabs[0]
    press(first, "Play")
    press(first, "Next turn")
    settled(first)
    value = first.get_by_label("Mark 1 damage").first.get_attribute("value")
    card = dict(parse_qsl(value))["unit"]
    left = {"values": {"op": "mark", "card": card, "track": "damage", "step": 5, "key": "1-2"}}
    first.evaluate(
        "x => localStorage[`edit:${location.pathname}edit/:1-2`] = JSON.stringify(x)", left
    )
    second = second_tab(first)
    expect(first.locator("#latest")).to_contain_text("Damage 70 → 65")
    press(second, "Undo")
    expect(first.locator("#latest")).to_contain_text("Undid")
    expect(first.locator("#stage")).to_have_text("Turn 2")


def test_an_edit_that_the_first_release_left_unsent_is_sent(tabs):
    page = tabs[0]
    left = {"values": {"do": "op=add&entry=narn%2Fkatoc", "key": "1-2"}, "label": "Add", "order": 1}
    page.evaluate(
        "x => localStorage[`edit:${location.pathname}edit/:1-2`] = JSON.stringify(x)", left
    )
    page.reload()
    expect(page.locator("#rows > li")).to_have_count(2)


@pytest.mark.parametrize("devices", [1, 2])
def test_a_lossy_network_and_reloads_lose_no_tap_and_no_name(browse, devices):
    dice, first = random.Random(devices), browse()
    start_from(first, fleet("narn", pick("narn/gquan", name="name"), points=99))
    unfold(first, "name")
    pages = [first, second_tab(first) if devices == 1 else second_device(browse, first)]

    def lossy(route):
        fate = dice.random()
        if fate > 0.4:
            return route.continue_()
        if fate > 0.2:
            route.fetch()
        return route.abort()

    for page in pages:
        page.on("dialog", lambda dialog: dialog.accept())
        page.route("**/edit/", lossy)
    steps = random.Random(7)
    taps, typed, typed_over = 0, set(), set()
    for number in range(30):
        page, step = steps.choice(pages), steps.random()
        if step < 0.5:
            page.locator("[id^=more-]").dispatch_event("click")
            taps += 1
        elif step < 0.85:
            field = page.get_by_label("Name", exact=True)
            field.focus()
            typed.add(name := f"name {number}")
            # One script, so that no reply comes between reading the field and typing in it.
            typed_over.add(field.evaluate(TYPE, name))
        else:
            page.reload()
        page.evaluate("dispatchEvent(new Event('online'))")
    for page in pages:
        page.unroute_all(behavior="wait")
        page.reload()
        settled(page)

    first.reload()
    expect(first.locator(".count")).to_have_text(str(1 + taps))
    asked = {text for page in pages for text in values(page).all_text_contents()}
    assert typed <= {first.locator("#rows .row-title b").text_content()} | typed_over | asked


TYPE = """(field, name) => {
    const before = field.value;
    field.value = name;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    return before;
}"""


def test_a_question_survives_a_second_tab_that_holds_the_same_edit(browse, tabs):
    laptop = tabs[0]
    first = second_device(browse, laptop)
    panel = unfold(first, "G'Quan")
    first.context.route("**/edit/", lambda route: route.abort())
    fill(panel, Name="Mine")
    second = first.context.new_page()
    second.route("**/edit/", lambda route: route.abort())
    second.goto(first.url)
    expect(second.locator("#unsaved")).to_be_visible()
    fill(unfold(laptop, "G'Quan"), Name="Theirs")
    settled(laptop)
    first.context.unroute("**/edit/")
    first.evaluate("dispatchEvent(new Event('online'))")
    expect(values(second)).to_have_text(["Theirs", "Mine"])
    first.reload()
    expect(values(first)).to_have_text(["Theirs", "Mine"])
    press(first, "Keep the saved one")
    expect(values(second)).to_have_count(0)
