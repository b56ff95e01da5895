"""New ships, at the price of their level."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.calculators import Field, Values
from rules.engine.campaign import enlistment
from rules.engine.campaign.changes import Change
from rules.engine.campaign.enlistment import Placed
from rules.engine.campaign.orders import Order, Plan, words
from rules.engine.campaign.rules import CampaignRules
from rules.engine.campaign.state import Fleet
from rules.engine.catalogue import Catalogue
from rules.engine.limits import Refused
from rules.games.acta.campaign.figures import LEVELS

#: A roster may outgrow its starting points, so it is checked with the most that a list can have.
ANY_SIZE = 999


def prices(
    rules: CampaignRules, catalogue: Catalogue, fleet: Fleet, placed: list[Placed]
) -> Iterator[Change]:
    """Raises Refused for what the fleet's own rules forbid, such as too many allies."""
    if not placed:
        return
    now = rules.roster(fleet)
    now = replace(now, settings={**now.settings, "points": ANY_SIZE, "scenario": None})
    before = {one.message for one in rules.evaluator.evaluate(now).verdict.errors}
    for error in rules.evaluator.evaluate(enlistment.put_together(now, placed)).verdict.errors:
        if error.message not in before:
            raise Refused(f"The roster cannot take that. {error.message}")
    for _, selection in placed:
        entry = catalogue.entry[selection.entry]
        if entry.level not in LEVELS:
            raise Refused(f"No price is known for {entry.name}.")
        yield from rules.pay(fleet.player, -rules.figure[entry.level], entry.name)


def reinforce(rules: CampaignRules, catalogue: Catalogue, fleet: Fleet) -> Order:
    blank = rules.evaluator.evaluate(fleet.frame)

    def make(given: Values) -> Plan:
        addition = blank.create(None, str(given["entry"]))
        assert addition is not None
        placed = [("", replace(addition.selection, name=str(given["name"])))]
        changes = (*prices(rules, catalogue, fleet, placed), *rules.enlist(fleet, placed, given))
        return Plan(f"Reinforced with {addition.title}", changes)

    levels = ((offer, catalogue.entry[offer.entry].level) for offer in blank.offers(None))
    priced = [(rules.figure[level], offer) for offer, level in levels if level in LEVELS]
    choices = tuple(
        (offer.entry, f"{price} RR · {offer.title} · {offer.group}")
        for price, offer in sorted(priced, key=lambda pair: pair[0])
    )
    ship = Field("entry", "Ship", "choice", None, ((None, "Choose…"), *choices), required=True)
    inputs = (ship, words("name", "Its name", required=False), *rules.enlisting)
    return Order("reinforce", "Reinforce", make, inputs, pressing=True)
