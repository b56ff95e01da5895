"""An event's bans and limits on a BattleScribe list, checked by the ordinary constraints.

For those, a catalogue is a faction, an entry's type is its kind, and its category is its level.
"""

from collections.abc import Iterator, Sequence
from typing import cast

from rules.battlescribe.display import category
from rules.battlescribe.nodes import Node
from rules.engine.catalogue import Constraint, Entry, Faction, Match
from rules.engine.constraints.bans import Ban
from rules.engine.constraints.counts import Count
from rules.engine.force import Force, Pick
from rules.engine.roster import Value
from rules.engine.rule import Tally, build
from rules.engine.verdict import Problem


class Picks:
    """Stands in for the engine's `Force`, with only the parts that `Ban` and `Count` read."""

    def __init__(self, root: Node) -> None:
        self.picks = [_pick(node) for node in root.walk() if node is not root and not node.is_force]
        self.locked: dict[str, Value] = {}
        self.factions: dict[str, Faction] = {}

    def matching(self, match: Match) -> list[Pick]:
        return [pick for pick in self.picks if pick.matches(match)]

    def issued(self, pick: Pick) -> int:
        return 1


def problems(root: Node, constraints: Sequence[Constraint]) -> Iterator[Problem]:
    force = cast(Force, Picks(root)) if constraints else None
    unchecked = set()
    for rule in map(build, constraints):
        if force and isinstance(rule, Ban | Count):
            yield from rule.check(force, Tally(0, None, ""))
        elif rule.row.name not in unchecked:
            unchecked.add(rule.row.name)
            message = f"“{rule.row.name}” was not checked, as this game's data has no such figure."
            yield Problem("not-checked", "warning", message, "Ask the organiser to check it.")


def _pick(node: Node) -> Pick:
    at_top = node.parent is not None and node.parent.is_force
    entry = Entry.model_construct(
        key=node.target_id,
        name=node.name,
        kind=node.type,
        faction=node.catalogue_id if at_top else "",
        level=category(node) if at_top else "",
    )
    return Pick(node.selection, entry, {}, {}, copies=node.number)
