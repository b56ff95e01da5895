"""The kinds of constraint on when an entry was in service."""

from collections.abc import Iterator

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Entry, Match
from rules.engine.force import Force, Pick
from rules.engine.rule import Rule, Tally
from rules.engine.verdict import Problem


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
