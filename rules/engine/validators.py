"""The kinds of constraint that serve any game."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.engine import values, wording
from rules.engine.catalogue import Catalogue, Entry, Match, Text, holds
from rules.engine.force import Force, Pick
from rules.engine.plan import Plan
from rules.engine.rule import Rule, Tally, build
from rules.engine.text import counted, listed
from rules.engine.verdict import ASK_ORGANISER, Problem

#: The kind of entry that is bought as a group of flights, and carried as single ones.
WING = "wing"


class NotEmpty(Rule):
    kind = "not-empty"
    match: Match = Match()
    noun: Text = "entry"

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        # An unknown entry might have matched, and is reported already.
        unknown = any(problem.code == "unknown-entry" for problem in force.problems)
        if not unknown and not force.matching(self.match):
            yield self.problem(f"This list has no {self.noun} yet.", "Add one from the picker.")

    def constrain(self, plan: Plan) -> None:
        plan.at_least(plan.total_within(lambda pick: pick.matches(self.match)), 1)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        # A kind that is always banned is no way to meet this rule.
        bans = (build(row) for row in catalogue.constraints if row.kind == Ban.kind)
        banned = {kind for ban in bans if isinstance(ban, Ban) for kind in ban.whole_kinds}
        kinds = tuple(kind for kind in self.match.kinds if kind not in banned) or self.match.kinds
        match = self.match.model_copy(update={"kinds": kinds})
        yield f"A list needs at least {wording.so_many(1, match, catalogue)}."


def models(match: Match, entry: Entry, parent: Pick | None) -> int:
    """How many one copy of a matching entry counts as.

    Ships bought in pairs count as two. A wing counts as its flights, or as one if `match` names
    kinds. Flights that a ship carries are not counted.
    """
    if entry.kind == WING and (parent or match.kinds):
        return 0 if parent else 1
    return entry.per_purchase


def number_of(match: Match, pick: Pick, force: Force) -> int:
    """How many one copy of the pick counts as: a weapon on every figure, as its card says."""
    if not pick.matches(match):
        return 0
    return models(match, pick.entry, pick.parent) * force.issued(pick)


def counting_note(match: Match, catalogue: Catalogue) -> Iterator[str]:
    """Says how `number_of` counts, where that is not once for each purchase."""
    issued = catalogue.issue_prices
    keys = (
        price.per
        for entry in (catalogue.covered(match) if issued else ())
        for price in issued.get(entry.key, ())
        if (holds(price.when, entry.presets)) or "designed" in entry.tags
    )
    for key in dict.fromkeys(keys):
        each = wording.option_name(key, catalogue).removesuffix("s")
        yield f"What every {each} of a unit has counts once for each {each}."


class Count(Rule):
    """Between `minimum` and `maximum` of the matching models."""

    kind = "count"
    match: Match = Match()
    minimum: int = 0
    maximum: int | None = None
    #: What problems call them. If it is empty, they are called by what `match` picks out.
    noun: Text = ""
    plural: Text = ""

    def _found(self, force: Force) -> tuple[list[Pick], int]:
        each = {p: n for p in force.picks if (n := number_of(self.match, p, force))}
        return list(each), sum(pick.copies * number for pick, number in each.items())

    def _some(self, number: int, force: Force) -> str:
        if self.noun:
            return counted(number, self.noun, self.plural)
        if (key := ("so many", id(self), number)) not in force.memo:
            force.memo[key] = wording.so_many(number, self.match, force.catalogue)
        return str(force.memo[key])

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        picks, found = self._found(force)
        if found < self.minimum:
            yield self.problem(
                f"The list needs at least {self._some(self.minimum, force)}; "
                f"it has {found or 'none'}.",
                f"Add {self._some(self.minimum - found, force)}.",
            )
        if self.maximum is not None and found > self.maximum:
            yield self.problem(
                f"The list may have at most {self._some(self.maximum, force)}; it has {found}.",
                f"Remove {self._some(found - self.maximum, force)}.",
                *picks,
            )

    def constrain(self, plan: Plan) -> None:
        found = plan.total_within(lambda pick: number_of(self.match, pick, plan.force))
        plan.at_least(found, self.minimum)
        if self.maximum is not None:
            plan.at_most(found, self.maximum)

    def obstacle(self, entry: Entry, force: Force) -> str:
        return self._obstacle(entry, None, force)

    def obstacle_in(self, parent: Pick, entry: Entry, force: Force, tally: Tally) -> str:
        return self._obstacle(entry, parent, force)

    def _obstacle(self, entry: Entry, parent: Pick | None, force: Force) -> str:
        if self.maximum is None or self.match.options or not self.match.covers(entry):
            return ""
        more = models(self.match, entry, parent)
        if parent:
            more *= parent.copies * force.issued(replace(force.trial(entry), parent=parent))
        full = more and self._found(force)[1] + more > self.maximum
        return f"At most {self._some(self.maximum, force)}" if full else ""

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        least, most = self.minimum, self.maximum
        some = wording.so_many(least if most is None else most, self.match, catalogue)
        if most is None:
            yield f"A list needs at least {some}."
        elif not least:
            yield f"A list may have at most {some}."
        else:
            yield f"A list needs {'exactly' if least == most else f'from {least:,} to'} {some}."
        yield from counting_note(self.match, catalogue)


class Ban(Rule):
    """Reports each pick in `match`, unless it also matches one of `but`.

    `{name}` in the message and the remedy stands for the pick.
    """

    kind = "ban"
    at_any_depth = True
    match: Match
    but: tuple[Match, ...] = ()
    message: Text = "{name} is not allowed."
    remedy: Text = "Remove it."

    def catches(self, pick: Pick) -> bool:
        return pick.matches(self.match) and not any(pick.matches(spared) for spared in self.but)

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in filter(self.catches, force.picks):
            message, remedy = (t.replace("{name}", pick.label) for t in (self.message, self.remedy))
            if _any_locked(force, self.conditions):
                known = force.catalogue.options_of[pick.entry.key]
                free = (
                    known[k] for k in self.match.options if k in known.keys() - pick.entry.presets
                )
                ways = [f"change its {option.label.lower()}" for option in free if not option.fixed]
                remedy = _either([*ways, "remove it"])
            yield self.problem(message, remedy, pick)
        if self.whole_factions and not any(map(self.catches, force.picks)):
            yield from self._own_faction(force)

    @property
    def whole_factions(self) -> tuple[str, ...]:
        """The factions that are banned outright, so that no list may be of one."""
        factions = self.match.factions
        return (
            factions if factions and not self.but and self.match == Match(factions=factions) else ()
        )

    @property
    def whole_kinds(self) -> tuple[str, ...]:
        """The kinds of entry that are banned from every list."""
        kinds, always = self.match.kinds, self.binding and not (self.but or self.conditions)
        return kinds if always and self.match == Match(kinds=kinds) else ()

    def _own_faction(self, force: Force) -> Iterator[Problem]:
        """A mixed fleet takes its entries from other factions, so no pick gives it away."""
        for key, faction in force.factions.items():
            if faction.key in self.whole_factions:
                remedy = "Ask an organiser." if key in force.locked else f"Choose another {key}."
                yield self.problem(
                    self.message.replace("{name}", faction.name), remedy, setting=key
                )

    def obstacle(self, entry: Entry, force: Force) -> str:
        caught = self.match.covers(entry) and self.catches(force.trial(entry))
        return self.row.name if caught else ""

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        verb = "may not" if self.binding else "should not"
        banned = wording.matched(self.match, catalogue, "or")
        spared = f", except {wording.any_matched(self.but, catalogue)}" if self.but else ""
        yield f"A list {verb} include {banned}{spared}."


class Notice(Rule):
    """Shows `message` once. With a `match`, only if the list has a matching pick."""

    kind = "notice"
    match: Match | None = None
    setting: str = ""
    message: Text
    remedy: Text = "Change the list's settings."

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        picks = force.matching(self.match) if self.match else []
        if picks or self.match is None:
            remedy, about = self.remedy, (self.setting,) if self.setting else self.conditions
            if _any_locked(force, about):
                remedy = _either(_changes(force, about))
            yield self.problem(self.message, remedy, *picks, setting=self.setting)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        having = self.match and f" of a list with {wording.matched(self.match, catalogue, 'or')}"
        yield f"The verdict{having or ''} says: “{self.message}”"


class SettingMinimum(Rule):
    """A numeric setting, if it is set, reaches `minimum`."""

    kind = "setting-minimum"
    setting: str
    minimum: int
    message: Text
    remedy: Text

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        value = force.number(self.setting)
        if value is not None and value < self.minimum:
            message, remedy = (
                text.replace("{value}", str(value)).replace("{minimum}", str(self.minimum))
                for text in (self.message, self.remedy)
            )
            if _any_locked(force, (self.setting, *self.conditions)):
                ways = _changes(force, (k for k in self.conditions if k != self.setting))
                if self.setting not in force.locked:
                    label = force.catalogue.settings[self.setting].label.lower()
                    ways.insert(0, f"set the {label} to at least {self.minimum}")
                remedy = _either(ways)
            yield self.problem(message, remedy, setting=self.setting)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        name, verb = (
            wording.setting_name(self.setting, catalogue),
            "must" if self.binding else "should",
        )
        yield f"If the {name} is set, it {verb} be at least {self.minimum}."


class Unique(Rule):
    kind = "unique"
    self_contained = True
    at_any_depth = True
    match: Match

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        taken: dict[str, list[Pick]] = defaultdict(list)
        for pick in force.matching(self.match):
            taken[pick.entry.key].append(pick)
        for picks in taken.values():
            if (copies := sum(pick.copies for pick in picks)) > 1:
                names = [f"“{name}”" for pick in picks if (name := pick.selection.name.strip())]
                among = f", among them {listed(names)}" if names else ""
                yield self.problem(
                    f"{picks[0].entry.name} is unique, and this list has {copies}{among}.",
                    f"Remove {copies - 1}.",
                    *picks,
                )

    def constrain(self, plan: Plan) -> None:
        picks = plan.force.matching(self.match)
        for key in dict.fromkeys(pick.entry.key for pick in picks):
            plan.at_most(
                plan.total_within({p for p in picks if p.entry.key == key}.__contains__), 1
            )

    def obstacle(self, entry: Entry, force: Force) -> str:
        taken = self.match.covers(entry) and any(p.entry is entry for p in force.picks)
        return "Unique: already taken" if taken else ""

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield f"A list may take no more than one each of {wording.matched(self.match, catalogue)}."


class InService(Rule):
    """Entries are within their dates in the year that the setting `year` gives."""

    kind = "in-service"
    self_contained = True
    #: Carried entries are checked only if they match this.
    carried: Match | None = None

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in force.picks:
            checked = pick.parent is None or (self.carried and pick.matches(self.carried))
            if checked and self.obstacle(pick.entry, force):
                yield self.problem(
                    f"{pick.label} is not in service in {force.number('year')}: "
                    f"it serves {pick.entry.serves}.",
                    force.remedy("Remove it", "year", "change the year"),
                    pick,
                )

    def obstacle(self, entry: Entry, force: Force) -> str:
        year = force.number("year")
        return "" if year is None or entry.serves_in(year) else f"In service {entry.service}"

    def obstacle_in(self, parent: Pick, entry: Entry, force: Force, tally: Tally) -> str:
        return self.obstacle(entry, force) if self.carried and self.carried.covers(entry) else ""

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield "With a year set, everything that a list buys must be in service in that year."
        if self.carried:
            yield f"So must {wording.matched(self.carried, catalogue)} that are carried aboard."


class EnteredServiceBy(Rule):
    """Entries entered service by `year`: those that are bought, or else those that are carried."""

    kind = "entered-service-by"
    self_contained = True
    year: int
    carried: bool = False

    def _late(self, entry: Entry) -> bool:
        return (entry.service_from or 0) > self.year

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in force.picks:
            if (pick.parent is not None) == self.carried and self._late(pick.entry):
                yield self.problem(
                    f"{pick.label} entered service in {pick.entry.service_from}, "
                    f"and the cut-off is {self.year}.",
                    f"Replace it with one that served by {self.year}.",
                    pick,
                )

    def obstacle(self, entry: Entry, force: Force) -> str:
        return f"Newer than {self.year}" if self._late(entry) and not self.carried else ""

    def obstacle_in(self, parent: Pick, entry: Entry, force: Force, tally: Tally) -> str:
        return f"Newer than {self.year}" if self._late(entry) and self.carried else ""

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        what = "is swapped in or taken aboard" if self.carried else "a list buys"
        verb = "must" if self.binding else "should"
        yield (
            f"Everything that {what} {verb} have entered service by {self.year}, "
            "whatever year the list is set in."
        )


class Nesting(Rule):
    """Only `held` entries may be nested, and only inside `holders`."""

    kind = "nesting"
    holders: Match
    held: Match
    #: Whether held entries may also stand at the top of the list.
    alone: bool = False

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in force.picks:
            if pick.parent is None:
                if self.excludes(pick.entry, force):
                    yield self.problem(
                        f"{pick.label} cannot stand by itself.",
                        "Remove it, then open what it belongs to and add it there.",
                        pick,
                    )
            elif not (pick.parent.matches(self.holders) and pick.matches(self.held)):
                yield self.problem(
                    f"{pick.parent.label} cannot hold {pick.label}.", "Remove it from there.", pick
                )

    def excludes(self, entry: Entry, force: Force) -> bool:
        return not self.alone and self.held.covers(entry)

    def admits(self, parent: Pick, force: Force) -> Iterator[tuple[Entry, str]]:
        if parent.matches(self.holders):
            groups: dict[str, list[Entry]] = defaultdict(list)
            for entry in filter(self.held.covers, force.catalogue.entries):
                groups[entry.group].append(entry)
            yield from ((entry, "") for group in groups.values() for entry in group)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        held, holders = (wording.matched(m, catalogue) for m in (self.held, self.holders))
        alone = "may also stand by themselves" if self.alone else "cannot stand by themselves"
        yield wording.sentence(f"{held} may be added to {holders}, and {alone}")


class OptionCeiling(Rule):
    """None of these options is above the list's `setting`."""

    kind = "option-ceiling"
    self_contained = True
    at_any_depth = True
    options: tuple[str, ...]
    setting: str

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        ceiling = force.number(self.setting)
        for pick in force.picks:
            for key in self.options:
                option = force.catalogue.options_of[pick.entry.key].get(key)
                if option and ceiling is not None and pick.number(key) > ceiling:
                    setting = force.catalogue.settings[self.setting].label.lower()
                    yield self.problem(
                        f"{pick.label} ({values.phrase(option, pick.options[key])}) "
                        f"is above the list's {setting} of {ceiling}.",
                        force.remedy(
                            f"Lower it to {ceiling}", self.setting, f"raise the list's {setting}"
                        ),
                        pick,
                    )

    def obstacle(self, entry: Entry, force: Force) -> str:
        ceiling = force.number(self.setting)
        fixed = (entry.presets.get(key) for key in self.options)
        above = ceiling is not None and any(isinstance(v, int) and v > ceiling for v in fixed)
        return self.row.name if above else ""

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        names = listed((wording.option_name(key, catalogue) for key in self.options), "or")
        ceiling = wording.setting_name(self.setting, catalogue)
        yield f"No unit's {names} may be above the list's {ceiling}. Lower is fine."


def _any_locked(force: Force, settings: Iterable[str]) -> bool:
    """Whether a row's own remedy must give way: it is free text, and may name any of these."""
    return not force.locked.keys().isdisjoint(settings)


def _changes(force: Force, settings: Iterable[str]) -> list[str]:
    free = (force.catalogue.settings[key] for key in settings if key not in force.locked)
    return [f"change the list's {option.label.lower()}" for option in free]


def _either(ways: list[str]) -> str:
    text = ", or ".join(ways)
    return f"{text[0].upper()}{text[1:]}." if ways else ASK_ORGANISER
