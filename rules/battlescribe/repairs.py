"""Small changes that may put one of a list's errors right. The adviser tries them."""

import math
from collections.abc import Callable, Iterator, Sequence, Set
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from rules.battlescribe import phrases
from rules.battlescribe.choices import Choice
from rules.battlescribe.constraints import Reading
from rules.battlescribe.logic import LIMIT
from rules.battlescribe.nodes import Node
from rules.battlescribe.tree import Tree
from rules.engine import edits
from rules.engine.advice import Step
from rules.engine.roster import Roster, Selection
from rules.engine.verdict import Problem

#: How many repairs of one sort are tried for one error.
WIDTH = 3
MOST_COPIES = 30
#: The budget comes last, as every other repair changes what is spent.
ORDER = {"too-few": 1, "over-budget": 2}


class Repair(NamedTuple):
    roster: Roster
    step: Step
    #: It gives up a selection that only lacks something.
    drastic: bool = False


class Repairs:
    """Nothing is added to or taken from `pinned`, and nothing in `kept` is removed."""

    def __init__(self, roster: Roster, tree: Tree, pinned: Set[str], kept: Set[str]) -> None:
        self.roster, self.tree, self.pinned, self.kept = roster, tree, pinned, kept

    def of(self, errors: Sequence[Problem]) -> list[Repair]:
        """Those for the first error that has any. What is too much goes before what is missing."""
        for problem in sorted(errors, key=lambda one: ORDER.get(one.code, 0)):
            if found := list(self._of(problem)):
                # A limit may depend on what is spent, so spending less may be what it takes.
                budget = next((one for one in errors if one.code == "over-budget"), problem)
                savings = self._of(budget) if budget is not problem else ()
                return [*found, *(repair._replace(drastic=True) for repair in savings)]
        return []

    def _of(self, problem: Problem) -> Iterator[Repair]:
        tree = self.tree
        faults = (f for f in tree.faults if (f.code, f.message) == (problem.code, problem.message))
        fault = next(faults, None)
        reading = fault.reading if fault else None
        if fault and fault.code == "over-budget":
            kind = fault.origin[1]
            yield from self._savings(tree.root, kind, tree.totals[kind] - tree.limits[kind])
        elif reading and not reading.constraint.field.startswith(LIMIT):
            yield from self._fewer(reading) if reading.over else self._more(reading)
        elif problem.code == "empty-list":
            for force in tree.root.forces(nested=True):
                yield from self._additions(force, tree.choices(force), 1, self._price)
        if not (reading and reading.over and reading.constraint.field in phrases.COUNTS):
            for key in problem.selections[-WIDTH:]:
                if (selection := self.roster.find(key)) is not None:
                    whole = fault is not None or key not in tree.nodes
                    for repair in self._removal(selection, selection.count if whole else 1):
                        yield repair._replace(drastic=problem.code == "too-few")

    def _fewer(self, reading: Reading) -> Iterator[Repair]:
        gap, field = reading.found - reading.limit, reading.constraint.field
        if field not in phrases.COUNTS:
            for node in sorted(reading.counted, key=lambda n: -n.total(field))[:WIDTH]:
                yield from self._savings(node, field, gap)
            return
        removals = (
            repair
            for node in reading.counted[::-1]
            for repair in self._removal(node.selection, min(math.ceil(gap), node.selection.count))
        )
        yield from islice(removals, WIDTH)

    def _savings(self, scope: Node, kind: str, gap: Decimal) -> Iterator[Repair]:
        """The cheapest things whose loss saves enough, and the dearest of those that do not."""
        nodes = (n for n in scope.walk() if n.kind == "entry" and self._may_remove(n.selection))
        each = {node: node.total(kind) / (node.selection.count or 1) for node in nodes}
        priced = sorted((node for node in each if each[node] > 0), key=each.__getitem__)
        enough = [node for node in priced if each[node] * node.selection.count >= gap]
        short = [node for node in priced if each[node] * node.selection.count < gap]
        units = [node for node in enough if node.parent is node.force]
        for node in dict.fromkeys([*enough[:WIDTH], *units[:WIDTH], *short[::-1][:2]]):
            copies = min(math.ceil(gap / each[node]), node.selection.count)
            yield from self._removal(node.selection, copies)

    def _more(self, reading: Reading) -> Iterator[Repair]:
        gap, field = reading.limit - reading.found, reading.constraint.field
        scope = reading.scope
        if scope.kind not in ("roster", "force", "entry"):
            scope = scope.parent or scope
        # A minimum for the whole force, such as one Warlord, may be met inside any of its units.
        inside = reading.constraint.deep if field == "selections" else field != "forces"
        places = (n for n in scope.walk() if n is scope or n.is_force or inside)

        def additions(place: Node) -> Iterator[Repair]:
            choices = [choice for choice in self.tree.choices(place) if choice.is_a(reading.tag)]
            if field in phrases.COUNTS:
                return self._additions(place, choices, math.ceil(gap), self._price)

            def distance(choice: Choice) -> tuple[bool, Decimal]:
                return choice.costs[field] < gap, abs(choice.costs[field] - gap)

            useful = [choice for choice in choices if choice.costs.get(field, 0) > 0]
            return self._additions(place, useful, 1, distance)

        yield from islice((one for place in places for one in additions(place)), WIDTH)

    def _price(self, choice: Choice) -> tuple[bool, Decimal]:
        return False, choice.costs.get(self.tree.system.points_type, Decimal(0))

    def _additions(
        self,
        place: Node,
        choices: list[Choice],
        wanted: int,
        order: Callable[[Choice], tuple[bool, Decimal]],
    ) -> Iterator[Repair]:
        if place.selection.id in self.pinned:
            return
        for choice in sorted((c for c in choices if not c.obstacle), key=order)[:WIDTH]:
            stacks = self.tree.stacks(place, choice.entry)
            if (new := self.tree.create(place, choice.entry)) is None:
                continue
            copies = min(wanted, MOST_COPIES) if stacks else 1
            roster = self.roster
            for _ in range(copies):
                roster = edits.add(roster, place.selection.id or None, new, stack=stacks)
            where = f" to {phrases.place(place)}" * (place.kind == "entry")
            yield Repair(roster, Step("add", copies, choice.name + where, new))

    def _may_remove(self, selection: Selection) -> bool:
        return selection.id not in self.kept and selection.id not in self.pinned

    def _removal(self, selection: Selection, copies: int) -> Iterator[Repair]:
        node = self.tree.nodes.get(selection.id)
        if not self._may_remove(selection) or (node and node.is_force and node.children):
            return
        what = phrases.called(node) if node else selection.name or "entry that the data lacks"
        if node and node.parent and node.parent.kind == "entry":
            what += f" from {phrases.place(node.parent)}"
        roster = edits.count_by(self.roster, selection.id, -copies)
        yield Repair(roster, Step("remove", copies, what, selection))
