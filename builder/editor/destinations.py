"""The places that a selection can be moved to."""

from collections.abc import Iterator
from dataclasses import dataclass

from builder.lists import groupings
from builder.lists.evaluation import EvaluatedList
from rules.engine import edits
from rules.engine.roster import walk


@dataclass(frozen=True)
class Destination:
    #: Empty for the list itself.
    id: str
    title: str
    count: int = 1
    #: Why the move would break a rule. It is allowed all the same, and the verdict says so.
    obstacle: str = ""


def destinations(evaluated: EvaluatedList, target: str) -> Iterator[Destination]:
    """The places where the picker would offer the selection's entry, other than where it is.

    In a game of forces, only those are looked at.
    """
    roster, evaluation = evaluated.roster, evaluated.evaluation
    if (selection := roster.find(target)) is None:
        return
    holders = edits.ancestors(roster, target)
    if holders and any(offer.entry == selection.entry for offer in evaluation.offers(None)):
        yield Destination("", "The main list")
    ruled_out = {one.id for one in (*walk([selection]), *holders[-1:])}
    lines = list(evaluated.verdict.every_line())
    for line in [line for line in lines if line.container] or lines:
        offers = () if line.id in ruled_out else evaluation.offers(line.id)
        if offer := next((one for one in offers if one.entry == selection.entry), None):
            yield Destination(line.id, line.name.strip() or line.title, line.count, offer.obstacle)


def subgroups_for(evaluated: EvaluatedList, target: str) -> list[tuple[str, str]]:
    """The name and title of each subgroup that the selection could join, a new one and none too."""
    verdict = evaluated.verdict
    slot = next((line.slot for line in verdict.every_line() if line.id == target), None)
    if slot is None:
        return []
    (used, new), noun = groupings.subgroups(verdict), verdict.subgroup_label.lower()
    titles = {name: name for name in used} | {new: f"A new {noun}"} | {"": f"No {noun}"}
    return [(name, title) for name, title in titles.items() if name != slot.name]
