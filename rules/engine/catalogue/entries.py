"""What a list can hold, and the matches that pick entries out."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from rules.engine.catalogue.fields import (
    MOST_BOXES,
    Boxes,
    Condition,
    Figure,
    Key,
    Name,
    OptionalKey,
    Points,
    Record,
    Short,
    Stats,
    Text,
)
from rules.engine.roster import Value
from rules.engine.text import titled


class Faction(Record):
    key: Key
    name: Name
    initiative: Annotated[int, Field(ge=-100, le=100)] | None = None


class Stat(Record):
    """A figure that a game's entries have, or its weapons: one column of a stat block."""

    key: Key
    label: Name
    of: Literal["entry", "weapon"] = "entry"
    #: Text may also be a whole number.
    type: Literal["text", "int"] = "text"
    minimum: Points | None = None
    maximum: Points | None = None
    #: Another stat, which this one may not exceed.
    at_most: OptionalKey = ""
    #: A whole number gives as many tick boxes, on cards and in table mode.
    track: bool = False

    def fault(self, stats: Stats) -> str:
        """What is wrong with this stat's value among `stats`, to follow its label. Or nothing."""
        value = stats.get(self.key)
        if not isinstance(value, int):
            return "must be a whole number" if value and self.type == "int" else ""
        if self.minimum is not None and value < self.minimum:
            return f"must be at least {self.minimum:,}"
        if self.maximum is not None and value > self.maximum:
            return f"must be at most {self.maximum:,}"
        if self.track and value > MOST_BOXES:
            return f"must be at most {MOST_BOXES:,}, to be drawn as tick boxes"
        other = stats.get(self.at_most, 0)
        if self.at_most and isinstance(other, int) and value > other:
            return f"is more than {titled(self.at_most).lower()}"
        return ""


class Weapon(Record):
    name: Name
    range: Figure | None = None
    arc: Short = ""
    dice: Figure | None = None
    traits: tuple[Name, ...] = ()
    ordnance: bool = False
    stats: Stats = {}


class Craft(Record):
    """Flights that a ship carries at no cost."""

    entry: Key
    flights: Boxes


def _out_of_order(field: str, relation: str, other: str) -> PydanticCustomError:
    """The error's context names the field, so that a spreadsheet's fault can name its column."""
    context = {"field": field, "relation": relation, "other": other}
    return PydanticCustomError("out_of_order", "{field} is {relation} {other}", context)


class Entry(Record):
    """Something that a list can hold. A figure that the game does not use is None."""

    key: Key
    name: Name
    kind: Key
    faction: OptionalKey = ""
    group: Short = ""
    variant_of: OptionalKey = ""
    level: OptionalKey = ""
    cost: Points = 0
    min_cost: Points | None = None
    per_purchase: Annotated[int, Field(ge=1, le=100)] = 1
    service_from: Figure | None = None
    service_to: Figure | None = None
    stats: Stats = {}
    traits: tuple[Name, ...] = ()
    tags: tuple[Key, ...] = ()
    details: tuple[tuple[Name, Short], ...] = ()
    abilities: tuple[Text, ...] = ()
    presets: dict[Key, Value] = {}
    weapons: tuple[Weapon, ...] = ()
    craft: tuple[Craft, ...] = ()
    confidence: Literal["", "printed", "two-sources", "one-source", "disputed", "house"] = ""
    note: Text = ""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.service_to is not None and (self.service_from or 0) > self.service_to:
            raise _out_of_order("service_from", "after", "service_to")
        return self

    @property
    def short_name(self) -> str:
        """“Omega Destroyer” for “Omega-class Destroyer”."""
        return self.name.replace("-class ", " ")

    @property
    def armament(self) -> tuple[str, ...]:
        """Each weapon once, with its dice in each arc: “Pulse Cannon 8/4/4”."""
        dice: dict[str, list[str]] = {}
        for weapon in self.weapons:
            dice.setdefault(weapon.name, []).extend([str(weapon.dice)] if weapon.dice else [])
        for each in dice.values():
            if len(each) > 2 and len(set(each)) == 1:
                each[:] = [f"{len(each)}\u00d7{each[0]}"]
        return tuple(f"{name} {'/'.join(each)}".strip() for name, each in dice.items())

    @property
    def service(self) -> str:
        if self.service_to is None:
            return "" if self.service_from is None else f"{self.service_from}+"
        if self.service_from is None:
            return f"until {self.service_to}"
        if self.service_from == self.service_to:
            return str(self.service_to)
        return f"{self.service_from}\u2013{self.service_to}"

    @property
    def serves(self) -> str:
        """The dates, to follow the words “it serves”."""
        if self.service_from is not None and self.service_from == self.service_to:
            return f"only in {self.service_to}"
        ends = (("from", self.service_from), ("until", self.service_to))
        return " ".join(f"{word} {year}" for word, year in ends if year is not None)

    def serves_in(self, year: int) -> bool:
        ended = self.service_to is not None and year > self.service_to
        return (self.service_from or 0) <= year and not ended

    def number(self, stat: str) -> int | None:
        value = self.stats.get(stat)
        return value if isinstance(value, int) else None

    def rating(self, trait: str) -> int | None:
        """The number after a trait, such as 12 for “Huge Hangars 12”."""
        found = (re.fullmatch(rf"{re.escape(trait)} \+?(\d+)", own) for own in self.traits)
        return next((int(match[1]) for match in found if match), None)


class Match(Record):
    """Picks out entries. Every part that is given must hold; within a part, one value will do."""

    entries: tuple[str, ...] = ()
    #: These entries and their variants in the same faction.
    hulls: tuple[str, ...] = ()
    factions: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    options: Condition = {}

    def covers(self, entry: Entry) -> bool:
        """Whether the entry matches, whatever its options."""
        return (
            (not self.kinds or entry.kind in self.kinds)
            and (not self.factions or entry.faction in self.factions)
            and (not self.entries or entry.key in self.entries)
            and (not self.levels or entry.level in self.levels)
            and (not self.tags or any(tag in self.tags for tag in entry.tags))
            and (not self.traits or any(trait in self.traits for trait in entry.traits))
            and (not self.hulls or self._has_hull(entry))
        )

    def _has_hull(self, entry: Entry) -> bool:
        same_faction = entry.variant_of.rpartition("/")[0] == entry.key.rpartition("/")[0]
        return entry.key in self.hulls or (same_faction and entry.variant_of in self.hulls)
