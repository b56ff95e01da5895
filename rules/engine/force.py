"""A roster resolved against a catalogue: entries found, defaults filled in, bad values flagged."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from rules.engine import values
from rules.engine.catalogue import (
    Catalogue,
    Condition,
    Constraint,
    Entry,
    Faction,
    Match,
    Option,
    Record,
    Scenario,
    holds,
)
from rules.engine.roster import Roster, Selection, Value
from rules.engine.verdict import ASK_ORGANISER, Problem


class Listing(NamedTuple):
    """A line of a price list: values that are fixed on any pick whose options meet `when`."""

    when: Condition
    presets: Mapping[str, Value]


class BaseRule(Record):
    """All that a Force needs to know of a `rule.Rule`: when it is in force, and what it fixes."""

    row: Constraint

    def listings(self, catalogue: Catalogue) -> Iterable[Listing]:
        return ()


R = TypeVar("R", bound=BaseRule)


@dataclass(eq=False)
class Pick:
    """A selection whose entry is known."""

    selection: Selection
    entry: Entry
    options: Mapping[str, Value]
    #: The options that its entry or a price list fixes.
    presets: Mapping[str, Value]
    parent: "Pick | None" = None
    children: list["Pick"] = field(default_factory=list)
    #: How many the whole list has: the count, times the counts of all its parents.
    copies: int = 1

    @property
    def id(self) -> str:
        return self.selection.id

    @property
    def count(self) -> int:
        return self.selection.count

    @property
    def label(self) -> str:
        return self.selection.label(self.entry.name)

    def number(self, key: str) -> int:
        value = self.options.get(key)
        return value if isinstance(value, int) else 0

    def multiplier(self, key: str) -> int:
        """The option's number on the pick, or else on what holds it, or else 1."""
        return self.number(key) or (self.parent.multiplier(key) if self.parent else 1)

    def single(self) -> "Pick":
        """One copy of the pick."""
        return replace(self, selection=replace(self.selection, count=1), copies=1)

    def matches(self, match: Match) -> bool:
        return match.covers(self.entry) and holds(match.options, self.options)


class Force:
    """A roster with its settings settled, its entries looked up and the rules in force on it."""

    def __init__(
        self,
        catalogue: Catalogue,
        roster: Roster,
        rules: Sequence[BaseRule],
        locked: Mapping[str, Value],
        memo: dict[Any, Any] | None = None,
        banned_factions: Sequence[str] = (),
    ) -> None:
        self.banned_factions = banned_factions
        self.catalogue = catalogue
        self.roster = roster
        self.problems: list[Problem] = []
        self.locked = {
            **{key: option.default for key, option in catalogue.settings.items() if option.fixed},
            **locked,
        }
        self.settings = self._settings()
        #: For results that depend only on the rules, the settings and the key. Lists with the
        #: same rules and settings may share it.
        self.memo = {} if memo is None else memo
        if "rules" not in self.memo:
            self.memo["rules"] = [rule for rule in rules if rule.row.in_force(self.settings)]
        self.rules: list[BaseRule] = self.memo["rules"]
        if "listings" not in self.memo:
            self.memo["listings"] = [one for rule in self.rules for one in rule.listings(catalogue)]
        self._rules_by_kind: dict[type, list[Any]] = self.memo.setdefault("rules by kind", {})
        #: Every pick, parents before their children.
        self.picks: list[Pick] = []
        #: The picks at the top of the list.
        self.purchases = list(self._resolve(roster.selections, None))

    @cached_property
    def pick(self) -> Mapping[str, Pick]:
        return {pick.id: pick for pick in self.picks}

    @property
    def scenario(self) -> Scenario | None:
        return self.catalogue.scenario.get(str(self.settings.get("scenario")))

    @property
    def factions(self) -> Mapping[str, Faction]:
        """The faction that the list is of, under the key of the setting that chose it."""
        chosen = ((key, self.settings[key]) for key in self.catalogue.faction_settings)
        return {key: self.catalogue.faction[str(value)] for key, value in chosen if value}

    def number(self, setting: str) -> int | None:
        value = self.settings.get(setting)
        return value if isinstance(value, int) else None

    def remedy(self, action: str, setting: str, change: str) -> str:
        """A remedy: `action`, with `change` as an alternative unless the setting is locked."""
        return f"{action}." if setting in self.locked else f"{action}, or {change}."

    def unless_locked(self, setting: str, remedy: str) -> str:
        """A remedy that consists in changing the setting, if the player can."""
        return ASK_ORGANISER if setting in self.locked else remedy

    def rules_of(self, kind: type[R]) -> list[R]:
        """The rules in force that are of this class or a subclass."""
        if kind not in self._rules_by_kind:
            # Not isinstance: pydantic's check is slow, and this runs on every edit.
            self._rules_by_kind[kind] = [rule for rule in self.rules if kind in type(rule).__mro__]
        return self._rules_by_kind[kind]

    def matching(self, match: Match) -> list[Pick]:
        return [pick for pick in self.picks if pick.matches(match)]

    def issued_per(self, pick: Pick) -> str:
        """The holder's option that says how many there are, as for a rifle on every figure."""
        prices = self.catalogue.issue_prices.get(pick.entry.key, ())
        return next((p.per for p in prices if holds(p.when, pick.options)), "")

    def issued(self, pick: Pick) -> int:
        """How many one copy of the pick stands for on its holder's card."""
        return pick.multiplier(key) if pick.parent and (key := self.issued_per(pick)) else 1

    def starting(self, entry: Entry) -> Selection:
        """A new selection of the entry, as the editor adds it."""
        options = self.catalogue.options_of[entry.key].values()
        chosen = {o.key: o.initial for o in options if o.initial is not None}
        return Selection(
            entry.key, options={k: v for k, v in chosen.items() if k not in entry.presets}
        )

    def adopt(self, design: Selection) -> Selection:
        """The design without the values that only repeat these rules' defaults.

        One that follows a setting stays, so that the design outlasts a change of that setting.
        """
        known = self.catalogue.options_of.get(design.entry, {})
        usual = {k: o.default for k, o in known.items() if not (o.default_from or o.required)}
        if entry := self.catalogue.entry.get(design.entry):
            usual |= entry.presets
        # repr tells 1 from True.
        options = {k: v for k, v in design.options.items() if repr(v) != repr(usual.get(k))}
        return replace(
            design, options=options, selections=tuple(map(self.adopt, design.selections))
        )

    def trial(self, entry: Entry) -> Pick:
        """The pick that adding the entry would make. The force itself stays as it is."""
        selection = self.starting(entry)
        return self._pick(selection, entry, None, [])

    def offered(self, setting: Option, keep: Value = None) -> Option:
        """The setting without the factions that an event bans, but for `keep`."""
        if not self.banned_factions or setting.key not in self.catalogue.faction_settings:
            return setting
        left = tuple(c for c in setting.choices if c[0] == keep or c[0] not in self.banned_factions)
        return setting.model_copy(update={"choices": left or setting.choices})

    def _settings(self) -> dict[str, Value]:
        given = {**self.roster.settings, **self.locked}
        if scenario := self.catalogue.scenario.get(str(given.get("scenario"))):
            given |= {k: v for k, v in scenario.settings.items() if given.get(k) is None}
        settings, faults = _settle(self.catalogue.settings, given, {}, "setting")
        for n, (key, message, _) in enumerate(faults):
            if self.banned_factions and key in self.catalogue.faction_settings:
                faults[n] = key, message, _set_it(self.offered(self.catalogue.settings[key]))
        self.problems += [
            Problem(
                "invalid-setting", "error", message, self.unless_locked(key, remedy), setting=key
            )
            for key, message, remedy in faults
        ]
        return settings

    def _resolve(self, selections: Sequence[Selection], parent: Pick | None) -> Iterator[Pick]:
        for selection in selections:
            entry = self.catalogue.entry.get(selection.entry)
            if entry is None:
                self.problems.append(unknown_entry(selection, self.roster, self.catalogue.name))
                continue
            pick = self._pick(selection, entry, parent, self.problems)
            pick.copies = selection.count * (parent.copies if parent else 1)
            self.picks.append(pick)
            pick.children = list(self._resolve(selection.selections, pick))
            yield pick

    def _pick(
        self, selection: Selection, entry: Entry, parent: Pick | None, problems: list[Problem]
    ) -> Pick:
        known = self.catalogue.options_of[entry.key]
        fixed = {key: option.default for key, option in known.items() if option.fixed}
        given = {**selection.options, **fixed, **entry.presets}
        presets = entry.presets
        for when, listed in self.memo["listings"]:
            if listed.keys() <= known.keys() and holds(when, given):
                presets = {**listed, **presets}
                given |= presets
        options, faults = _settle(known, given, self.settings, "option")
        problems += [
            Problem(
                "invalid-option",
                "error",
                f"{selection.label(entry.name)}: {message}",
                remedy,
                (selection.id,),
            )
            for _, message, remedy in faults
        ]
        return Pick(selection, entry, options, presets, parent)


def unknown_entry(selection: Selection, roster: Roster, rules_name: str) -> Problem:
    if last := roster.departed.get(selection.entry):
        label = selection.label(last.name)
        remedy = "Remove it, or move the list to rules that have it."
    else:
        name = f" ({selection.name.strip()})" if selection.name.strip() else ""
        label = f"“{selection.entry}”{name}"
        remedy = "Remove it and add what you meant from the picker."
    return Problem(
        "unknown-entry",
        "error",
        f"{label} is not in {rules_name}. It is kept, at no cost.",
        remedy,
        (selection.id,),
    )


def _settle(
    known: Mapping[str, Option],
    given: Mapping[str, Value],
    settings: Mapping[str, Value],
    noun: str,
) -> tuple[dict[str, Value], list[tuple[str, str, str]]]:
    """Every option's value, and a (key, message, remedy) for each that fell to its default."""
    settled: dict[str, Value] = {}
    holder = "This game" if noun == "setting" else "It"
    faults = [
        (key, f"{holder} has no {noun} “{key}”.", "Remove it, or correct its spelling.")
        for key in given
        if key not in known
    ]
    for key, option in known.items():
        value = given.get(key)
        if value is not None and values.accepts(option, value):
            settled[key] = value
            continue
        settled[key] = settings.get(option.default_from) if option.default_from else option.default
        if value is not None or option.required:
            shown = f"“{value}”" if isinstance(value, str) else str(value).lower()
            fault = "is not set" if value is None else f"cannot be {shown}"
            faults.append((key, f"{option.label} {fault}.", _set_it(option)))
    return settled, faults


def _set_it(option: Option) -> str:
    return f"Set it to {values.expected(option, labelled=True)}."
