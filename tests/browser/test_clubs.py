import re

import pytest
from playwright.sync_api import expect

from tests.support.lists import pdf_text
from tests.support.pages import (
    PHONE,
    add,
    download,
    expect_verdict,
    fill,
    inspect,
    press,
    settled,
    unfold,
)

pytestmark = pytest.mark.browser


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    for field in ("password1", "password2"):
        page.locator(f"[name={field}]").fill("a long password")
    press(page, "Create account")


def test_three_users_run_a_club_from_invitation_to_event_pack(browse):
    organiser, first, second = browse(), browse(PHONE), browse(PHONE)
    organiser.on("dialog", lambda dialog: dialog.accept())
    organiser.goto("/account/sign-up/?next=/clubs/new/")
    sign_up(organiser, "organiser")
    fill(organiser, Club_name="Tuesday Club")
    press(organiser, "Create the club")
    invitation = organiser.get_by_label("Invitation link").input_value()
    for page, name in ((first, "first"), (second, "second")):
        page.goto(invitation)
        press(page, "Make an account")
        sign_up(page, name)
        press(page, "Join the club")
    organiser.reload()
    inspect(organiser, "members")

    press(organiser, "Events")
    press(organiser, "New event")
    fill(
        organiser, Event_name="Summer Open", Deadline="2999-06-18T09:00", Time_zone="Europe/London"
    )
    organiser.get_by_label("Game and rule set").select_option(
        label="A Call to Arms, second edition, version 2"
    )
    press(organiser, "Create the event")
    fill(organiser, Format_name="Round 1", Points=3)
    organiser.get_by_text("Limit on numbers 1").click()
    fill(organiser, At_most=2)
    organiser.get_by_label("Ship", exact=True).first.check()
    organiser.get_by_text("Bans and dates").click()
    bans = organiser.locator(".ticks:has([data-narrows])").first
    bans.get_by_role("searchbox").fill("narn gquan")
    expect(bans.locator("label:visible")).to_have_text([re.compile("G'Quan-class")])
    inspect(organiser, "format")
    press(organiser, "Save the format")
    event = organiser.url

    for page, faction, ships in (
        (first, "narn", ["narn/gquan"]),
        (second, "vree", ["vree/xill"] * 3),
    ):
        page.goto(event)
        press(page, "Build a list")
        settings = unfold(page, "settings")
        expect(settings.get_by_label("Points")).to_be_disabled()
        fill(settings, Fleet=faction)
        settled(page)
        add(page, *ships)
    expect_verdict(second, "Not legal", "3 of 3 raid points")
    inspect(second, "editor-event")
    editor = second.url
    for page, button in ((first, "Submit"), (second, "Submit it anyway")):
        press(page, "Submit…")
        press(page, button)
    expect(first.locator("main")).not_to_contain_text("Not legal")

    organiser.reload()
    expect(organiser.locator("#tally")).to_have_text("0 missing · 1 not legal")
    inspect(organiser, "event-organiser")
    card = organiser.get_by_role("region", name="second")
    expect(card).to_contain_text("at most 2 ships; it has 3")
    card.get_by_label("Note").fill("One saucer too many")
    card.get_by_role("button", name="Return").click()
    second.reload()
    expect(second.locator("main")).to_contain_text("One saucer too many")
    inspect(second, "event-player")
    second.goto(editor)
    second.get_by_label("One fewer").click()
    press(second, "Submit…")
    press(second, "Submit")

    organiser.reload()
    card.get_by_role("button", name="Accept").click()
    press(organiser, "Reveal all lists")
    text = pdf_text(download(organiser, "PDF pack"))
    assert all(part in text for part in ("FIRST", "Heavy Cruiser", "SECOND · ROUND 1 · ACCEPTED"))
    assert "second,Round 1,accepted" in download(organiser, "CSV").decode()

    second.goto(editor)
    press(second, "Share")
    press(second, "Share with Tuesday Club")
    press(first, "Clubs")
    press(first, "Tuesday Club")
    first.get_by_text("Search and filter").click()
    inspect(first, "library")
    press(first, "Summer Open: Round 1")
    fill(first, Your_comment="Good luck")
    press(first, "Comment")
    expect(first.locator("#comments")).to_contain_text("Good luck")
    press(first, "Compare")
    first.get_by_label("Second list").select_option(label="Narn raiding force")
    press(first, "Show")
    expect(first.locator(".versus")).to_contain_text("G'Quan")
    inspect(first, "compare")
