import re

import pytest
from playwright.sync_api import expect

from tests.support.campaigns import CENTAURI, NARN
from tests.support.lists import fleet, pdf_text, pick
from tests.support.pages import DESKTOP, PHONE, download, fill, inspect, press, settled
from tests.support.visitor import Visitor

pytestmark = pytest.mark.browser

VREE = fleet("vree", pick("vree/xill", 2, name="Saucer"), name="Spacers' Guild")


def choose(scope, label, words):
    menu = scope.get_by_label(label, exact=True)
    menu.select_option(menu.locator("option", has_text=words).first.get_attribute("value"))


def draw(page, *ships):
    """From a battle's page, through the editor."""
    press(page, "Draw your force")
    if on_phone := page.viewport_size == PHONE:
        page.locator("#open-picker").click()
    for ship in ships:
        page.get_by_role("button", name=re.compile(f"^Add {ship}")).click()
    settled(page)
    if on_phone:
        page.locator("#close-picker").click()
    press(page, "Send to battle…")
    press(page, "Send this force")


def arrange(page, campaign, defender):
    page.goto(campaign)
    press(page, "Arrange a battle")
    for label, words in (("Defender", defender), ("At stake", "Quadrant"), ("Scenario", "Call")):
        choose(page, label, words)
    press(page, "Arrange it")
    return page.url


def expect_rr(page, amount):
    expect(page.locator("#balances dd").first).to_have_text(str(amount))


def test_three_players_fight_two_turns_to_balances_that_add_up_by_hand(browse, server):
    people = {name: Visitor(server.url) for name in ("gkar", "londo", "vree-pilot")}
    for (name, person), document in zip(people.items(), (NARN, CENTAURI, VREE), strict=True):
        person.sign_up(name)
        person.start(document)
    host, *guests = people.values()
    club = host.post("/clubs/new/", {"name": "Tuesday Club"}).removesuffix("members/")
    for guest in guests:
        guest.post(re.search(r"/join/[\w-]+/", host.get(f"{club}members/").decode())[0], {})
    narn, centauri, vree = pages = [browse(size) for size in (DESKTOP, PHONE, PHONE)]
    for page, person in zip(pages, people.values(), strict=True):
        page.context.add_cookies(person.browser_cookies())

    narn.goto(f"{club}campaigns/new/")
    fill(narn, Campaign_name="The Border War", Start_with=False)
    choose(narn, "Game and rule set", "A Call to Arms")
    press(narn, "Start the campaign")
    campaign = narn.url
    press(narn, "Add places")
    fill(narn, Name="Quadrant 14", Yield=4)
    press(narn, "Save")
    for page in pages:
        page.goto(f"{campaign}join/")
        press(page, "Join with this list")

    # Turn 1: the Narn take the quadrant in table mode, and the Centauri lose a ship.
    battle = arrange(narn, campaign, "londo")
    draw(narn, "G'Tok")
    centauri.goto(battle)
    draw(centauri, "Valerius", "Talon")
    for page, ship, damage in ((centauri, "Talon", 19), (narn, "G'Tok", 12)):
        page.goto(battle)
        page.locator("[value=table]").click()
        card = page.locator(".unit", has_text=ship).first
        fill(card, Damage_lost=damage)
        press(card, "Hit")
        settled(page)
    centauri.goto(f"{battle}report/")
    expect(centauri.get_by_label("Damage left, of 70")).to_have_value("58")
    expect(centauri.get_by_role("group", name="Talon").get_by_label("Fate")).to_have_value("lost")
    inspect(centauri, "campaign-report")
    fill(centauri, The_story="Talon went in alone, and did not come out.")
    press(centauri, "Send the report")
    inspect(centauri, "campaign-battle")
    narn.goto(battle)
    press(narn, "Confirm as organiser")
    narn.goto(campaign)
    press(narn, "End the battles and pay income")

    press(narn, "Repair and reinforce")
    press(narn, "Repair 3 RR")
    fill(narn, Damage=7)
    expect(narn.locator("#quote .sum")).to_have_text("Price 2")
    press(narn, "Enter it in the ledger")
    inspect(narn, "campaign-roster")

    centauri.goto(campaign)
    press(centauri, "Repair and reinforce")
    press(centauri, "Reinforce")
    fill(centauri, Ship="centauri/primus", Its_name="Talon II")
    expect(centauri.locator("#quote")).to_contain_text("the fleet has 10: 10 short")
    inspect(centauri, "campaign-order")
    fill(centauri, Ship="centauri/vorchan")
    expect(centauri.locator("#quote .sum")).to_have_text("Price 6")
    press(centauri, "Enter it in the ledger")

    # The organiser means to award 5, and the Vree spend some of the 50 before it is noticed.
    vree.goto(campaign)
    press(vree, "My roster")
    narn.goto(f"{vree.url}orders/award/")
    fill(narn, Amount=50, Reason="Best painted")
    press(narn, "Enter it in the ledger")
    press(vree, "Reinforce")
    fill(vree, Ship="vree/xill")
    expect(vree.locator("#quote .sum")).to_have_text("Price 12")
    press(vree, "Enter it in the ledger")
    expect_rr(vree, 10 + 50 - 12)
    press(narn, "Ledger")
    narn.get_by_role("link", name="Best painted").click()
    expect(narn.locator("#outcome")).to_contain_text("would owe 2 RR")
    inspect(narn, "campaign-entry")
    narn.get_by_label("Reinforced with").check()
    expect(narn.locator("#outcome")).to_contain_text("RR: 48 → 10")
    fill(narn, Why="A slip of the thumb")
    press(narn, "Reverse it")

    # Turn 2: the Vree take the quadrant, reported by hand. G'Tok still has 5 of its damage.
    narn.goto(campaign)
    press(narn, "Begin turn 2")
    battle = arrange(vree, campaign, "gkar")
    draw(vree, "Saucer 1", "Saucer 2")
    narn.goto(battle)
    draw(narn, "G'Tok")
    press(narn, "Report the battle")
    expect(narn.get_by_label("Damage left, of 70")).to_have_value("65")
    fill(narn, Winner=0, Score_of_vree=9, Damage_left__of_70=10)
    press(narn, "Send the report")
    vree.goto(campaign)
    press(vree, "Check the report")
    press(vree, "Confirm the report")
    narn.goto(campaign)
    press(narn, "End the battles and pay income")

    income, quadrant, win, capture, loss = 10, 4, 5, 10, -15
    by_hand = {
        "vree-pilot": income + (win + capture) + (income + quadrant),
        "gkar": (win + capture) + (income + quadrant) - 2 + loss + income,
        "londo": income - 6 + income,
    }
    assert list(by_hand.values()) == [39, 22, 14]
    rows = narn.locator("#standings tbody tr")
    expect(rows.locator("th")).to_contain_text(list(by_hand))
    expect(rows.locator("td:last-child")).to_have_text([str(rr) for rr in by_hand.values()])
    inspect(narn, "campaign")
    centauri.goto(campaign)
    inspect(centauri, "campaign")
    press(centauri, "My roster")
    expect(centauri.locator("#lost")).to_contain_text("Talon")
    assert "Talon II" in pdf_text(download(centauri, "PDF"))
