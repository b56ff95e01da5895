"""The editor under real conditions: slow links, lost replies, two tabs, no JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.support.lists import document, fleet, pick
from tests.support.pages import (
    PHONE,
    add,
    at_both_widths,
    expect_verdict,
    fill,
    inspect,
    press,
    settled,
    start_from,
    unfold,
)

pytestmark = pytest.mark.browser
MORE = "One more G'Quan-class Heavy Cruiser"


@pytest.fixture
def editor(browse):
    page = browse()
    start_from(page, fleet("narn", "narn/gquan", points=20))
    return page


def slow_down(page, latency):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", {**conditions, "latency": latency})


def test_five_fast_taps_on_a_slow_connection_add_five(editor):
    slow_down(editor, 600)
    editor.get_by_label(MORE).click(click_count=5)
    expect(editor.locator("#saved")).to_have_text("Saving…")
    settled(editor)
    expect(editor.locator(".count")).to_have_text("6")


def test_an_edit_whose_reply_is_lost_is_retried_and_counts_once(editor):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    editor.route("**/edit/", lose_the_reply, times=1)
    press(editor, MORE)
    expect(editor.locator("#unsaved")).to_contain_text("1 edit is not saved yet")
    settled(editor)
    expect(editor.locator("#unsaved")).to_be_hidden()
    expect(editor.locator(".count")).to_have_text("2")


def test_a_tab_that_is_offline_or_signed_out_says_so(editor):
    editor.context.set_offline(True)
    editor.locator("#rows .row-title").click()
    expect(editor.locator("#refusal")).to_have_text("Opening that needs a connection.")
    editor.context.set_offline(False)
    editor.context.clear_cookies()
    press(editor, MORE)
    editor.get_by_text("Signed out? 1 edit is not saved yet").click()
    expect(editor.locator("#sign-in")).to_be_visible()


def test_edits_made_offline_are_shown_and_sent_when_the_connection_is_back(editor):
    editor.context.set_offline(True)
    editor.get_by_label(MORE).click(click_count=2)
    expect(editor.locator("#unsaved")).to_contain_text("2 edits are not saved yet")
    expect(editor.locator("#unsaved")).to_contain_text(MORE)
    inspect(editor, "editor-offline")
    editor.context.set_offline(False)
    settled(editor)
    expect(editor.locator(".count")).to_have_text("3")


def test_unsent_edits_outlive_the_tab(editor):
    context, url = editor.context, editor.url
    editor.route("**/edit/", lambda route: route.abort())
    press(editor, MORE)
    expect(editor.locator("#unsaved")).to_be_visible()
    editor.close()
    again = context.new_page()
    again.goto(url)
    expect(again.locator(".count")).to_have_text("2")


def test_two_tabs_lose_no_edit(editor):
    other = editor.context.new_page()
    other.goto(editor.url)
    here, there = unfold(editor, "G'Quan"), unfold(other, "G'Quan")
    fill(here, Name="G'Tok")
    settled(editor)
    fill(there, Notes="Flagship")
    add(other, "narn/katoc")
    add(editor, "narn/varnic")
    expect(editor.locator("#rows > li")).to_have_count(3)
    expect(here.get_by_label("Name")).to_have_value("G'Tok")
    expect(here.get_by_label("Notes")).to_have_value("Flagship")

    press(editor, "Remove G'Tok")
    settled(editor)
    press(other, "One more G'Tok")
    expect(other.locator("#refusal")).to_contain_text("no longer in the list")
    expect(other.locator("#rows > li")).to_have_count(2)


def test_typing_focus_search_and_open_stats_survive_a_swap(editor):
    editor.locator("#search").fill("gquan")
    editor.locator(".offer:visible summary").first.click()
    expect(editor.locator(".offer .stats")).to_contain_text("Hull")
    panel = unfold(editor, "G'Quan")
    slow_down(editor, 300)
    panel.get_by_label("Name").fill("G'Tok")
    panel.get_by_label("Notes").press_sequentially("Holds the centre", delay=60)
    settled(editor)
    expect(panel.get_by_label("Notes")).to_be_focused()
    expect(panel.get_by_label("Notes")).to_have_value("Holds the centre")
    expect(editor.locator(".offer:visible")).to_have_count(1)
    expect(editor.locator(".offer .stats")).to_be_visible()

    press(editor, "Sheet")
    editor.wait_for_url("**/sheet/")
    expect(editor.locator(".notes")).to_have_text("Holds the centre")


def test_the_picker_marks_and_filters_what_fits(browse):
    page = browse(PHONE)
    start_from(page, fleet("narn", pick("narn/gquan", 2)))
    press(page, "Add")
    expect(page.locator('[id="o-narn/gquan"] .obstacle')).to_have_text("Over budget")
    page.locator('[id="o-narn/kabintak"] summary').click()
    expect(page.locator(".offer .stats")).to_be_visible()
    inspect(page, "picker")
    page.get_by_label("Fits").check()
    expect(page.locator("#shelf h2:visible")).to_have_text(["Raid", "Skirmish", "Patrol"])
    sizes = page.locator("button:visible").evaluate_all("all => all.map(b => b.offsetHeight)")
    assert min(sizes) >= 44


def test_history_and_the_bin_bring_things_back(page):
    start_from(page, fleet("narn", "narn/gquan"))
    add(page, "narn/katoc")
    press(page, "History")
    inspect(page, "history")
    press(page, "Restore version 1")
    expect(page.locator("#rows > li")).to_have_count(1)
    press(page, "My lists")
    press(page, "Duplicate Test list")
    press(page, "My lists")
    inspect(page, "my-lists")
    page.get_by_label("Tick Test list", exact=True).check()
    press(page, "All")
    page.locator("summary", has_text="Move").click()
    page.get_by_label("To a new folder").fill("League")
    page.keyboard.press("Enter")
    expect(page.locator(".messages")).to_have_text("2 lists are now in League.")
    press(page, "Delete Test list")
    press(page, "Bin")
    inspect(page, "bin")
    press(page, "Restore")
    expect(page.locator("h1")).to_have_text("Test list")


def test_the_editor_works_without_javascript(browse):
    page = browse(java_script_enabled=False)
    page.goto("/new/acta/")
    press(page, "Narn")
    press(page, "Add G'Quan-class Heavy Cruiser")
    press(page, MORE)
    page.locator("#rows .row-title").click()
    page.locator(".edit > summary").click()
    page.get_by_label("Name", exact=True).fill("G'Tok")
    press(page, "Save")
    expect(page.locator("#rows .row-title")).to_contain_text("G'Tok")
    expect(page.locator("#status")).to_contain_text("4 of 5 raid points")


def test_a_first_visit_to_the_largest_picker_transfers_at_most_150_kb(browse):
    page = browse()
    start_from(page, fleet("isa", *["isa/white-star"] * 10))
    fresh = browse(storage_state=page.context.storage_state())
    requests = []
    fresh.on("requestfinished", lambda request: requests.append(request))
    fresh.goto(page.url, wait_until="networkidle")
    sizes = [request.sizes() for request in requests]
    assert len(sizes) > 8
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"A first visit transfers {total:,} bytes.")
    assert total <= 150_000


def hold_edits(page):
    """Keeps edits from reaching the server until the function that it gives is called."""
    held = []
    page.route("**/edit/", lambda route: held.append(route), times=1)

    def release():
        held[0].continue_()
        settled(page)

    return release


def double_tap(page, button, pause):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    for wait in (pause, 0):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(wait)
    settled(page)


def test_a_count_and_a_removal_show_before_the_reply(browse):
    page = browse(PHONE)
    start_from(page, fleet("narn", "narn/gquan", "narn/katoc", points=20))
    release = hold_edits(page)
    press(page, MORE)
    press(page, "Remove Ka'Toc-class Battle Destroyer")
    expect(page.locator(".count:visible")).to_have_text(["2"])
    expect(page.get_by_label("One fewer G'Quan")).to_be_visible()
    expect(page.locator("#budget b")).to_have_text("Checking…")
    inspect(page, "editor-checking")
    release()
    expect_verdict(page, "Legal", "4 of 20 raid points")
    expect(page.locator(".count")).to_have_text(["2"])


@pytest.mark.parametrize("pause", [30, 250])
def test_two_quick_taps_on_a_bin_remove_one_ship(page, pause):
    start_from(page, fleet("narn", *(pick("narn/katoc", name=name) for name in "ABC")))
    double_tap(page, page.get_by_label("Remove A"), pause)
    expect(page.locator("#rows .row-title b")).to_have_text(["B", "C"])


@pytest.mark.parametrize("only_fitting", [False, True])
@at_both_widths
def test_two_quick_taps_on_a_picker_row_add_no_other_ship(page, only_fitting):
    start_from(page, fleet("narn", pick("narn/gquan", 2)))
    if page.locator("#open-picker").is_visible():
        press(page, "Add")
    page.get_by_label("Fits").set_checked(only_fitting)
    double_tap(page, page.locator('[id="add-narn/varnic"]'), 250)
    expect(page.locator("#rows .row-title b")).to_contain_text(["G'Quan", "Var'Nic"])
    # The row stays under the finger when the budget is spent, even with "Fits".
    expect(page.locator(".count")).to_have_text(["2", "2"])


@at_both_widths
def test_a_ship_moves_into_between_and_out_of_fleets(page):
    fleets = (pick("fleet", name=name) for name in ("Red", "Blue"))
    start_from(page, document("ship-types", *fleets, pick("ca", 2, name="Picket")))
    for place, holder in (("Red", 0), ("Blue", 1), ("The main list", 2)):
        panel = unfold(page, "Picket")
        if not panel.locator("details.move[open]").count():
            panel.locator(".move > summary").click()
        expect(panel.get_by_label(f"Move to {place}")).to_be_visible()
        if holder == 1:
            inspect(page, "editor-move")
        press(page, f"Move to {place}")
        settled(page)
        expect(page.locator("#rows > li").nth(holder)).to_contain_text("Picket")


def drag(page, title, onto, height=0.5):
    """By touch, to that share of the way down `onto`."""
    grip = page.locator(".row-head", has_text=title).locator(".grip").bounding_box()
    box, session = onto.bounding_box(), page.context.new_cdp_session(page)

    def touch(kind, *points):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    touch("touchStart", {"x": grip["x"] + 20, "y": grip["y"] + 20})
    with page.expect_response("**/move/*"):
        touch("touchMove", {"x": box["x"] + 90, "y": box["y"] + box["height"] * height})
    expect(onto).to_have_attribute("data-drop", "into" if height == 0.5 else "before")
    with page.expect_response("**/edit/"):
        touch("touchEnd")
    settled(page)


def test_a_ship_is_dragged_along_the_list_and_into_a_squadron(browse):
    page = browse({**PHONE, "height": 900}, has_touch=True)
    start_from(page, fleet("narn", *(pick("narn/katoc", name=name) for name in ("Ash", "Elm"))))
    drag(page, "Elm", page.locator("#rows > li").first, height=0.1)
    expect(page.locator("#rows .row-title b")).to_have_text(["Elm", "Ash"])
    press(page, "By squadron")
    settled(page)
    drag(page, "Ash", page.locator(".heading", has_text="Alpha"))
    expect(page.locator("#rows :is(h2, .row-title b)")).to_have_text(
        ["Alpha", "Ash", "Bravo", "No squadron", "Elm"]
    )
    inspect(page, "editor-squadrons")
