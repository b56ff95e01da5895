"""Two turns of a campaign. What request tests cover is done through the API, to save time."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.campaigns import CENTAURI, NARN
from tests.support.lists import fleet, pick
from tests.support.pages import DESKTOP, PHONE, fill, inspect, press, settled
from tests.support.visitor import Visitor

pytestmark = pytest.mark.browser

VREE = fleet("vree", pick("vree/xill", 2, name="Saucer"), name="Spacers' Guild")


class Player:
    def __init__(self, page, url, name):
        self.page, visitor = page, Visitor(url)
        visitor.sign_up(name)
        self.token = re.search(r"bl_[\w-]+", visitor.send("/account/tokens/", {"name": name})[1])[0]
        page.context.add_cookies(visitor.browser_cookies())

    def api(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        reply = self.page.request.fetch(
            f"/api/v1{path}", method=method, data=body or None, headers=headers
        )
        assert reply.ok, reply.text()
        return reply.json()

    def join(self, campaign, document):
        own = self.api("POST", "/lists/", **document)["id"]
        roster = self.api("POST", f"{campaign}rosters/", list=own)
        self.id, self.ships = roster["standing"]["id"], roster["ships"]
        self.roster = f"{campaign}rosters/{self.id}/"

    def attack(self, campaign, defender):
        sides = {"attacker": self.id, "defender": defender.id}
        battle = self.api("POST", f"{campaign}battles/", **sides, place="quadrant")
        return f"{campaign}battles/{battle['id']}/"

    def send_all(self, battle):
        self.api("PUT", f"{battle}force/", purchases=[one["purchase"] for one in self.ships])


@pytest.fixture
def war(browse, server):
    """The campaign's path, and its three players. The first organises."""
    sizes = {"gkar": DESKTOP, "londo": PHONE, "vree-pilot": PHONE}
    host, *guests = players = [Player(browse(sizes[name]), server.url, name) for name in sizes]
    club = host.api("POST", "/clubs/", name="Tuesday Club")["id"]
    token = host.api("GET", f"/clubs/{club}/invitation/")["token"]
    for guest in guests:
        guest.api("POST", "/clubs/join/", token=token)
    made = host.api("POST", "/campaigns/", club=club, name="The Border War", ruleset="acta")
    campaign = f"/campaigns/{made['id']}/"
    seen = host.api("GET", f"{campaign}setup/")["version"]
    place = {"key": "quadrant", "name": "Quadrant 14", "income": 4}
    host.api("PATCH", f"{campaign}setup/", seen=seen, places=[place])
    for player, document in zip(players, (NARN, CENTAURI, VREE), strict=True):
        player.join(campaign, document)
    return campaign, *players


def test_three_players_fight_two_turns_to_balances_that_add_up_by_hand(war):
    campaign, gkar, londo, pilot = war
    narn, centauri, vree = gkar.page, londo.page, pilot.page

    # Turn 1: the Narn take the quadrant, and the Centauri lose a ship.
    battle = gkar.attack(campaign, londo)
    londo.send_all(battle)
    narn.goto(battle)
    press(narn, "Draw your force")
    narn.get_by_role("button", name=re.compile("^Add G'Tok")).click()
    settled(narn)
    press(narn, "Send to battle…")
    press(narn, "Send this force")
    expect(narn.locator("#next")).to_contain_text("Both forces are here")
    centauri.goto(f"{battle}report/")
    fill(centauri, Winner=0, Damage_left__of_70=58)
    fill(centauri.get_by_role("group", name="Talon"), Fate="lost")
    inspect(centauri, "campaign-report")
    press(centauri, "Send the report")
    expect(centauri.locator("#effects")).to_contain_text("Talon: Destroyed")
    inspect(centauri, "campaign-battle")
    gkar.api("PUT", f"{battle}confirmation/", seen=1)
    gkar.api("PUT", f"{campaign}step/", turn=1, step="repairs")

    narn.goto(gkar.roster)
    press(narn, "Repair 3 RR")
    fill(narn, Damage=7)
    expect(narn.locator("#quote .sum")).to_have_text("Price 2")
    press(narn, "Enter it in the ledger")

    centauri.goto(f"{londo.roster}orders/reinforce/")
    fill(centauri, Ship="centauri/primus", Its_name="Talon II")
    expect(centauri.locator("#quote")).to_contain_text("the fleet has 10: 10 short")
    inspect(centauri, "campaign-order")
    fill(centauri, Ship="centauri/vorchan")
    expect(centauri.locator("#quote .sum")).to_have_text("Price 6")
    press(centauri, "Enter it in the ledger")
    expect(centauri.locator("#lost")).to_contain_text("Talon")
    inspect(centauri, "campaign-roster")

    # The organiser means to award 5, and the Vree spend some of the 50 before it is noticed.
    orders = f"{pilot.roster}orders/"
    slip = gkar.api("POST", orders, order="award", inputs={"amount": 50, "reason": "Best painted"})
    pilot.api("POST", orders, order="reinforce", inputs={"entry": "vree/xill"})
    narn.goto(f"{campaign}ledger/{slip['number']}/")
    expect(narn.locator("#outcome")).to_contain_text("would owe 2 RR")
    inspect(narn, "campaign-entry")
    narn.get_by_label("Reinforced with").check()
    expect(narn.locator("#outcome")).to_contain_text("RR: 48 → 10")
    fill(narn, Why="A slip of the thumb")
    press(narn, "Reverse it")
    expect(narn.locator("main")).to_contain_text("Reverses entry")

    # Turn 2: the Vree take the quadrant. G'Tok still has 5 of its damage.
    gkar.api("PUT", f"{campaign}step/", turn=2, step="battles")
    battle = pilot.attack(campaign, gkar)
    for player in (pilot, gkar):
        player.send_all(battle)
    vree.goto(f"{battle}report/")
    expect(vree.get_by_label("Damage left, of 70")).to_have_value("65")
    fill(vree, Winner=0)
    press(vree, "Send the report")
    expect(vree.locator("#effects")).to_contain_text("takes Quadrant 14")
    gkar.api("PUT", f"{battle}confirmation/", seen=1)
    gkar.api("PUT", f"{campaign}step/", turn=2, step="repairs")

    income, quadrant, win, capture, loss = 10, 4, 5, 10, -15
    by_hand = {
        "vree-pilot": income + (win + capture) + (income + quadrant),
        "gkar": (win + capture) + (income + quadrant) - 2 + loss + income,
        "londo": income - 6 + income,
    }
    assert list(by_hand.values()) == [39, 22, 14]
    vree.goto(campaign)
    rows = vree.locator("#standings tbody tr")
    expect(rows.locator("th")).to_contain_text(list(by_hand))
    expect(rows.locator("td:last-child")).to_have_text([str(rr) for rr in by_hand.values()])
    inspect(vree, "campaign")
