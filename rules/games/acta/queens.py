"""A fleet that needs one ruling ship."""

from collections.abc import Iterator

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Entry, Match
from rules.engine.force import Force, Pick
from rules.engine.plan import Plan
from rules.engine.rule import Rule, Tally
from rules.engine.verdict import Problem
from rules.games.acta.budget import Allocation


def highest(force: Force, match: Match) -> list[Pick]:
    """The matching purchases that are of the highest level among them."""
    levels = [level for rule in force.rules_of(Allocation) for level in rule.levels]
    picks = [p for p in force.purchases if p.matches(match) and p.entry.level in levels]
    top = max((pick.entry.level for pick in picks), key=levels.index, default="")
    return [pick for pick in picks if pick.entry.level == top]


class RulingQueen(Rule):
    kind = "ruling-queen"
    self_contained = True
    match: Match

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        queens = highest(force, self.match)
        if not queens:
            yield self.problem("The fleet needs a queen ship, and has none.", "Add a queen ship.")
        elif (rivals := sum(queen.count for queen in queens)) > 1:
            levels = force.rules_of(Allocation)[0].levels
            higher = levels[levels.index(queens[0].entry.level) + 1 :]
            outranked = any(
                entry.level in higher and self.match.covers(entry)
                for entry in force.catalogue.entries
            )
            yield self.problem(
                f"Only one queen may be of the highest level; {rivals} are of "
                f"{queens[0].entry.level} level.",
                "Keep one of them"
                + (", or add one queen of a higher level." if outranked else "."),
                *queens,
            )

    def obstacle(self, entry: Entry, force: Force) -> str:
        queens = highest(force, self.match) if self.match.covers(entry) else []
        rival = queens and queens[0].entry.level == entry.level
        return "One queen of the highest level" if rival else ""

    def constrain(self, plan: Plan) -> None:
        """There is a queen, and a level holds several only if a higher one holds any."""
        higher: dict[int, float] = {}
        for level in plan.force.rules_of(Allocation)[0].levels[::-1]:
            of_level = {p for p in plan.force.matching(self.match) if p.entry.level == level}
            if queens := plan.total(of_level.__contains__):
                most = sum(plan.bounds[variable][1] for variable in queens)
                plan.at_most({**queens, **dict.fromkeys(higher, -most)}, 1)
                higher |= queens
        plan.at_least(higher, 1)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield "The fleet needs a queen ship, and only one queen may be of the highest level."
        yield f"The queen ships are {wording.matched(self.match, catalogue)}."
