"""Reinforcements that a player has put together as a list, as any game allows."""

from collections.abc import Callable, Mapping

from rules.engine.calculators import Field, Values
from rules.engine.campaign import enlistment, plain_orders
from rules.engine.campaign.orders import Order, Plan
from rules.engine.campaign.rules import CampaignRules
from rules.engine.campaign.state import Fleet
from rules.engine.limits import Refused
from rules.engine.roster import Roster, walk


def from_list(
    rules: CampaignRules, fleet: Fleet, lists: Mapping[str, str], read: Callable[[str], Roster]
) -> Order:
    """`lists` has the names of the player's lists by id, and `read` gives one."""

    def make(given: Values) -> Plan:
        roster = read(str(given["list"]))
        lines = rules.evaluator.evaluate(roster).verdict.every_line()
        if unknown := next((line for line in lines if not line.known), None):
            raise Refused(f"{unknown.title} is not in this campaign's rules.")
        frame, found = enlistment.taken_apart(rules.evaluator, roster)
        if not found:
            raise Refused("That list is empty. Put the newcomers in it first.")
        forces = {one.entry: one.id for one in walk(fleet.frame.selections)}
        holders = {"": "", **{one.id: forces.get(one.entry) for one in walk(frame.selections)}}
        if any(holders[holder] is None for holder, _ in found):
            raise Refused("That list has a kind of force that the roster does not.")
        placed = [(str(holders[holder]), selection) for holder, selection in found]
        cost = rules.prices(fleet, placed)
        if cost is None:
            cost = plain_orders.paid(rules.setup, fleet.player, given, "reinforcements")
        return Plan("Reinforcements", (*cost, *rules.enlist(fleet, placed, given)))

    choices = ((None, "Choose…"), *lists.items())
    typed = plain_orders.cost_inputs(rules.setup) if rules.prices(fleet, []) is None else ()
    inputs = (
        Field("list", "List", "choice", None, choices, required=True),
        *typed,
        *rules.enlisting,
    )
    help_text = "Build the newcomers as a list of their own first. All that is in it joins."
    return Order(
        "reinforce-from-list", "Reinforce from a list", make, inputs, help_text, bool(typed)
    )
