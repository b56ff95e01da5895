"""Flights that a ship may carry in place of its own, and what they cost."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import Annotated, Self

from pydantic import Field

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Entry
from rules.engine.force import Force, Pick
from rules.engine.rule import Rule
from rules.engine.text import counted, listed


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
