"""The kinds of constraint that count what a list has."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Entry, Match, Text, holds
from rules.engine.constraints.bans import Ban
from rules.engine.force import Force, Pick
from rules.engine.plan import Plan
from rules.engine.rule import Rule, Tally, build
from rules.engine.text import counted, listed
from rules.engine.verdict import Problem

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
