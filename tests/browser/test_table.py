import pytest
from playwright.sync_api import expect

from tests.support.lists import document, fleet, pick
from tests.support.pages import PHONE, inspect, press, settled, start_from

pytestmark = pytest.mark.browser
EA = "ea-third-age"


def test_a_matchup_and_a_few_turns_of_a_call_to_arms_reach_the_right_score(browse):
    page = browse(PHONE)
    start_from(
        page, fleet(EA, f"{EA}/omega", f"{EA}/olympus", pick(f"{EA}/aurora", 2), hyperspace=True)
    )
    press(page, "Matchup")
    page.get_by_label("Second list").select_option(label="Narn raiding force")
    press(page, "Show")
    expect(page.get_by_role("row", name="Victory points on offer")).to_contain_text("31")
    inspect(page, "matchup")
    page.go_back()
    page.go_back()
    press(page, "Play")
    omega, olympus, first, second = (page.locator(".unit").nth(number) for number in range(4))

    def tap(unit, name, times=1):
        unit.get_by_role("button", name=name).click(click_count=times)
        settled(page)

    tap(omega, "Mark 5 damage", 8)
    tap(omega, "Fired")
    expect(omega).to_contain_text("Crippled")
    expect(omega).to_contain_text("Beacon check: 5+ on a d6")
    tap(first, "Mark 1 flights", 3)
    expect(page.locator("#score")).to_have_text("Victory points conceded: 5")
    page.evaluate("scrollTo(0, 0)")
    inspect(page, "table")
    press(page, "Next turn")
    tap(second, "Mark 1 flights")
    tap(olympus, "Beacon lost")
    press(page, "Next turn")
    tap(omega, "Surrendered")
    expect(page.locator("#score")).to_have_text("Victory points conceded: 48")
    press(page, "Undo")
    settled(page)
    page.reload()
    expect(page.locator("#turn")).to_contain_text("Turn 3")
    expect(page.locator("#score")).to_have_text("Victory points conceded: 13")


def test_marks_made_offline_show_at_once(browse):
    page = browse(PHONE)
    start_from(page, fleet("narn", "narn/gquan"))
    press(page, "Play")
    settled(page)
    page.context.set_offline(True)
    page.get_by_label("Mark 5 damage").click(click_count=3)
    damage = page.get_by_role("group", name="Damage").locator("b")
    expect(damage).to_have_text("55")
    page.context.set_offline(False)
    settled(page)
    expect(damage).to_have_text("55")


def test_quick_taps_go_through_as_many_phases(browse):
    page = browse(PHONE)
    start_from(page, document("gothic", pick("ship", cost=100)))
    press(page, "Play")
    for _ in range(4):
        page.locator("#next").click()
        page.wait_for_timeout(150)
    settled(page)
    expect(page.locator("#next")).to_have_attribute("value", "op=next&stage=1.4")
