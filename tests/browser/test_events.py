import pytest
from playwright.sync_api import expect

from tests.browser.test_clubs import sign_up
from tests.support.pages import PHONE, fill, inspect, press

pytestmark = pytest.mark.browser


def test_a_stranger_waits_for_a_place_gets_one_and_is_checked_in(browse):
    organiser, stranger = browse(), browse(PHONE)
    organiser.on("dialog", lambda dialog: dialog.accept())
    organiser.goto("/account/sign-up/?next=/clubs/new/")
    sign_up(organiser, "marshal")
    fill(organiser, Club_name="Tuesday Club")
    press(organiser, "Create the club")
    press(organiser, "Events")
    press(organiser, "New event")
    fill(organiser, Event_name="Summer Open", Starts="2999-06-19T10:00", Venue="Walsall Town Hall")
    fill(organiser, Number_of_places=2, Public_page="players")
    organiser.get_by_label("Game and rule set").select_option(index=1)
    press(organiser, "Create the event")
    press(organiser, "go on without one")
    link = organiser.get_by_label("Link to the public page").input_value()
    press(organiser, "Players and check-in")
    fill(organiser, Names="Ann Lee, Walsall\nBo Chen")
    press(organiser, "Add these players")

    stranger.goto(link)
    inspect(stranger, "public-event")
    press(stranger, "Make an account")
    sign_up(stranger, "stranger")
    press(stranger, "Join the waiting list")
    expect(stranger.locator("main")).to_contain_text("number 1 on the waiting list")

    press(organiser, "Bo Chen")
    press(organiser, "Remove")
    organiser.get_by_role("button", name="Check in").last.click()
    inspect(organiser, "check-in")
    stranger.reload()
    expect(stranger.locator("main")).to_contain_text("You are playing Checked in")
