"""What ships carry: flights that may be swapped, and other ships in huge hangars."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import Annotated, Self

from pydantic import Field

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Entry, Record
from rules.engine.force import Force, Pick
from rules.engine.rule import Rule, Tally
from rules.engine.text import counted, listed
from rules.engine.validators import Ban
from rules.engine.verdict import Problem
from rules.games.acta.fleets import FleetList


class Swap(Rule):
    """A ship of the new flight's fleet may carry it in place of the flights in `replaces`."""

    kind = "swap"
    topic = "loadouts"
    flight: str
    replaces: tuple[str, ...]
    #: Only on these ships, if any are given.
    ships: tuple[str, ...] = ()
    from_year: int | None = None
    all_or_none: bool = False
    #: Each started batch of this many flights is one more purchase of the lowest level.
    paid_per: Annotated[int, Field(ge=1)] | None = None
    troops: int = 0

    def verify(self, catalogue: Catalogue) -> None:
        for key in (self.flight, *self.replaces):
            if key not in catalogue.entry:
                raise ValueError(f"there is no entry “{key}”")

    def contradicts(self, other: Self, catalogue: Catalogue) -> bool:
        if self.flight != other.flight:
            return False
        # Paid flights of one type are counted in batches over the whole list, not ship by ship.
        if self.paid_per and other.paid_per and self.paid_per != other.paid_per:
            return True
        return any(
            self.suits(s, catalogue) and other.suits(s, catalogue) for s in catalogue.entries
        )

    def suits(self, ship: Entry, catalogue: Catalogue) -> bool:
        return (
            ship.faction == catalogue.entry[self.flight].faction
            and (not self.ships or ship.key in self.ships)
            and any(craft.entry in self.replaces for craft in ship.craft)
        )

    def out_of_date(self, force: Force) -> str:
        year, flight = force.number("year"), force.catalogue.entry[self.flight]
        if year is not None and year < (self.from_year or 0):
            return f"that swap begins in {self.from_year}"
        if year is not None and not flight.serves_in(year):
            return f"it serves {flight.serves}"
        return ""

    def heading(self, catalogue: Catalogue) -> str:
        return f"{catalogue.faction_name(catalogue.entry[self.flight].faction)}: swaps"

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        flight, *old = (catalogue.entry[key] for key in (self.flight, *self.replaces))
        fleet = catalogue.faction_name(flight.faction)
        ships = wording.entry_names(self.ships, catalogue) if self.ships else f"a ship of {fleet}"
        since = f"from {self.from_year}, " if self.from_year else ""
        replaced = listed((e.short_name for e in old if e is not flight or len(old) == 1), "or")
        yield wording.sentence(
            f"{since}{ships} may carry the {flight.short_name} in place of the {replaced}"
            + ("" if self.paid_per else ", at no cost")
        )
        if self.all_or_none:
            yield "It must swap all of them, or none."
        if self.paid_per:
            yield (
                f"Every {counted(self.paid_per, 'flight')} in the fleet, or part of that, "
                "cost as much as one ship of the lowest level."
            )
        if self.troops:
            yield f"Each takes {counted(self.troops, 'troop')} from the ship."


class Hangars(Rule):
    """A ship with the rated `trait` holds that many other ships of its fleet, free of points."""

    kind = "hangars"
    topic = "loadouts"
    trait: str

    def holds(self, ship: Entry, other: Entry) -> bool:
        suitable = other.kind == "ship" and other.faction == ship.faction and other is not ship
        return suitable and ship.rating(self.trait) is not None

    def aboard(self, ship: Pick) -> int:
        """The ships in one copy of this one, with those that they hold in turn."""
        held = (child for child in ship.children if self.holds(ship.entry, child.entry))
        return sum(child.count * (1 + self.aboard(child)) for child in held)

    def has_room(self, ship: Pick, entry: Entry, more: int = 1) -> bool:
        if self.aboard(ship) + more > (ship.entry.rating(self.trait) or 0):
            return False
        return ship.parent is None or self.has_room(ship.parent, entry, more * ship.count)

    def overload(self, ship: Pick, held: int, slots: int) -> tuple[str, str]:
        """The message and the remedy for hangars that are too full."""
        return (
            f"{ship.label} can hold {counted(slots, 'ship')}, and has {held} aboard.",
            f"Take {counted(held - slots, 'ship')} off it.",
        )

    def cost(self, entry: Entry) -> str:
        return "Aboard, free"

    def admits(self, parent: Pick, force: Force) -> Iterator[tuple[Entry, str]]:
        if parent.entry.rating(self.trait):
            entries = force.catalogue.entries
            yield from ((e, self.cost(e)) for e in entries if self.holds(parent.entry, e))

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in force.picks:
            if any(self.holds(pick.entry, child.entry) for child in pick.children):
                yield self.problem(
                    f"The sizes of the ships aboard {pick.label} were not checked: "
                    "large ships take 2 or 8 slots, and we do not know which.",
                    "Check them against the fleet book.",
                    pick,
                )

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield (
            f"A ship with {self.trait} may carry as many other ships of its fleet as the number "
            "after that trait, free of points."
        )


class Berth(Record):
    """Ships that take the same number of hangar slots."""

    ships: tuple[str, ...]
    slots: Annotated[int, Field(ge=1)]
    #: Only aboard these, if any are given.
    carriers: tuple[str, ...] = ()


class HangarSlots(Hangars):
    """The rated `trait` gives that many slots, and only ships with a berth may take them."""

    kind = "hangar-slots"
    self_contained = True
    exclusive = True
    berths: tuple[Berth, ...]

    def _berth(self, entry: Entry) -> Berth | None:
        return next((berth for berth in self.berths if entry.key in berth.ships), None)

    def slots(self, entry: Entry) -> int:
        return berth.slots if (berth := self._berth(entry)) else 0

    def holds(self, ship: Entry, other: Entry) -> bool:
        berth = self._berth(other)
        if berth is None or (berth.carriers and ship.key not in berth.carriers):
            return False
        return super().holds(ship, other)

    def aboard(self, ship: Pick) -> int:
        """The slots in use on one copy. What a carried ship holds takes only its own slots."""
        held = (child for child in ship.children if self.holds(ship.entry, child.entry))
        return sum(child.count * self.slots(child.entry) for child in held)

    def has_room(self, ship: Pick, entry: Entry, more: int = 1) -> bool:
        return self.aboard(ship) + more * self.slots(entry) <= (ship.entry.rating(self.trait) or 0)

    def overload(self, ship: Pick, held: int, slots: int) -> tuple[str, str]:
        return (
            f"{ship.label} has {counted(slots, 'hangar slot')}, and the ships aboard take {held}.",
            f"Take ships off it to free {counted(held - slots, 'slot')}.",
        )

    def cost(self, entry: Entry) -> str:
        return f"Free, {counted(self.slots(entry), 'slot')}"

    def admits(self, parent: Pick, force: Force) -> Iterator[tuple[Entry, str]]:
        """In order of level, which is how the editor heads them."""
        ranks = {level: n for n, (level, _) in enumerate(force.catalogue.settings["level"].choices)}
        yield from sorted(super().admits(parent, force), key=lambda o: ranks.get(o[0].level, 0))

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        """Sizes are known, so there is nothing to warn of. `CarriedCraft` reports overloads."""
        return iter(())

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield f"The number after {self.trait} counts slots. Ships fill them free of points."
        for berth in self.berths:
            ships = wording.entry_names(berth.ships, catalogue, "or")
            carriers = wording.entry_names(berth.carriers, catalogue, "or")
            only = f", and fits only in {carriers}" if berth.carriers else ""
            yield wording.sentence(f"{ships} takes {counted(berth.slots, 'slot')}{only}")


def swap_for(child: Pick, force: Force) -> Swap | None:
    for swap in force.rules_of(Swap):
        mine = swap.flight == child.entry.key and child.parent
        if mine and swap.suits(mine.entry, force.catalogue):
            return swap
    return None


def trial_in(parent: Pick, entry: Entry, force: Force) -> Pick:
    """The pick that adding the entry to `parent` would make."""
    return replace(force.trial(entry), parent=parent, copies=parent.copies)


class Load:
    """What one copy of a ship carries once its swaps are made."""

    def __init__(self, ship: Pick, force: Force) -> None:
        left = Counter[str]()
        for craft in ship.entry.craft:
            left[craft.entry] += craft.flights
        self.swaps = [(child, swap) for child in ship.children if (swap := swap_for(child, force))]
        #: Swaps that found too few flights to replace.
        self.excess: list[tuple[Pick, Swap]] = []
        # Swaps with the fewest choices go first, so that no other takes the flights they need.
        for child, swap in sorted(self.swaps, key=lambda pair: len(pair[1].replaces)):
            wanted = child.count
            for key in swap.replaces:
                taken = min(wanted, left[key])
                left[key] -= taken
                wanted -= taken
            if wanted:
                self.excess.append((child, swap))
        self.unswapped = +left
        self.flights = +left
        for child, _ in self.swaps:
            self.flights[child.entry.key] += child.count
        self.troops_taken = sum(child.count * swap.troops for child, swap in self.swaps)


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


def paid_batches(force: Force, level: str, *trials: Pick) -> Iterator[tuple[Pick, str, str, int]]:
    """For each type of paid flight: a pick of it, a label, the level, and the batches to pay."""
    paid: dict[str, tuple[Pick, int]] = {}
    flights = Counter[str]()
    for pick in (*force.picks, *trials):
        if pick.parent and (swap := swap_for(pick, force)) and swap.paid_per:
            paid.setdefault(swap.flight, (pick, swap.paid_per))
            flights[swap.flight] += pick.copies * pick.parent.entry.per_purchase
    for key, (pick, batch) in paid.items():
        yield pick, f"{pick.entry.short_name} swaps", level, ceil(flights[key] / batch)
