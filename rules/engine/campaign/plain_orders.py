"""The orders of any campaign. No source prices them, so the player enters what the club agreed."""

from collections.abc import Iterable, Iterator

from rules.engine.calculators import Field, Values
from rules.engine.campaign.changes import EXPERIENCE, Change
from rules.engine.campaign.orders import COST, Order, Plan, number, whole, words
from rules.engine.campaign.setup import Setup
from rules.engine.campaign.ships import Gauge, Ship
from rules.engine.campaign.state import Fleet, State
from rules.engine.limits import Refused


def cost_inputs(setup: Setup, least: int = 0) -> tuple[Field, ...]:
    if len(setup.resources) == 1:
        return (whole(COST, f"Cost in {setup.money.name}", least, least=least),)
    choices = tuple((one.key, one.name) for one in setup.resources)
    return whole(COST, "Cost", least, least=least), Field(
        "resource", "Paid in", "choice", setup.money.key, choices
    )


def paid(setup: Setup, player: int, given: Values, text: str) -> Iterator[Change]:
    if cost := number(given, COST):
        key = str(given.get("resource") or setup.money.key)
        yield Change("balance", player, key=key, amount=-cost, text=text)


def mending_inputs(ship: Ship, gauges: Iterable[Gauge]) -> tuple[Field, ...]:
    """Each starts at all that the ship has lost."""
    lost = ((gauge, ship.marks[gauge.key]) for gauge in gauges)
    return tuple(whole(one.key, f"{one.label} (up to {n:,})", n, n) for one, n in lost if n)


def mended(ship: Ship, given: Values) -> list[Change]:
    changes = [ship.change("mark", key, -n) for key in ship.marks if (n := number(given, key))]
    if not changes:
        raise Refused("Choose something to repair.")
    return changes


def repair(setup: Setup, state: State, ship: Ship, gauges: Iterable[Gauge], turn: str) -> Order:
    def make(given: Values) -> Plan:
        changes = [*mended(ship, given), *paid(setup, ship.player, given, "repairs")]
        if away := number(given, "away"):
            changes.append(ship.change("away", amount=state.turn + away + 1))
        return Plan(f"Repaired {ship.label}", tuple(changes))

    away = whole("away", f"Whole {turn}s that it misses", most=99)
    inputs = (*mending_inputs(ship, gauges), *cost_inputs(setup), away)
    return Order("repair", "Repair", make, inputs, "Enter the cost that your club agreed.", True)


def refit(setup: Setup, ship: Ship, help_text: str = "") -> Order:
    def make(given: Values) -> Plan:
        note, spent = str(given["note"]), number(given, EXPERIENCE)
        changes = [ship.change("note", text=note), *paid(setup, ship.player, given, "the refit")]
        changes += [ship.change("tally", EXPERIENCE, -spent)] * bool(spent)
        return Plan(f"Refitted {ship.label}", tuple(changes))

    held = ship.tallies[EXPERIENCE]
    experience = [whole(EXPERIENCE, f"Experience spent (up to {held})", 0, held)] * (held > 0)
    inputs = (words("note", "The refit"), *cost_inputs(setup), *experience)
    usual = "It stays on the service record and the roster, and changes no stat."
    return Order("refit", "Refit", make, inputs, f"{help_text} {usual}".strip())


def rename(ship: Ship) -> Order:
    def make(given: Values) -> Plan:
        if given["name"] == ship.name:
            raise Refused("That is its name already.")
        return Plan(f"Named {ship.label}", (ship.change("name", text=str(given["name"])),))

    label = "Rename" if ship.name else "Give it a name"
    return Order("rename", label, make, (words("name", "Its new name"),))


def spend(setup: Setup, fleet: Fleet) -> Order:
    def make(given: Values) -> Plan:
        return Plan(str(given["reason"]), tuple(paid(setup, fleet.player, given, "")))

    inputs = (words("reason", "What it is for"), *cost_inputs(setup, least=1))
    return Order("spend", "Spend", make, inputs)
