"""The kinds of constraint that relate one part of a list to another, or to its points."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Entry, Match
from rules.engine.constraints.counts import counting_note, number_of
from rules.engine.force import Force, Pick
from rules.engine.plan import Plan
from rules.engine.rule import Budget, Rule, Tally, find_kind
from rules.engine.text import counted, listed
from rules.engine.verdict import Problem

Percent = Annotated[int, Field(ge=0, le=100)]
MOST_NAMED = 3


class OwnFaction(Rule):
    """Entries are of the faction that `setting` names, or of none."""

    kind = "own-faction"
    at_any_depth = True
    setting: str = "faction"

    def verify(self, catalogue: Catalogue) -> None:
        if self.setting not in catalogue.faction_settings:
            raise ValueError(f"“{self.setting}” is not a setting that chooses a faction")

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        name_of, label = force.catalogue.faction_name, force.catalogue.settings[self.setting].label
        for pick in force.picks:
            if self.excludes(pick.entry, force):
                yield self.problem(
                    f"{pick.label} belongs to {name_of(pick.entry.faction)}, "
                    f"not to {name_of(force.settings[self.setting])}.",
                    force.remedy("Remove it", self.setting, f"change the list's {label.lower()}"),
                    pick,
                )

    def excludes(self, entry: Entry, force: Force) -> bool:
        return bool(entry.faction) and force.settings[self.setting] not in (None, entry.faction)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        name = wording.setting_name(self.setting, catalogue)
        yield f"A list takes only what belongs to its own {name}, and what belongs to no {name}."


class PointsShare(Rule):
    """The matching picks take from `minimum` to `maximum` per cent of the list's points limit."""

    kind = "points-share"
    match: Match
    minimum: Percent = Field(default=0, description="Per cent of the points limit.")
    maximum: Percent | None = Field(default=None, description="Per cent of the points limit.")

    def verify(self, catalogue: Catalogue) -> None:
        if not has_limit(catalogue):
            raise ValueError("this game has no points limit to take a share of")
        if self.maximum is not None and self.minimum > self.maximum:
            raise ValueError("the minimum is more than the maximum")
        if self.minimum and is_packed(catalogue):
            raise ValueError(
                "purchases share points in this game, so a share can only be a ceiling. "
                "Limit the other units, or ask for at least a number of these"
            )

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        if tally.limit is None:
            return
        spent, (least, most) = tally.spent_on(self.match), self._bounds(tally.limit)
        if spent >= least and (most is None or spent <= most):
            return
        what = wording.matched(self.match, force.catalogue)
        start = f"The list spends {counted(spent, tally.unit)} on {what}"
        if spent < least:
            yield self.problem(
                f"{start}, and must spend at least {least:,}: {self.minimum}% of {tally.limit:,}.",
                f"Spend {least - spent:,} more on them.",
            )
        elif most is not None:
            picks = force.matching(self.match)
            alone = sum(pick.copies for pick in picks) == 1
            yield self.problem(
                f"{start}, and may spend at most {most:,}: {self.maximum}% of {tally.limit:,}.",
                f"Remove {picks[0].label}, or replace it with something cheaper."
                if alone
                else f"Remove at least {counted(spent - most, tally.unit)} of them.",
                *picks,
            )

    def constrain(self, plan: Plan) -> None:
        if (limit := plan.force.number("points")) is None:
            return
        spent = plan.force.rules_of(Budget)[0].spending(plan, self.match)
        least, most = self._bounds(limit)
        if least:
            plan.at_least(spent, least)
        if most is not None:
            plan.at_most(spent, most)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        what = wording.matched(self.match, catalogue)
        if self.minimum or self.maximum is None:
            yield f"A list must spend at least {self.minimum}% of its points limit on {what}."
        if self.maximum is not None:
            yield f"A list may spend at most {self.maximum}% of its points limit on {what}."
        if is_packed(catalogue):
            yield "They must fit in that many whole points by themselves."

    def _bounds(self, limit: int) -> tuple[int, int | None]:
        """The least and most in whole points."""
        most = None if self.maximum is None else self.maximum * limit // 100
        return -(-self.minimum * limit // 100), most


class Requires(Rule):
    """A list with anything in `match` has at least `minimum` of `needs`."""

    kind = "requires"
    match: Match
    needs: Match
    minimum: Annotated[int, Field(ge=1, le=1_000)] = 1

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        picks = force.matching(self.match)
        supplied = (pick.copies * number_of(self.needs, pick, force) for pick in force.picks)
        found = sum(supplied) if picks else 0
        if picks and found < self.minimum:
            needed, short = (
                wording.so_many(number, self.needs, force.catalogue)
                for number in (self.minimum, self.minimum - found)
            )
            yield self.problem(
                f"A list with {_labels(picks)} needs at least {needed}; it has {found or 'none'}.",
                f"Add {short}, or remove {_labels(picks)}.",
                *picks,
            )

    def constrain(self, plan: Plan) -> None:
        if wanting := plan.total_within(lambda pick: pick.matches(self.match)):
            supplied = plan.total_within(lambda pick: number_of(self.needs, pick, plan.force))
            plan.at_least({**supplied, plan.any_of(wanting): -self.minimum}, 0)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        having = wording.matched(self.match, catalogue, "or")
        needed = wording.so_many(self.minimum, self.needs, catalogue)
        yield f"A list with {having} needs at least {needed}."
        if self.minimum > 1:
            yield from counting_note(self.needs, catalogue)


class Excludes(Rule):
    """No list has both something in `match` and another entry that is in `other`."""

    kind = "excludes"
    at_any_depth = True
    match: Match
    other: Match

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        ours, theirs = force.matching(self.match), force.matching(self.other)
        for first in ours:
            if clashing := [pick for pick in theirs if pick.entry is not first.entry]:
                keys = {pick.entry.key for pick in clashing}
                firsts = [pick for pick in ours if pick.entry.key not in keys]
                yield self.problem(
                    f"{_labels(firsts)} cannot be in the same list as {_labels(clashing)}.",
                    "Remove one or the other.",
                    *firsts,
                    *clashing,
                )
                return

    def constrain(self, plan: Plan) -> None:
        ours, theirs = (plan.force.matching(match) for match in (self.match, self.other))

        def taken(picks: Sequence[Pick]) -> int:
            return plan.any_of(plan.total_within(set(picks).__contains__))

        # An entry on both sides does not exclude itself, so each of those has a row of its own.
        both = {pick.entry.key for pick in ours} & {pick.entry.key for pick in theirs}
        for key in (*sorted(both), None):
            some = [p for p in ours if (p.entry.key == key if key else p.entry.key not in both)]
            others = [pick for pick in theirs if pick.entry.key != key]
            if some and others:
                plan.at_most({taken(some): 1, taken(others): 1}, 1)

    def obstacle(self, entry: Entry, force: Force) -> str:
        for side, opposite in ((self.match, self.other), (self.other, self.match)):
            if side.covers(entry) and not side.options:
                for pick in force.matching(opposite):
                    if pick.entry is not entry:
                        return f"Not with {pick.entry.short_name}"
        return ""

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        one, other = (wording.matched(m, catalogue, "or") for m in (self.match, self.other))
        yield f"A list with {one} may not also include {other}."


def has_limit(catalogue: Catalogue) -> bool:
    """Whether every legal list has a points limit."""
    setting = catalogue.settings.get("points")
    return setting is not None and (setting.default is not None or setting.required)


def is_packed(catalogue: Catalogue) -> bool:
    kinds = (find_kind(row.kind) or Rule for row in catalogue.constraints)
    return any(issubclass(kind, Budget) and kind.packed for kind in kinds)


def _labels(picks: Sequence[Pick]) -> str:
    labels = list(dict.fromkeys(pick.label for pick in picks))
    more = [f"{len(labels) - MOST_NAMED:,} more"] if len(labels) > MOST_NAMED else []
    return listed(labels[:MOST_NAMED] + more)
