"""Which ships a fleet may buy."""

from collections.abc import Iterator
from typing import Self

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Entry, Match
from rules.engine.force import Force, Pick
from rules.engine.plan import Plan
from rules.engine.rule import Rule, Tally
from rules.engine.text import counted, listed
from rules.engine.verdict import Problem


def factions_in(force: Force) -> list[str]:
    return sorted({pick.entry.faction for pick in force.purchases})


def bought_from(plan: Plan, faction: str, kind: str = "") -> dict[int, float]:
    return plan.total(lambda pick: pick.entry.faction == faction and kind in ("", pick.entry.kind))


class Purchasable(Rule):
    kind = "purchasable"

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in force.purchases:
            if not pick.entry.level:
                yield self.problem(
                    f"{pick.label} has no priority level, so it cannot be bought.",
                    "Remove it.",
                    pick,
                )

    def excludes(self, entry: Entry, force: Force) -> bool:
        return not entry.level

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield "A ship or flight with no priority level cannot be bought. It can only be carried."


class Allies(Rule):
    """Ships may also come from one of `factions`, within `cap` points of their own."""

    kind = "allies"
    self_contained = True
    factions: tuple[str, ...]
    cap: int

    def contradicts(self, other: Self, catalogue: Catalogue) -> bool:
        # All allies are packed into one pool of points, which can have only one cap.
        return self.cap != other.cap

    def _taken(self, force: Force) -> list[Pick]:
        return [pick for pick in force.purchases if pick.entry.faction in self.factions]

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        picks = self._taken(force)
        factions = {pick.entry.faction for pick in picks}
        if len(factions) > 1:
            names = sorted(map(force.catalogue.faction_name, factions))
            yield self.problem(
                f"Allies must all come from one fleet; these are from {listed(names)}.",
                "Keep the allies of one fleet and remove the others.",
                *picks,
            )

    def constrain(self, plan: Plan) -> None:
        plan.at_most({plan.any_of(bought_from(plan, key)): 1 for key in self.factions}, 1)

    def obstacle(self, entry: Entry, force: Force) -> str:
        if entry.faction not in self.factions:
            return ""
        other = any(pick.entry.faction != entry.faction for pick in self._taken(force))
        return "Allies from one fleet only" if other else ""

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        fleets = wording.faction_names(self.factions, catalogue, "or")
        yield f"Up to {counted(self.cap, 'point')} may go on allies, all from one fleet: {fleets}."


class OwnFleet(Rule):
    """Purchases come from the list that the setting `fleet` names, or from its allies."""

    kind = "own-fleet"

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        name_of = force.catalogue.faction_name
        for pick in force.purchases:
            if self.excludes(pick.entry, force):
                yield self.problem(
                    f"{pick.label} belongs to {name_of(pick.entry.faction)}, "
                    f"not to {name_of(force.settings['fleet'])}.",
                    force.remedy("Remove it", "fleet", "change the list's fleet"),
                    pick,
                )

    def excludes(self, entry: Entry, force: Force) -> bool:
        if force.settings.get("fleet") in (None, entry.faction):
            return False
        return not any(entry.faction in allies.factions for allies in force.rules_of(Allies))

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield "Ships and wings come from the list's own fleet, or from allies that it is allowed."


class FleetList(Rule):
    """A mixed fleet takes only what is in `allowed`; with `carried`, swapped-in flights too."""

    kind = "fleet-list"
    self_contained = True
    allowed: Match
    carried: bool = False

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        name_of = force.catalogue.faction_name
        for pick in force.picks if self.carried else force.purchases:
            if self.excludes(pick.entry, force):
                yield self.problem(
                    f"{pick.label} ({name_of(pick.entry.faction)}) is not on the "
                    f"{name_of(force.settings.get('fleet'))} list.",
                    force.remedy("Remove it", "fleet", "change the list's fleet"),
                    pick,
                )

    def excludes(self, entry: Entry, force: Force) -> bool:
        return not self.allowed.covers(entry)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        if self.allowed.hulls:
            yield "The fleet may buy only these ships and wings."
            names: dict[str, list[str]] = {}
            for entry in filter(self.allowed.covers, catalogue.entries):
                names.setdefault(catalogue.faction_name(entry.faction), []).append(entry.short_name)
            yield from (f"From {faction}: {listed(ships)}." for faction, ships in names.items())
        else:
            yield f"The fleet may buy only {wording.matched(self.allowed, catalogue)}."
        if self.carried:
            yield "A flight that is swapped in must be among them too."


class MinFactions(Rule):
    kind = "min-factions"
    self_contained = True
    minimum: int

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        if (used := len(factions_in(force))) < self.minimum:
            yield self.problem(
                f"Ships must come from {self.minimum} fleets or more; this list uses {used}.",
                "Add a ship or a wing from another fleet.",
            )

    def constrain(self, plan: Plan) -> None:
        used = {plan.any_of(bought_from(plan, key)): 1 for key in factions_in(plan.force)}
        plan.at_least(used, self.minimum)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield f"Its ships and wings must come from at least {counted(self.minimum, 'fleet')}."


class WingNeedsShip(Rule):
    kind = "wing-needs-ship"
    self_contained = True

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in force.purchases:
            if self.obstacle(pick.entry, force):
                fleet = force.catalogue.faction_name(pick.entry.faction)
                yield self.problem(
                    f"The {pick.label} wing needs a ship of its own fleet, {fleet}.",
                    "Add such a ship, or remove the wing.",
                    pick,
                )

    def constrain(self, plan: Plan) -> None:
        for key in factions_in(plan.force):
            any_wing = plan.any_of(bought_from(plan, key, "wing"))
            plan.at_least({**bought_from(plan, key, "ship"), any_wing: -1}, 0)

    def obstacle(self, entry: Entry, force: Force) -> str:
        ships = (pick.entry for pick in force.purchases if pick.entry.kind == "ship")
        alone = entry.kind == "wing" and not any(s.faction == entry.faction for s in ships)
        return "Needs a ship of its fleet" if alone else ""

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield "A wing may be bought only if the list has a ship of the same fleet."
