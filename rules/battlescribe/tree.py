"""A list evaluated against a game."""

from collections.abc import Container, Iterable, Mapping
from decimal import Decimal
from functools import cached_property

from rules.battlescribe import defaults, modifiers, queries
from rules.battlescribe.choices import Choice, choices_at, find_force
from rules.battlescribe.faults import Fault, find_faults
from rules.battlescribe.nodes import Node, State
from rules.battlescribe.system import System
from rules.battlescribe.values import ZERO
from rules.engine import edits
from rules.engine.roster import Roster, Selection

#: Categories can depend on categories. They are worked out again at most this many times.
CATEGORY_PASSES = 4


class Tree:
    """A list's selections as nodes.

    `limits` is by cost type. A missing one is the game's default, and a negative one is no limit.
    No remedy asks the player to change the limit of a cost type in `locked`.
    """

    def __init__(
        self,
        system: System,
        selections: Iterable[Selection],
        limits: Mapping[str, Decimal],
        locked: Container[str] = (),
    ) -> None:
        self.system = system
        self.selections = tuple(selections)
        self._state = State(system, limits, modifiers, locked)
        self._given = limits
        self.limits = self._state.limits
        self.root = self._state.root
        self.nodes: dict[str, Node] = {}
        #: Selections whose entries the data lacks. What is under them is not looked at.
        self.unresolved: list[Selection] = []
        self._grow(self.root, self.selections)
        self._settle()

    @cached_property
    def totals(self) -> dict[str, Decimal]:
        return {kind: self.root.totals.get(kind, ZERO) for kind in self.system.cost_types}

    @cached_property
    def faults(self) -> list[Fault]:
        return find_faults(self.root)

    def choices(self, node: Node) -> list[Choice]:
        # Price the list first, so that a cost cycle in it is found there and not in an offer.
        _ = self.totals
        return choices_at(node, self._trial)

    def stacks(self, node: Node, entry: str) -> bool:
        """Whether choosing an entry again raises a count, and does not make another selection."""
        option = node.contents.find(entry) if node.kind == "entry" else None
        return bool(option and option.stacks)

    def create(self, node: Node, entry: str) -> Selection | None:
        """A new selection for a place, with its minimums and defaults."""
        scratch = Tree(self.system, self.selections, self._given)
        parent = scratch.root if node is self.root else scratch.nodes[node.selection.id]
        new = _resolve(parent, Selection(entry))
        if new is None:
            return None
        defaults.attach(new)
        defaults.Filler().fill(new)
        return defaults.as_selection(new)

    def _trial(self, parent: Node, new: Selection) -> Node:
        roster = Roster("", selections=self.selections)
        roster = edits.add(roster, parent.selection.id or None, new, stack=False)
        return Tree(self.system, roster.selections, self._given).nodes[new.id]

    def _grow(self, parent: Node, selections: Iterable[Selection]) -> None:
        for selection in selections:
            node = _resolve(parent, selection)
            if node is None:
                self.unresolved.append(selection)
                continue
            parent.children.append(node)
            self.nodes[selection.id] = node
            self._grow(node, selection.selections)

    def _settle(self) -> None:
        """Collect the modifiers that change other nodes, then work out the categories."""
        nodes = list(self.root.walk())
        broadcasts = self._state.broadcasts
        for node in nodes:
            groups = dict.fromkeys(group for child in node.children for group in child.groups)
            for owner in (node, *(node.group(group) for group in groups if group.broadcasts)):
                for modifier in owner.option.broadcasts if owner.option else ():
                    broadcasts.setdefault(modifier.field, []).append((owner, modifier))
        changeable = [node for node in nodes if modifiers.for_field(node, "category")]
        for node in changeable:
            node.claims = set()
        _categorise(changeable, nodes)
        if _grant_claims(changeable):
            _categorise(changeable, nodes)


def _categorise(changeable: list[Node], nodes: list[Node]) -> None:
    for _ in range(CATEGORY_PASSES):
        for node in nodes if changeable else ():
            node.forget()
        found = [modifiers.categories(node) for node in changeable]
        if found == [(node.categories, node.primary) for node in changeable]:
            return
        for node, categories in zip(changeable, found, strict=True):
            node.categories, node.primary = categories
    for node in nodes:
        node.forget()


def _grant_claims(nodes: list[Node]) -> bool:
    """Judge each claim to a category once, in the list's order. Whether any was granted.

    A claim stops holding as soon as it is granted, so judging it again would never settle.
    """
    for node in nodes:
        for owner, modifier in modifiers.for_field(node, "category"):
            if modifier.is_claim and queries.times(owner, modifier):
                node.claims = {modifier, *(node.claims or ())}
                node.categories, node.primary = modifiers.categories(node)
                for above in node.lineage:
                    above.forget()
    return any(node.claims for node in nodes)


def _resolve(parent: Node, selection: Selection) -> Node | None:
    if selection.entry.startswith("force:"):
        force = find_force(parent, selection.entry)
        return Node(parent.state, parent, force[0], selection, force[1]) if force else None
    entry = parent.contents.find(selection.entry)
    return Node(parent.state, parent, entry, selection) if entry else None
