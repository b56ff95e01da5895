import json

import pytest
from playwright.sync_api import expect

from tests.support.lists import pdf_text
from tests.support.pages import (
    add,
    download,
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
EA = "ea-third-age"


def test_a_visitor_builds_prints_and_shares_the_played_army_of_light(page, browse):
    page.goto("/")
    inspect(page, "home")
    start(page, "A Call to Arms", faction="army-of-light", Priority="raid", Points=7)
    inspect(page, "editor-empty")
    add(page, "isa/white-star", *[f"{EA}/omega"] * 2, f"{EA}/nova", *[f"{EA}/hyperion-assault"] * 2)
    expect_verdict(page, "Legal", "7 of 7 raid points")
    inspect(page, "editor-legal")

    add(page, f"{EA}/aurora")
    expect_verdict(page, "Not legal", "8 of 7 raid points")
    problem = page.locator("[data-code=over-budget]")
    expect(problem).to_contain_text("takes 8 raid points, and the limit is 7")
    expect(problem).to_contain_text("Remove one patrol")
    problem.get_by_role("link").first.click()
    settled(page)
    expect(page.locator(".row.error .panel")).to_be_visible()
    inspect(page, "editor-illegal")

    press(page, "Undo")
    expect_verdict(page, "Legal", "7 of 7 raid points")
    expect(page.locator("#toast")).to_have_text("Undid: Added Aurora Starfury Flight")

    editor = page.url
    press(page, "Share")
    press(page, "Create a link")
    link = page.get_by_label("Share link").input_value()
    inspect(page, "share")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(page, "Copy for Discord")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "- 2x Omega-class Destroyer" in page.evaluate("navigator.clipboard.readText()")
    page.goto(editor)
    press(page, "Sheet")
    inspect(page, "sheet")
    text = pdf_text(download(page, "Download PDF"))
    assert "Legal: 7 of 7 raid points" in text
    assert "Omega-class Destroyer (2 of 2)" in text
    assert "This list, online" in text
    saved = json.loads(download(page, "Download JSON"))
    assert [one["count"] for one in saved["selections"]] == [1, 2, 1, 2]

    friend = browse(page.viewport_size, color_scheme="dark")
    assert friend.goto(editor).status == 404
    friend.goto(link)
    expect_verdict(friend, "Legal", "7 of 7 raid points")
    inspect(friend, "shared-dark")
    expect(friend.get_by_role("link", name="Download PDF")).to_be_in_viewport(ratio=1)
    expect(friend.get_by_alt_text("QR code")).to_be_hidden()
    press(friend, "QR code")
    expect(friend.get_by_alt_text("QR code")).to_be_in_viewport(ratio=1)
    press(friend, "Close")
    press(friend, "Copy to my lists")
    expect(friend.locator("#rows > li")).to_have_count(4)
    inspect(friend, "editor-dark")


def test_a_league_fleet_keeps_to_its_cut_off(page):
    start(page, "A Call to Arms", faction="league", Points=2)
    expect(page.locator('[id="o-brakiri/haltana"] .obstacle')).to_have_text("Newer than 2259")
    add(page, "vree/xill", "brakiri/haltana")
    expect(page.locator("[data-code=league-date]")).to_contain_text("entered service in 2262")
    press(page, "Remove Haltana-class Gravitic Frigate")
    add(page, "abbai/fetula", "drazi/warbird")
    expect_verdict(page, "Legal", "2 of 2 raid points")
    assert "Fetula-class Cutter" in printed(page)


def test_an_isa_fleet_takes_allies_and_swaps_fighters_in_hyperspace(page):
    start(page, "A Call to Arms", faction="isa", Priority="battle", Points=2)
    add(page, "isa/white-star", "isa/white-star", f"{EA}/omega")
    omega = unfold(page, "Omega")
    fill(omega, Name="Agamemnon", Crew_quality=5)
    for _ in range(3):
        omega.get_by_role("button", name="Thunderbolt").click()
    fill(unfold(page, "settings"), Battle_in_hyperspace=True, Year=2263)
    expect_verdict(page, "Legal", "2 of 2 battle points")
    expect(omega).to_contain_text("1 × Aurora Starfury, 3 × Thunderbolt Starfury")
    expect(omega).to_contain_text("Stealth 4+")
    expect(page.locator(".boxes")).to_contain_text("Allies")
    inspect(page, "editor-swaps")
    text = printed(page)
    assert "Agamemnon" in text
    assert "3 × Thunderbolt Starfury" in text
    assert "Beacon" in text


def test_the_reference_finds_a_ship_and_shows_the_breakdown_chart(page):
    page.goto("/rules/acta/2/")
    inspect(page, "rules")
    press(page, "Charts")
    expect(page.get_by_role("table", name="One battle point").locator("tbody tr")).to_have_count(8)
    fill(page, Points=1, Priority_level="war")
    expect(page.locator("#report h3")).to_have_text("1 war point")
    inspect(page, "charts")
    press(page, "Reference")
    page.get_by_label("Search the reference").fill("gquan")
    press(page, "Search")
    inspect(page, "reference")
    press(page, "G'Quan-class Heavy Cruiser")
    expect(page.locator("main")).to_contain_text("Fan sources disagree")
    inspect(page, "entry")
