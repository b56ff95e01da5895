"""Weapons that a player chooses: the missiles in each rack, and refits such as mass drivers."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.engine import values, wording
from rules.engine.catalogue import Catalogue, Figure, Key, Name, Option, Record, Text, Weapon
from rules.engine.force import Force, Pick
from rules.engine.rule import Rule, Tally
from rules.engine.text import counted, listed
from rules.engine.verdict import Problem

ARCS = {
    "B": "Boresight",
    "F": "Fore",
    "P": "Port",
    "S": "Starboard",
    "A": "Aft",
    "B(a)": "Aft boresight",
    "T": "Turret",
}


class Rack(Record):
    """The option that loads a ship's ordnance in one arc."""

    option: Key
    arc: Name


class Variant(Record):
    #: Its value among the choices of the racks' options.
    key: Key
    range: Figure
    traits: tuple[Name, ...] = ()
    from_year: int | None = None
    #: What it does beyond its traits.
    text: Text = ""


class Missiles(Rule):
    """A variant gives a rack its range and traits. Any other choice leaves the rack as printed."""

    kind = "missiles"
    topic = "loadouts"
    exclusive = True
    racks: tuple[Rack, ...]
    variants: tuple[Variant, ...]
    #: Traits of the rack itself, which stay whatever it holds.
    kept: tuple[Name, ...] = ()

    def verify(self, catalogue: Catalogue) -> None:
        for rack in self.racks:
            option = _option(catalogue, rack.option)
            for variant in self.variants:
                if not values.accepts(option, variant.key):
                    raise ValueError(f"“{option.label}” has no choice “{variant.key}”")

    def loaded(self, pick: Pick, force: Force) -> Iterator[tuple[Rack, Variant, str]]:
        """Each rack of the ship that holds a variant, with the variant and its name."""
        for rack in self.racks:
            if chosen := pick.options.get(rack.option):
                option = force.catalogue.options_of[pick.entry.key][rack.option]
                for variant in self.variants:
                    if variant.key == chosen:
                        yield rack, variant, values.label(option, chosen)

    def fitted(self, weapon: Weapon, pick: Pick, force: Force) -> Weapon:
        for rack, variant, name in self.loaded(pick, force) if weapon.ordnance else ():
            if rack.arc == weapon.arc:
                traits = {*variant.traits, *(t for t in weapon.traits if t in self.kept)}
                changes = {"range": variant.range, "traits": tuple(sorted(traits))}
                return weapon.model_copy(update={"name": f"{weapon.name} ({name})", **changes})
        return weapon

    def effects(self, pick: Pick, force: Force) -> Iterator[tuple[str, str]]:
        held = {variant: name for _, variant, name in self.loaded(pick, force)}
        return (
            (f"{name} missiles", variant.text) for variant, name in held.items() if variant.text
        )

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        if (year := force.number("year")) is None:
            return
        for pick in force.picks:
            held = {variant: name for _, variant, name in self.loaded(pick, force)}
            for variant, name in held.items():
                if year < (variant.from_year or 0):
                    yield self.problem(
                        f"{pick.label} cannot load {name} missiles in {year}: "
                        f"they serve from {variant.from_year}.",
                        force.remedy("Load other missiles", "year", "change the year"),
                        pick,
                    )

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        for variant in self.variants if self.racks else ():
            (name,) = wording.choice_names(self.racks[0].option, [variant.key], catalogue)
            traits = f", with {listed(variant.traits)}" if variant.traits else ""
            since = f", and serve from {variant.from_year}" if variant.from_year else ""
            figures = f'{name} missiles have range {variant.range}"{traits}{since}.'
            yield f"{figures} {variant.text}".strip()
        arcs = listed(ARCS.get(rack.arc, rack.arc).lower() for rack in self.racks) or "no"
        kept = f", and keep {listed(self.kept)} whatever they hold" if self.kept else ""
        yield f"The {arcs} racks are loaded separately{kept}."


class Refit(Rule):
    """With `option` on, the ship trades attack dice of one weapon for `copies` of another."""

    kind = "refit"
    topic = "loadouts"
    ships: tuple[str, ...]
    option: Key
    #: The weapon that gives up dice is the first in this arc with this trait.
    arc: Name
    trait: Name
    dice_given_up: Figure
    gains: Weapon
    copies: Annotated[int, Field(ge=1, le=10)] = 1

    def verify(self, catalogue: Catalogue) -> None:
        _option(catalogue, self.option)

    def fitted(self, weapons: list[Weapon], pick: Pick) -> list[Weapon]:
        if pick.entry.key not in self.ships or pick.options.get(self.option) is not True:
            return weapons
        for at, weapon in enumerate(weapons):
            if weapon.arc == self.arc and self.trait in weapon.traits:
                left = (weapon.dice or 0) - self.dice_given_up
                rest = [weapon.model_copy(update={"dice": left})] if left > 0 else []
                return [*weapons[:at], *rest, *[self.gains] * self.copies, *weapons[at + 1 :]]
        return weapons

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        gains, ships = self.gains, wording.entry_names(self.ships, catalogue)
        lost, new = (ARCS.get(arc, arc).lower() for arc in (self.arc, gains.arc))
        yield wording.sentence(
            f"{ships} may give up {self.dice_given_up} AD of its {lost} {self.trait} weapon for "
            f"{counted(self.copies, gains.name)}"
        )
        figures = [f'range {gains.range or 0}"', f"{gains.dice or 0} AD", *gains.traits]
        yield (
            f"{'It' if self.copies == 1 else 'Each'} fires into the {new} arc"
            f"{' as ordnance' if gains.ordnance else ''}, with {listed(figures)}."
        )


def weapons_of(pick: Pick, force: Force) -> list[Weapon]:
    weapons = list(pick.entry.weapons)
    for missiles in force.rules_of(Missiles)[:1]:
        weapons = [missiles.fitted(weapon, pick, force) for weapon in weapons]
    for refit in force.rules_of(Refit):
        weapons = refit.fitted(weapons, pick)
    return weapons


def _option(catalogue: Catalogue, key: str) -> Option:
    for option in catalogue.options:
        if option.key == key and option.match:
            return option
    raise ValueError(f"there is no option “{key}”")
