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


def test_a_player_enters_a_carrier_prints_it_and_works_out_a_boarding(browse):
    page = browse(PHONE)
    start(page, "Gothic fleet actions", Points=500, faction="eldar")
    add(page, "ship")
    ship = unfold(page, "Ship")
    fill(ship, Name="Carrier", Cost=240, Hits=6, Boarding_parties=2)
    fill(ship, Fighter_squadrons=6, Launch_rate=3)
    settled(page)
    ship.get_by_role("button", name="Weapon").click()
    settled(page)
    fill(unfold(page, "Weapon"), Name="Pulsar", Range=30, Strength=2, Arc="Front")
    expect_verdict(page, "Legal", "240 of 500 points")
    inspect(page, "editor-gothic")

    text = printed(page)
    assert all(part in text for part in ("Pulsar 30 2 Front", "launches 6, lands 2", "Solar wind"))

    press(page, "Boarding odds")
    fill(page, Defending_parties=1)
    press(page, "Work it out")
    expect(page.locator("#report")).to_contain_text("83.9% (26/31)")
    inspect(page, "boarding-odds")
