"""Repairs, High Command, and what experience dice buy."""

from collections.abc import Iterator
from math import ceil

from rules.engine.calculators import Field, Values
from rules.engine.campaign import plain_orders
from rules.engine.campaign.changes import EXPERIENCE, FOUGHT, Change
from rules.engine.campaign.orders import Order, Plan, number, whole
from rules.engine.campaign.rules import CampaignRules
from rules.engine.campaign.ships import Ship
from rules.engine.campaign.state import Fleet, State
from rules.engine.limits import Refused
from rules.engine.text import counted
from rules.games.acta.campaign.figures import BEST, QUALITY
from rules.games.acta.campaign.targets import DOCKS
from rules.games.acta.table.critical_table import CRITICALS, VITAL

BLOCKS = {"damage": "damage", "crew": "crew", "troops": "crew"}
D6 = tuple((pips, str(pips)) for pips in range(1, 7))


def repair(rules: CampaignRules, state: State, ship: Ship) -> Iterator[Order]:
    figure, docks = rules.figure, (one for one in rules.setup.places if one.trait == DOCKS)
    extra = figure["crippled"] * ship.is_low("damage")
    extra *= not any(state.holders.get(one.key) == ship.player for one in docks)

    def prices(given: Values) -> Iterator[tuple[int, str]]:
        for key, block in BLOCKS.items():
            yield ceil(number(given, key) / figure[block]), f"{number(given, key)} {key}"
        yield extra * bool(number(given, "damage")), "being crippled"
        for one in CRITICALS:
            yield (
                number(given, one.key) * figure["vital" if one.system == VITAL else "critical"],
                one.name,
            )

    def make(given: Values) -> Plan:
        cost = (one for rr, why in prices(given) for one in rules.pay(ship.player, -rr, why))
        return Plan(f"Repaired {ship.label}", (*plain_orders.mended(ship, given), *cost))

    priced = (one for one in rules.gauges(ship) if one.key in BLOCKS or one.key in rules.wounds)
    if inputs := plain_orders.mending_inputs(ship, priced):
        help_text = (
            f"1 RR mends {figure['damage']} damage, or replaces {figure['crew']} crew or troops. "
            f"A critical costs {figure['critical']}, or {figure['vital']} if it is vital."
        )
        yield Order("repair", "Repair", make, inputs, help_text, pressing=True)


def high_command(rules: CampaignRules, state: State, ship: Ship) -> Order:
    back = state.turn + rules.figure["high-command"] + 1

    def make(given: Values) -> Plan:
        changes = (*plain_orders.mended(ship, ship.marks), ship.change("away", amount=back))
        return Plan(f"Sent {ship.label} to High Command", changes)

    help_text = f"Everything is mended free, and the ship is back for turn {back}."
    return Order("high-command", "Send to High Command", make, (), help_text, pressing=True)


def train(ship: Ship) -> Order:
    quality = ship.tallies[QUALITY]

    def make(given: Values) -> Plan:
        roll = number(given, "roll")
        changes = [ship.change("used", "train"), _spent(ship, 1, f"rolled {roll}")]
        changes += [ship.change("tally", QUALITY, 1)] * (roll > quality)
        return Plan(f"Trained the crew of {ship.label}", tuple(changes))

    roll = Field("roll", "Your d6", "choice", None, ((None, "Choose…"), *D6), required=True)
    help_text = f"Once a turn, spend a die. On {quality + 1} or more, crew quality rises by 1."
    return Order("train", "Train the crew", make, (roll,), help_text)


def patch_up(rules: CampaignRules, ship: Ship) -> Order:
    held, each = ship.tallies[EXPERIENCE], rules.figure["dice-mend"]

    def make(given: Values) -> Plan:
        dice, total = number(given, "dice"), number(given, "total")
        if not dice <= total <= 6 * dice:
            raise Refused(f"{counted(dice, 'die', 'dice')} can total from {dice} to {6 * dice}.")
        mend = ship.change("mark", "damage", -min(total * each, ship.marks["damage"]))
        return Plan(f"Patched up {ship.label}", (mend, _spent(ship, dice, f"rolled {total}")))

    inputs = (
        whole("dice", "Dice spent", 1, held, 1),
        whole("total", "Their total", 1, 6 * held, 1),
    )
    return Order("patch-up", "Mend with dice", make, inputs, f"Each pip mends {each} damage.")


def with_dice(rules: CampaignRules, state: State, ship: Ship) -> Iterator[Order]:
    if ship.tallies[EXPERIENCE] > 0:
        if ship.tallies[QUALITY] < BEST and ship.used.get("train") != state.turn:
            yield train(ship)
        if ship.marks["damage"] and not ship.is_low("damage"):
            yield patch_up(rules, ship)


def swap_crews(fleet: Fleet) -> Iterator[Order]:
    """Once, before any of the fleet has fought."""
    ships = {ship.key: ship for ship in fleet.ships if QUALITY in ship.tallies}
    if len({ship.tallies[QUALITY] for ship in ships.values()}) < 2 or any(
        ship.tallies[FOUGHT] or "swap" in ship.used for ship in fleet.ships
    ):
        return

    def make(given: Values) -> Plan:
        first, second = ships[str(given["first"])], ships[str(given["second"])]
        if not (gain := second.tallies[QUALITY] - first.tallies[QUALITY]):
            raise Refused("Choose two ships whose crew qualities differ.")
        changes = first.change("tally", QUALITY, gain), second.change("tally", QUALITY, -gain)
        return Plan("Swapped two crews", (*changes, first.change("used", "swap")))

    choices = tuple(
        (k, f"{ship.label} · quality {ship.tallies[QUALITY]}") for k, ship in ships.items()
    )
    by_quality = sorted(ships, key=lambda key: ships[key].tallies[QUALITY])
    inputs = (
        Field("first", "One ship", "choice", by_quality[0], choices),
        Field("second", "The other", "choice", by_quality[-1], choices),
    )
    yield Order("swap-crews", "Swap two crews", make, inputs, "Once, before your first battle.")


def _spent(ship: Ship, dice: int, why: str) -> Change:
    return ship.change("tally", EXPERIENCE, -dice, why)
