"""Searches, paging, comments and calculators, which htmx updates without loading a page."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from rules.engine.search import keywords
from tests.support.lists import army, fleet
from tests.support.pages import PHONE, at_both_widths, fill, inspect, press
from tests.support.searches import FOUND, NOT_FOUND
from tests.support.visitor import Visitor
from tests.support.world import find

pytestmark = pytest.mark.browser

UNREACHABLE = "The server cannot be reached. Check your connection, and try again."
REFUELLING = "/examples/vargr/deneb-task-force/?tool=refuelling"


@pytest.fixture(scope="module")
def club(server):
    """Its library holds a page of Narn patrols, and two lists more."""
    owner = Visitor(server.url)
    owner.sign_up("librarian")
    path = owner.post("/clubs/new/", {"name": "Library Club"}).removesuffix("members/")
    patrols = [fleet("narn", "narn/katoc", name=f"Patrol {number}") for number in range(25)]
    for document in (*patrols, army(name="Militia")):
        owner.post(f"{path}{owner.start(document)[1:]}share/", {})
    return SimpleNamespace(owner=owner, path=path)


@pytest.fixture
def listing(club):
    """A list in the library, with no comments yet. It leaves the library afterwards."""
    own = club.owner.start(fleet("vree", "vree/xill", name="Saucers"))
    path = club.path + own[1:]
    club.owner.post(f"{path}share/", {})
    yield path
    club.owner.post(f"{own}delete/", {})


def visit(page, person, path):
    """Opens the page, and marks it so that `stayed` can tell if another has been loaded."""
    page.context.add_cookies(person.browser_cookies())
    page.goto(path)
    page.evaluate("window.marked = true")


def stayed(page):
    return page.evaluate("window.marked === true")


def titles(page):
    return page.locator("#results .cards h2")


def expect_whole_page(page):
    expect(page.get_by_role("navigation", name="Site")).to_be_visible()


def test_the_library_is_searched_while_typing(page, club):
    visit(page, club.owner, club.path)
    page.get_by_text("Search and filter").click()
    box = page.get_by_label("Search", exact=True)
    box.press_sequentially("patrol")
    expect(titles(page).first).to_have_text("Patrol 24")
    page.keyboard.type(" 17")
    expect(titles(page)).to_have_text(["Patrol 17"])
    expect(box).to_be_focused()
    inspect(page, "library-search")
    fill(page, Legality="false")
    expect(page.locator("#results")).to_have_text("No list matches.")
    assert stayed(page)

    page.reload()
    expect(box).to_have_value("patrol 17")
    expect(page.locator("#results")).to_have_text("No list matches.")


@pytest.mark.parametrize("where", ["library", "my-lists"])
@at_both_widths
def test_paging_keeps_the_search_and_back_gives_a_whole_page(page, club, where):
    visit(page, club.owner, (club.path if where == "library" else "/lists/") + "?q=patrol")
    press(page, "Next")
    expect(titles(page)).to_have_text(["Patrol 0"])
    expect(titles(page)).to_be_in_viewport()
    expect(page).to_have_url(re.compile(r"\?q=patrol&page=2$"))
    assert stayed(page)
    inspect(page, f"{where}-page-2")

    press(page, "Patrol 0")
    page.go_back()
    expect(titles(page)).to_have_text(["Patrol 0"])
    expect_whole_page(page)
    page.go_back()
    expect(titles(page)).to_have_count(24)
    expect_whole_page(page)


def test_buttons_work_in_the_results_of_a_search_of_my_lists(page, server):
    visitor = Visitor(server.url)
    for name in ("Militia", "Marines"):
        visitor.start(army(name=name))
    visit(page, visitor, "/lists/?q=nothing")
    expect(page.locator("#results")).to_contain_text("only this browser's lists were searched")
    page.get_by_label("Search my lists").fill("mari")
    expect(titles(page)).to_have_text(["Marines"])
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert stayed(page)
    inspect(page, "my-lists-search")
    press(page, "Delete Marines")
    expect(titles(page)).to_have_text(["Militia"])


def test_the_reference_is_searched_filtered_and_paged(page, server):
    visitor = Visitor(server.url)
    visit(page, visitor, find(visitor, "/rules/", r"/rules/acta/\d+/") + "entries/")
    first = page.locator("#results tbody th").first
    before = first.inner_text()
    press(page, "Next")
    expect(first).not_to_have_text(before)
    expect(first).to_be_in_viewport()
    for order in ("ascending", "descending"):
        press(page, "Damage")
        expect(page.locator(f"[aria-sort={order}]")).to_have_text("Damage")
    page.get_by_label("Search the reference").fill("whitestar")
    expect(first).to_contain_text("White Star Carrier")
    assert "page=" not in page.url
    inspect(page, "reference-search")
    page.get_by_label("Faction", exact=True).select_option(index=1)
    expect(page.locator("#results")).to_have_text("0 found")
    assert stayed(page)
    found = "([query, among]) => Search.finder(query)(among)"
    for cases, expected in ((FOUND, True), (NOT_FOUND, False)):
        for query, phrases in cases:
            assert page.evaluate(found, [query, keywords(*phrases)]) is expected, query


def test_a_slow_answer_does_not_replace_a_newer_one(browse, club):
    page, held = browse(), []
    visit(page, club.owner, "/lists/")
    page.route("**/?q=patrol", lambda route: held.append(route))
    with page.expect_request("**/?q=patrol"):
        page.get_by_label("Search my lists").fill("patrol")
    with page.expect_event("requestfailed"):
        page.get_by_label("Search my lists").fill("militia")
    expect(titles(page)).to_have_text(["Militia"])
    expect(page.locator("#failure")).to_be_empty()
    held[0].abort()


def test_comments_are_posted_once_and_deleted_in_place(page, club, listing):
    visit(page, club.owner, listing)
    box, notes = page.get_by_label("Your comment"), page.locator("#thread .notes")
    box.fill("Bring more fighters.")
    page.get_by_role("button", name="Comment").evaluate("b => (b.click(), b.click())")
    expect(notes).to_have_text(["Bring more fighters."])
    expect(box).to_have_value("")
    box.fill("   ")
    press(page, "Comment")
    expect(page.locator("#comments .errorlist")).to_be_visible()
    box.fill("Or fewer.")
    press(page, "Comment")
    expect(notes).to_have_text(["Bring more fighters.", "Or fewer."])
    # The server writes a time with its zone, and the script rewrites it without.
    expect(page.locator("#thread time").last).not_to_contain_text("UTC")
    inspect(page, "comments")

    box.fill("Half a thought")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_label("Delete this comment").first.click()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Delete this comment").last.click()
    expect(notes).to_have_text(["Bring more fighters."])
    expect(box).to_have_value("Half a thought")
    assert stayed(page)
    page.reload()
    expect(notes).to_have_text(["Bring more fighters."])


def test_a_comment_that_fails_says_why_and_is_kept(page, club, listing):
    visit(page, club.owner, listing)
    box = page.get_by_label("Your comment")
    box.fill("Bring more fighters.")

    def expect_failure(text):
        press(page, "Comment")
        expect(page.locator("#failure")).to_contain_text(text)
        expect(page.locator("#failure")).to_be_in_viewport()
        expect(box).to_have_value("Bring more fighters.")

    page.context.set_offline(True)
    expect_failure(UNREACHABLE)
    page.context.set_offline(False)
    for status, text in ((502, "error 502"), (200, "You may need to sign in")):
        reply = {"status": status, "body": "<html><body>Not Battleline</body></html>"}
        page.route("**/comments/", lambda route, _, reply=reply: route.fulfill(**reply), times=1)
        expect_failure(text)
    page.context.clear_cookies(name="sessionid")
    expect_failure("You are not signed in.")
    inspect(page, "comment-failed")

    page.context.add_cookies(club.owner.browser_cookies())
    press(page, "Comment")
    expect(page.locator("#thread .notes")).to_have_text(["Bring more fighters."])
    expect(page.locator("#failure")).to_be_empty()


def test_a_search_that_fails_says_so_and_changes_nothing(page, club):
    visit(page, club.owner, "/lists/?q=militia")
    page.context.set_offline(True)
    page.get_by_label("Search my lists").fill("patrol")
    expect(page.locator("#failure")).to_have_text(UNREACHABLE)
    expect(page.get_by_label("Search my lists")).to_have_value("patrol")
    expect(titles(page)).to_have_text(["Militia"])
    expect(page).to_have_url(re.compile("q=militia$"))


@at_both_widths
def test_a_calculator_works_it_out_in_place_at_an_address_that_can_be_shared(page, server):
    visit(page, Visitor(server.url), REFUELLING)
    report = page.locator("#report")
    before = report.text_content()
    fill(page, Gas_giant=True)
    press(page, "Work it out")
    expect(report).not_to_have_text(before)
    expect(report.locator("h2")).to_be_in_viewport()
    assert stayed(page)
    inspect(page, "calculator")

    after = report.text_content()
    page.reload()
    expect(report).to_have_text(after)
    expect(page.get_by_label("Gas giant")).to_be_checked()


def test_back_from_a_calculators_inputs_shows_what_the_address_says(browse):
    page = browse(PHONE)
    page.goto(REFUELLING)
    report = page.locator("#report")
    before = report.text_content()
    press(page, "Change the inputs")
    fill(page, Gas_giant=True)
    press(page, "Work it out")
    expect(report).not_to_have_text(before)
    page.go_back()
    expect(report).to_have_text(before)
    expect(page.get_by_label("Gas giant")).not_to_be_checked()


def test_all_of_it_works_without_javascript(browse, club, listing):
    page = browse(PHONE, java_script_enabled=False)
    page.context.add_cookies(club.owner.browser_cookies())
    for path in (club.path + "?q=x", "/lists/"):
        page.goto(path)
        page.locator("[name=q]").fill("patrol")
        press(page, "Search")
        press(page, "Next")
        expect(titles(page)).to_have_text(["Patrol 0"])

    page.goto(listing)
    page.get_by_label("Your comment").fill("Bring more fighters.")
    press(page, "Comment")
    expect(page.locator("#thread .notes")).to_have_text(["Bring more fighters."])
    press(page, "Delete this comment")
    expect(page.locator("#thread .notes")).to_have_count(0)

    page.goto(REFUELLING)
    before = page.locator("#report").text_content()
    fill(page, Gas_giant=True)
    press(page, "Work it out")
    expect(page.locator("#report")).not_to_have_text(before)
