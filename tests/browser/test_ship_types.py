import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    PHONE,
    add,
    expect_verdict,
    fill,
    inspect,
    press,
    printed,
    settled,
    start,
    unfold,
)

pytestmark = pytest.mark.browser


def test_a_player_forms_a_fleet_prints_it_and_sends_it_into_battle(browse):
    page = browse(PHONE)
    start(page, "Ship Types", Ships=3)
    path = page.evaluate("location.pathname")
    add(page, "sc", "fleet")
    fleet = unfold(page, "Fleet")
    fill(fleet, Name="Home")
    for ship in ("Dreadnought", "Carrier"):
        settled(page)
        fleet.get_by_role("button", name=ship).first.click()
    expect_verdict(page, "Legal", "3 of 3 ships")
    inspect(page, "editor-ship-types")

    text = printed(page)
    assert all(words in text for words in ("Home", "Shield 1", "Fighters 2"))

    page.goto(f"/matchup/?a={path}&b=/examples/ship-types/two-fleets/")
    page.get_by_label("Side A").select_option(label="Home")
    page.get_by_label("Side B").select_option(label="Frontier patrol")
    fill(page, Battles=500, Seed=7)
    press(page, "Work it out")
    report = page.locator("#report")
    expect(report).to_contain_text("Ship Types battle, seed 7")
    expect(report).to_contain_text("B: Two fleets, Frontier patrol (3 CA, 3 SC)")
    inspect(page, "matchup-ship-types")
