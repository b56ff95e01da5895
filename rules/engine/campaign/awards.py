"""What only an organiser gives or takes, outside any battle."""

from collections.abc import Iterator

from rules.engine.calculators import Field, Values
from rules.engine.campaign.changes import NOBODY, Change
from rules.engine.campaign.orders import Order, Plan, number, whole, words
from rules.engine.campaign.rules import CampaignRules
from rules.engine.campaign.setup import MOST
from rules.engine.campaign.state import Fleet, State
from rules.engine.limits import Refused

KEYS = AWARD, GRANT, RELEASE = "award", "grant", "release"


def orders(rules: CampaignRules, state: State, fleet: Fleet) -> Iterator[Order]:
    setup, reason = rules.setup, words("reason", "Reason")

    def award(given: Values) -> Plan:
        if not (amount := number(given, "amount")):
            raise Refused("Enter an amount above or below 0.")
        change = Change("balance", fleet.player, key=str(given["resource"]), amount=amount)
        return Plan(str(given["reason"]), (change,))

    def grant(given: Values) -> Plan:
        place = setup.place(str(given["place"]))
        assert place is not None
        changes = tuple(rules.capture(state, place, fleet.player, True))
        return Plan(str(given["reason"]), changes if given["rewards"] else changes[:1])

    def release(given: Values) -> Plan:
        return Plan(str(given["reason"]), (Change("hold", NOBODY, key=str(given["place"])),))

    def places(held: bool) -> list[Field]:
        own = (one for one in setup.places if (state.holders.get(one.key) == fleet.player) == held)
        choices = tuple((one.key, one.name) for one in own)
        return [Field("place", "Place", "choice", choices[0][0], choices)] if choices else []

    resources = tuple((one.key, one.name) for one in setup.resources)
    resource = Field("resource", "Resource", "choice", setup.money.key, resources)
    inputs = (whole("amount", "Amount", 1, least=-MOST), resource, reason)
    yield Order(AWARD, "Award or penalty", award, inputs, "An amount below 0 is a penalty.")
    rewards = Field("rewards", "With any rewards and losses of a capture", "bool", True)
    for place in places(held=False):
        inputs = (place, words("reason", "Reason", "Taken unopposed"), rewards)
        yield Order(GRANT, "Give it a place", grant, inputs, "For one that needed no battle.")
    for place in places(held=True):
        yield Order(RELEASE, "Take a place away", release, (place, reason))
