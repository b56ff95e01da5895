"""A whole rule set, and the indexes over its records."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.engine import flat_stats
from rules.engine.catalogue.entries import Entry, Faction, Match, Stat
from rules.engine.catalogue.fields import Key, Name, Record, Short, Stats, Text
from rules.engine.catalogue.terms import Constraint, Note, Option, Price, Rate, Scenario
from rules.engine.roster import Value
from rules.engine.text import titled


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
