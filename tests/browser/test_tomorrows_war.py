import pytest
from playwright.sync_api import expect

from tests.support.pages import (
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


def test_a_player_designs_a_thousand_point_army_and_reuses_its_parts(page):
    start(page, "Tomorrow's War", Points=1000, Tech_level=2, Initiative="d8")
    add(page, "vehicle")
    tank = unfold(page, "Vehicle")
    fill(tank, Name="Tank", Class="medium", Movement="tracked", Quality="d10", Transport=2)
    fill(tank, Front="4d10", Side="3d8", Rear="2d8", Deck="2D6", C_RAM=2)
    settled(page)
    expect(tank.locator(".sum")).to_contain_text("170")
    tank.get_by_role("button", name="Weapon").click()
    settled(page)
    fill(unfold(page, "Weapon"), Name="Gauss cannon", Firepower="5D", Price=45)
    settled(page)
    expect(tank.locator(".sum")).to_contain_text("215")
    expect(page.locator(".term")).to_have_text("Player-priced: 45 points")
    inspect(page, "editor-designer")
    tank.get_by_role("button", name="Save as a design").click()
    settled(page)

    add(page, "leader")
    leader = unfold(page, "Leader")
    leader.get_by_text("Ones you have used before").click()
    press(page, "Add Gauss cannon")
    add(page, "infantry")
    fill(unfold(page, "Infantry"), Count=3)
    expect(page.locator("[data-code=support-share]")).to_be_visible()
    if page.locator("#open-picker").is_visible():
        page.locator("#open-picker").click()
    page.get_by_text("Your saved designs").click()
    press(page, "Add Tank")
    add(page, "air/strafing-run", "dropship", "salvo/light-mortar", "salvo/light-mortar")
    expect_verdict(page, "Legal", "990 of 1,000 points")
    expect(page.locator(".bar figcaption")).to_contain_text("Support 340")

    text = printed(page)
    assert "Legal: 990 of 1,000 points" in text
    assert "Gauss cannon 1 5D 2" in text
    assert "45 pts† included" in text
    assert all(track in text for track in ("Figures 4", "Salvos 2", "Calls 1"))
    inspect(page, "sheet-army")
