"""Vargr's campaign: troop replacement points, and fleets' plots for the weeks ahead."""

from collections.abc import Iterable, Iterator
from typing import cast

from rules.engine.calculators import Values
from rules.engine.campaign.changes import Change
from rules.engine.campaign.orders import Order, Plan, number, whole, words
from rules.engine.campaign.rules import CampaignRules
from rules.engine.campaign.setup import Figure, Place, Resource, Setup
from rules.engine.campaign.state import Fleet, State
from rules.engine.evaluator import CatalogueEvaluator
from rules.engine.limits import Refused
from rules.engine.text import counted
from rules.games.vargr.replacements import Replacements

MOST_WEEKS_AHEAD = 52


class VargrCampaign(CampaignRules):
    turn_noun = "week"
    strength_note = "1 for each counter, less the share that it has lost."
    figures = (Figure("year", "The year, for factions' allowances", 1118, "Replacements"),)
    notes = (
        (
            "printed",
            "Each week a faction draws troop replacement points from the worlds that it controls, "
            "and from its own allowance. The dice of an allowance are rolled into the ledger.",
        ),
        ("ruling", "A roster plots as one fleet. Others see a plot once its week has come."),
        (
            "missing",
            "What units cost in replacement points, and the reinforcement track, were not "
            "recovered. Enter each cost as you spend.",
        ),
    )

    @property
    def replacements(self) -> list[Replacements]:
        rules = cast(CatalogueEvaluator, self.evaluator).rules
        return [rule for rule in rules if isinstance(rule, Replacements)][:1]

    def own_setup(self) -> Setup:
        return Setup((Resource("replacements", "replacement points"),))

    def own_places(self, players: int) -> Iterable[Place]:
        worlds = (world for rule in self.replacements for world in rule.worlds)
        return (Place(f"world-{n}", one.label, one.points) for n, one in enumerate(worlds, 1))

    def income(self, state: State, fleet: Fleet) -> Iterator[Change]:
        yield from super().income(state, fleet)
        faction = fleet.frame.settings.get("faction")
        for row in (row for rule in self.replacements for row in rule.allowances):
            if row.faction == faction and row.from_year <= self.figure["year"]:
                points = row.points + sum(self.die() for _ in range(row.dice))
                yield from self.pay(fleet.player, points, f"its allowance of {row.amount}")

    def fleet_orders(self, state: State, fleet: Fleet) -> Iterator[Order]:
        ahead = self.evaluator.evaluate(self.roster(fleet)).verdict.facts.get("plotting") or 0
        last = state.turn + MOST_WEEKS_AHEAD
        first = next((n for n in range(state.turn, last) if n not in fleet.plots), last)

        def make(given: Values) -> Plan:
            if (week := number(given, "week")) in fleet.plots:
                raise Refused(f"Week {week} is plotted already, and a plot is not changed.")
            change = Change("plot", fleet.player, amount=week, text=str(given["orders"]))
            return Plan(f"Plotted week {week}", (change,))

        inputs = (
            whole("week", "Week", first, last, state.turn),
            words("orders", "Jump or hold, refuelling, loading and landing"),
        )
        help_text = (
            f"This fleet plots {counted(ahead, 'week')} ahead, up to week {state.turn + ahead}."
        )
        due = first <= state.turn + ahead
        yield Order("plot", "Plot a week", make, inputs, help_text, pressing=True, due=due)
        yield from super().fleet_orders(state, fleet)
