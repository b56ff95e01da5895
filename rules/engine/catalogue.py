"""A rule set, frozen in memory. These classes are also the schema of the files in fixtures/."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator
from pydantic_core import PydanticCustomError

from rules.engine import flat_stats
from rules.engine.roster import Value
from rules.engine.text import titled

Severity = Literal["error", "warning", "note"]
Source = Literal["printed", "fan", "ruling", "missing", "house"]
SOURCES: Mapping[str, str] = {
    "printed": "Printed rule",
    "fan": "Fan source",
    "ruling": "Our ruling",
    "missing": "Missing figure",
    "house": "House rule",
}
CONFIDENCE: Mapping[str, str] = {
    "printed": "Checked against the printed profile",
    "two-sources": "Two fan sources agree",
    "one-source": "From one fan source, not checked against the books",
    "disputed": "Fan sources disagree",
    "house": "Entered by a club or a player",
}

PRINTABLE = r"^[^\x00-\x08\x0b\x0c\x0e-\x1f]*$"
Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_/-]*$", max_length=100)]
OptionalKey = Annotated[str, StringConstraints(pattern=r"^[a-z0-9_/-]*$", max_length=100)]
Name = Annotated[str, StringConstraints(pattern=PRINTABLE, min_length=1, max_length=200)]
Short = Annotated[str, StringConstraints(pattern=PRINTABLE, max_length=200)]
Text = Annotated[str, StringConstraints(pattern=PRINTABLE, max_length=20_000)]
Points = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Figure = Annotated[int, Field(ge=0, le=10_000)]
MOST_BOXES = 1_000
Boxes = Annotated[int, Field(ge=1, le=MOST_BOXES)]
#: Values under the keys of a catalogue's `stats`.
Stats = dict[Key, Points | Name]
#: Setting or option keys, each with the values for which the condition holds.
Condition = dict[str, tuple[Value, ...]]


def holds(condition: Condition, values: Mapping[str, Value]) -> bool:
    return all(values.get(key) in accepted for key, accepted in condition.items())


class Record(BaseModel):
    # A command uses few of the kinds of record, so each is built when it is first needed.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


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


class Option(Record):
    """A value that a player sets: on the entries in `match`, or on the list if there is none."""

    key: Key
    label: Name
    type: Literal["int", "bool", "choice", "dice", "text"]
    match: Match | None = None
    choices: tuple[tuple[int | Short, Name], ...] = ()
    minimum: Points | None = None
    maximum: Points | None = None
    default: Value = None
    #: The setting that gives the default.
    default_from: OptionalKey = ""
    required: bool = False
    #: What the editor starts a required value at.
    initial: Value = None
    #: Always the default, whatever the list says.
    fixed: bool = False
    #: Asked for when a list is started, and named in its headline.
    primary: bool = False
    #: A setting that is each player's own choice, which an event's format need not lock.
    personal: bool = False
    #: No source gives this figure, so points that come from it are marked as player-priced.
    entered: bool = False
    house_rule: bool = False
    help: Text = ""


class Price(Record):
    """A line of a price: `amount`, times a number, times a rate looked up in a table.

    It is charged on the entries in `match`, or once for the list if there is none. `times` and
    `by` name an option or a setting. `per` multiplies it again, by an option such as the number
    of figures: the entry's own, or else that of what holds it, or else 1.
    """

    key: Key
    label: Name
    match: Match | None = None
    amount: Points = 1
    times: OptionalKey = ""
    by: OptionalKey = ""
    table: OptionalKey = ""
    per: OptionalKey = ""
    when: Condition = {}
    section: OptionalKey = ""
    after_minimum: bool = False
    source: Source = "house"


class Rate(Record):
    table: Key
    value: Name
    points: Points


class Constraint(Record):
    """One rule. It is in force if the settings meet `when` and do not meet `unless`."""

    key: Key
    kind: Key
    name: Name
    #: The problem code; the key if empty.
    code: OptionalKey = ""
    severity: Severity = "error"
    source: Source = "house"
    text: Text = ""
    when: Condition = {}
    unless: Condition = {}
    params: dict[str, Any] = {}

    def in_force(self, settings: Mapping[str, Value]) -> bool:
        return holds(self.when, settings) and not (self.unless and holds(self.unless, settings))


class Scenario(Record):
    key: Key
    name: Name
    settings: dict[Key, Value] = {}
    attacking: bool = False
    source: Source = "house"
    text: Text = ""


class Note(Record):
    """A line of the rules page. Those with `when` are also printed on the lists that meet it."""

    topic: Name
    source: Source
    text: Text
    when: Condition | None = None


class Game(Record):
    key: Key
    name: Name
    summary: Short = ""
    accent: Literal["blue", "green", "amber", "violet", "red", "teal"] = "teal"


class Catalogue(Record):
    game: Game
    key: Key
    version: Annotated[int, Field(ge=1, le=1_000_000)]
    name: Name
    #: For house rules, the title of the rule set that they were copied from.
    based_on: Text = ""
    credits: Text = ""
    factions: tuple[Faction, ...] = ()
    stats: tuple[Stat, ...] = ()
    entries: tuple[Entry, ...] = ()
    options: tuple[Option, ...] = ()
    prices: tuple[Price, ...] = ()
    rates: tuple[Rate, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    notes: tuple[Note, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_document(cls, document: Any) -> Any:
        return flat_stats.nested(document)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for part in ("factions", "entries", "prices", "constraints", "scenarios"):
            _no_repeats(part, (row.key for row in getattr(self, part)))
        _no_repeats("rates", (f"{rate.table} {rate.value}" for rate in self.rates))
        _no_repeats("settings", (option.key for option in self.options if option.match is None))
        _no_repeats("stats", (f"{stat.of} {stat.key}" for stat in self.stats))
        for entry in self.entries:
            for _, fault in self.stat_faults(entry):
                raise ValueError(f"{entry.name}: {fault}")
            if entry.faction and entry.faction not in self.faction:
                raise ValueError(f"{entry.key} is in the unknown faction {entry.faction}")
            for key in (entry.variant_of, *(craft.entry for craft in entry.craft)):
                if key and key not in self.entry:
                    raise ValueError(f"{entry.key} refers to the unknown entry {key}")
        for price in self.prices:
            if price.by and price.table not in self.tables:
                raise ValueError(f"the price {price.key} uses the unknown table “{price.table}”")
        return self

    def stats_of(self, holder: Literal["entry", "weapon"]) -> dict[str, Stat]:
        return {stat.key: stat for stat in self.stats if stat.of == holder}

    def stat_faults(self, entry: Entry) -> Iterator[tuple[str, str]]:
        """Each fault in the entry's stats, after the stat's key. For a weapon's, that is empty."""
        yield from _stat_faults(entry.stats, self.stats_of("entry"))
        for weapon in filter(lambda weapon: weapon.stats, entry.weapons):
            for _, fault in _stat_faults(weapon.stats, self.stats_of("weapon")):
                yield "", f"{weapon.name}: {fault}"

    def document(self) -> dict[str, Any]:
        """The catalogue as a file has it. Defaults are left out."""
        return flat_stats.flattened(self.model_dump(mode="json", exclude_defaults=True))

    @cached_property
    def entry(self) -> Mapping[str, Entry]:
        return {entry.key: entry for entry in self.entries}

    @cached_property
    def faction(self) -> Mapping[str, Faction]:
        return {faction.key: faction for faction in self.factions}

    @cached_property
    def scenario(self) -> Mapping[str, Scenario]:
        return {scenario.key: scenario for scenario in self.scenarios}

    @cached_property
    def settings(self) -> Mapping[str, Option]:
        """The list's settings. The choices of `scenario` are the scenarios."""
        found = {option.key: option for option in self.options if option.match is None}
        if "scenario" in found:
            choices = tuple((scenario.key, scenario.name) for scenario in self.scenarios)
            found["scenario"] = found["scenario"].model_copy(update={"choices": choices})
        return found

    @cached_property
    def faction_settings(self) -> Mapping[str, Option]:
        """The settings that choose a list's faction, which may have no entries of its own."""
        return {
            key: option
            for key, option in self.settings.items()
            if option.choices and all(value in self.faction for value, _ in option.choices)
        }

    @cached_property
    def options_of(self) -> Mapping[str, Mapping[str, Option]]:
        return {
            entry.key: {o.key: o for o in self.options if o.match and o.match.covers(entry)}
            for entry in self.entries
        }

    def shown_source(self, source: str) -> str:
        """What a game's own maker wrote is simply its rules: a house rule changes another's."""
        return "" if source == "house" and self._is_home_made else source

    @cached_property
    def _is_home_made(self) -> bool:
        return not self.based_on and all(row.source == "house" for row in self.constraints)

    @cached_property
    def issue_prices(self) -> Mapping[str, tuple[Price, ...]]:
        """By entry, the prices that are multiplied by a number of whatever holds it."""
        found: dict[str, tuple[Price, ...]] = {}
        for price in self.prices:
            covered = list(self.covered(price.match)) if price.per and price.match else []
            if not any(price.per in self.options_of[entry.key] for entry in covered):
                found |= {entry.key: (*found.get(entry.key, ()), price) for entry in covered}
        return found

    @cached_property
    def prices_of(self) -> Mapping[str, tuple[Price, ...]]:
        return {
            entry.key: tuple(p for p in self.prices if p.match and p.match.covers(entry))
            for entry in self.entries
        }

    @cached_property
    def tables(self) -> Mapping[str, Mapping[str, int]]:
        tables: dict[str, dict[str, int]] = {}
        for rate in self.rates:
            tables.setdefault(rate.table, {})[rate.value] = rate.points
        return tables

    @cached_property
    def digest(self) -> str:
        """Identifies the content. Defaults are left out, so a new optional field keeps it."""
        heading = ("game", "key", "version", "name")
        content = {part: rows for part, rows in self.document().items() if part not in heading}
        text = json.dumps([self.game.key, content], sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(text.encode()).hexdigest()

    @cached_property
    def kind_names(self) -> Mapping[str, str]:
        """A kind that someone made by typing a heading keeps their spelling of it."""
        headings: dict[str, set[str]] = {}
        for entry in self.entries:
            typed = entry.group if entry.confidence == "house" else ""
            headings.setdefault(entry.kind, set()).add(typed)
        uses = Counter(heading for found in headings.values() for heading in found)
        return {
            kind: name
            if len(found) == 1 and (name := min(found)) and uses[name] == 1
            else titled(kind)
            for kind, found in headings.items()
        }

    @cached_property
    def shared_names(self) -> frozenset[str]:
        """The short names that several entries have."""
        uses = Counter(entry.short_name for entry in self.entries)
        return frozenset(name for name, times in uses.items() if times > 1)

    def covered(self, match: Match) -> Iterator[Entry]:
        """The matching entries, in order. A match that names just one needs no search."""
        if len(match.entries) == 1:
            return filter(match.covers, filter(None, [self.entry.get(match.entries[0])]))
        return filter(match.covers, self.entries)

    def kind_name(self, kind: str) -> str:
        return self.kind_names.get(kind) or titled(kind)

    def faction_name(self, key: Value) -> str:
        known = self.faction.get(str(key))
        return known.name if known else titled(str(key))

    def name_of(self, key: Value) -> str:
        """The display name of an entry or faction key, or else the key."""
        known = self.entry.get(str(key)) or self.faction.get(str(key))
        return known.name if known else str(key)


def _stat_faults(stats: Stats, declared: Mapping[str, Stat]) -> Iterator[tuple[str, str]]:
    for key in stats:
        if key not in declared:
            yield key, f"the game has no stat “{key}”"
        elif fault := declared[key].fault(stats):
            yield key, f"{declared[key].label} {fault}"


def _no_repeats(part: str, keys: Iterable[str]) -> None:
    for key, times in Counter(keys).items():
        if times > 1:
            raise ValueError(f"{part}: “{key}” appears {times} times")
