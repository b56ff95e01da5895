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


def test_a_player_enters_a_fleet_prints_it_and_plans_its_refuelling(browse):
    page = browse(PHONE)
    start(page, "Vargr Incursions", faction="irrgh-manifest")
    add(page, "squadron")
    fill(unfold(page, "Squadron"), Type="battle", Attack=6, Defence=8, Streamlining="partial")
    settled(page)
    add(page, "troops")
    troops = unfold(page, "Troops")
    fill(troops, Factor=21)
    expect_verdict(page, "Not legal", "1 squadron")
    fill(troops, Factor=20, Elite=True)
    expect_verdict(page, "Legal", "1 squadron")
    inspect(page, "editor-vargr")

    text = printed(page)
    assert "Battle squadron" in text
    assert "6-1-8" in text
    assert "PLOT: 5 WEEKS AHEAD" in text
    press(page, "Refuelling")
    fill(page, Water=True)
    press(page, "Work it out")
    expect(page.locator("#report")).to_contain_text("Refuels in a week")
    inspect(page, "refuelling")
