"""A list's ships and fleets, and the ships that they bring to a battle."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.catalogue import Entry
from rules.engine.force import Force, Pick
from rules.engine.limits import TooLarge
from rules.games.ship_types.rulings import traits_in

FLEET = "fleet"
#: The choice of fleet that stands for every ship in the list.
WHOLE_LIST = "all"
SIDES = "AB"
MOST_SHIPS_A_SIDE = 500


@dataclass(frozen=True, eq=False)
class Ship:
    #: 0 or 1.
    side: int
    kind: str
    #: What the log calls it, such as “A-DN2”.
    code: str
    name: str
    shields: int
    electronic_warfare: bool
    light_weapons: bool
    #: The ship that deployed it.
    carrier: "Ship | None" = None


def fighters_of(entry: Entry) -> int:
    return sum(craft.flights for craft in entry.craft)


def fleets_in(force: Force) -> dict[Pick, str]:
    """Each fleet with its name. One that has none is numbered."""
    fleets = (pick for pick in force.picks if pick.entry.kind == FLEET)
    return {
        fleet: one_line(fleet.selection.name) or f"{fleet.entry.name} {number}"
        for number, fleet in enumerate(fleets, 1)
    }


def ships_in(force: Force, fleet: Pick | None = None) -> list[tuple[Pick, int]]:
    """The ships of the whole list, or of one copy of a fleet, each with how many there are."""
    picks = fleet.children if fleet else force.picks
    return [(p, p.count if fleet else p.copies) for p in picks if p.entry.kind != FLEET]


def deployed(force: Force, fleet: Pick | None, side: int) -> list[Ship]:
    """Every ship of one side, fighters included."""
    picks = ships_in(force, fleet)
    size = sum(copies * (1 + fighters_of(pick.entry)) for pick, copies in picks)
    if size > MOST_SHIPS_A_SIDE:
        raise TooLarge(
            f"Side {SIDES[side]} has {size:,} ships, fighters included; the simulator's limit is "
            f"{MOST_SHIPS_A_SIDE} a side. Choose one fleet."
        )
    numbers, traits = Counter[str](), traits_in(force)

    def ship(entry: Entry, name: str = "", carrier: Ship | None = None) -> Ship:
        numbers[entry.kind] += 1
        return Ship(
            side,
            entry.kind,
            f"{SIDES[side]}-{entry.kind.upper()}{numbers[entry.kind]}",
            one_line(name),
            traits.shields_of(entry),
            traits.electronic_warfare in entry.traits,
            traits.light_weapons in entry.traits,
            carrier,
        )

    def with_fighters(pick: Pick) -> Iterator[Ship]:
        yield (carrier := ship(pick.entry, pick.selection.name))
        for craft in pick.entry.craft:
            for _ in range(craft.flights):
                yield ship(force.catalogue.entry[craft.entry], carrier=carrier)

    return [one for pick, copies in picks for _ in range(copies) for one in with_fighters(pick)]


def one_line(text: str) -> str:
    return " ".join(text.split())
