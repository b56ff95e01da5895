"""Other ships that a ship carries in huge hangars."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Entry, Record
from rules.engine.force import Force, Pick
from rules.engine.rule import Rule, Tally
from rules.engine.text import counted
from rules.engine.verdict import Problem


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
