"""The kinds of constraint that check what a ship carries: its swaps, and the ships aboard."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.catalogue import Catalogue, Entry
from rules.engine.constraints.bans import Ban
from rules.engine.force import Force, Pick
from rules.engine.rule import Rule, Tally
from rules.engine.text import counted, listed
from rules.engine.verdict import Problem
from rules.games.acta.fleets import FleetList
from rules.games.acta.hangars import Hangars, HangarSlots
from rules.games.acta.swaps import Load, Swap, trial_in


class CarriedCraft(Rule):
    """Everything nested in a ship is a permitted swap or fits its hangars."""

    kind = "carried-craft"
    topic = "loadouts"
    self_contained = True

    def admits(self, parent: Pick, force: Force) -> Iterator[tuple[Entry, str]]:
        catalogue, carried = force.catalogue, {craft.entry for craft in parent.entry.craft}
        lists = [rule for rule in force.rules_of(FleetList) if rule.carried]
        for swap in force.rules_of(Swap):
            flight = catalogue.entry[swap.flight]
            useful = carried.intersection(swap.replaces) - {swap.flight}
            allowed = not swap.out_of_date(force) and not any(
                r.excludes(flight, force) for r in lists
            )
            suits = useful and allowed and swap.suits(parent.entry, catalogue)
            if suits and not any(
                b.binding and b.obstacle(flight, force) for b in force.rules_of(Ban)
            ):
                cost = f"Swap, paid per {swap.paid_per}" if swap.paid_per else "Free swap"
                yield flight, cost + (", all or none" if swap.all_or_none else "")

    def obstacle_in(self, parent: Pick, entry: Entry, force: Force, tally: Tally) -> str:
        if hangars := [rule for rule in force.rules_of(Hangars) if rule.holds(parent.entry, entry)]:
            fits = all(rule.has_room(parent, entry) for rule in hangars)
            return "" if fits else "No room in the hangars"
        loaded = replace(parent, children=[*parent.children, trial_in(parent, entry, force)])
        return "No flight left to swap" if Load(loaded, force).excess else ""

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for ship in force.picks:
            if ship.children:
                load = Load(ship, force)
                yield from self._swaps(ship, load, force)
                swapped = {child for child, _ in load.swaps}
                yield from self._aboard(ship, [c for c in ship.children if c not in swapped], force)

    def _swaps(self, ship: Pick, load: Load, force: Force) -> Iterator[Problem]:
        for child, swap in load.swaps:
            if reason := swap.out_of_date(force):
                yield self.problem(
                    f"{ship.label} cannot take {child.label} in {force.number('year')}: {reason}.",
                    force.remedy("Remove the swap", "year", "change the year"),
                    child,
                )
        for child, swap in load.excess[:1]:
            carried = sum(c.flights for c in ship.entry.craft if c.entry in swap.replaces)
            wanted = sum(c.count for c, s in load.swaps if set(s.replaces) & set(swap.replaces))
            yield self.problem(
                f"{ship.label} has {counted(carried, 'flight')} to swap, "
                f"and this list swaps {wanted}.",
                f"Take {counted(max(wanted - carried, 1), 'flight')} off it.",
                child,
            )
        whole = {swap.flight: (child, swap) for child, swap in load.swaps if swap.all_or_none}
        for child, swap in list(whole.values())[:1]:
            if len(whole) > 1 or any(load.unswapped[key] for key in swap.replaces):
                yield self.problem(
                    f"{child.label} must replace all the fighters of {ship.label}, or none.",
                    "Swap every flight for this one type, or remove the swap.",
                    child,
                )

    def _aboard(self, ship: Pick, others: list[Pick], force: Force) -> Iterator[Problem]:
        for hangars in force.rules_of(Hangars):
            others = [other for other in others if not hangars.holds(ship.entry, other.entry)]
            held, slots = hangars.aboard(ship), ship.entry.rating(hangars.trait) or 0
            if held > slots:
                yield self.problem(*hangars.overload(ship, held, slots), ship)
        choices = [entry.name for entry, _ in self.admits(ship, force)] if others else []
        hint = f" It may swap for {listed(choices, 'or')}." if choices else ""
        for hangars in force.rules_of(HangarSlots) if others else ():
            if cargo := [entry.name for entry, _ in hangars.admits(ship, force)]:
                hint += f" Its hangars take {listed(cargo, 'or')}."
        for other in others:
            yield self.problem(
                f"{ship.label} cannot carry {other.label}.",
                f"Remove it from the ship.{hint}",
                other,
            )

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield "A ship's flights are free."
        yield "It may swap them as the swap rules allow, within their dates."


class EnoughTroops(Rule):
    kind = "enough-troops"
    topic = "loadouts"

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for ship in force.picks:
            troops = ship.entry.number("troops") or 0
            if ship.children and (taken := Load(ship, force).troops_taken) > troops:
                yield self.problem(
                    f"The breaching pods of {ship.label} take {counted(taken, 'troop')}, "
                    f"and it has {troops}.",
                    "Swap fewer pods, or agree with your opponent how they are crewed.",
                    ship,
                )

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield "Breaching pods that are swapped in draw their troops from the ship that has them."
