"""The kind of constraint that says what may be put inside what."""

from collections import defaultdict
from collections.abc import Iterator

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Entry, Match
from rules.engine.force import Force, Pick
from rules.engine.rule import Rule, Tally
from rules.engine.verdict import Problem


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
