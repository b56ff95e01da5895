"""A list's selections joined to their entries. Whatever is worked out is kept on the node."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING

from rules.battlescribe import info, modifying
from rules.battlescribe.options import Contents, Option
from rules.battlescribe.sources import Element, Source
from rules.battlescribe.values import ZERO
from rules.engine.roster import Selection

if TYPE_CHECKING:
    from rules.battlescribe.system import Catalogue, System

NOTHING = Contents(())
UNCHOSEN = Selection("", id="", count=0)


class State:
    """What the nodes of one list share."""

    def __init__(self, system: System, limits: Mapping[str, Decimal]) -> None:
        self.system = system
        given = {kind.id: kind.default_limit for kind in system.cost_types.values()} | {**limits}
        self.limits = {kind: n for kind, n in given.items() if n is not None and n >= 0}
        #: The modifiers that affect other nodes, by field.
        self.broadcasts: dict[str, modifying.Bound] = {}
        #: The costs being worked out, and those found to depend on themselves.
        self.pricing: list[tuple[Element, str]] = []
        self.loops: dict[tuple[Element, str], Node] = {}
        self.root = Node(self, None, None, kind="roster")


class Node:
    """The roster, a force or a selection.

    A node that is not among its parent's children stands in for something that queries need: an
    option that is not chosen, a group, a category, or a force's slot for a category.
    """

    def __init__(
        self,
        state: State,
        parent: Node | None,
        option: Option | None,
        selection: Selection = UNCHOSEN,
        catalogue: Catalogue | None = None,
        kind: str = "",
    ) -> None:
        self.state = state
        self.parent: Node | None = parent
        self.option = option
        self.selection = selection
        self.kind = option.kind if option else kind
        self.is_force = self.kind == "force"
        self.children: list[Node] = []
        self.lineage: tuple[Node, ...] = (self, *parent.lineage) if parent else (self,)
        self.force: Node | None = self if self.is_force else parent and parent.force
        self.catalogue: Catalogue | None = catalogue or (parent.catalogue if parent else None)
        copies = 1 if selection is UNCHOSEN else max(selection.count, 0)
        self.number: int = parent.number * copies if parent else 1
        self.type: str = "force" if self.is_force else option.type if option else ""
        self.groups = option.groups if option else ()
        self.categories, self.primary = option.categories if option else ({}, "")
        self.sums: dict[tuple[str, str, bool, bool], Decimal] = {}
        self._indexes: dict[tuple[bool, bool], dict[str, list[Node]]] = {}
        self._views: dict[Option | str, Node] = {}
        self._costs: dict[str, Decimal] = {}
        self._hidden: bool | None = None

    @property
    def is_offer(self) -> bool:
        """Whether it stands in for an entry or a force that is not chosen."""
        return self.selection is UNCHOSEN and self.kind in ("entry", "force")

    @property
    def entry_id(self) -> str:
        return self.option.key if self.option else ""

    @property
    def entry_group_id(self) -> str:
        return self.groups[-1].key if self.groups else ""

    @property
    def target_id(self) -> str:
        return self.option.id if self.option else ""

    @property
    def catalogue_id(self) -> str:
        return self.catalogue.id if self.catalogue else ""

    @property
    def source(self) -> Source:
        return (self.catalogue or self.state.system).source

    @property
    def contents(self) -> Contents:
        holder = self.catalogue if self.is_force else self.option
        return holder.contents if holder else NOTHING

    def field(self, name: str, plain: str = "") -> str:
        return modifying.text(plain, modifying.modifiers(self, name))

    @property
    def name(self) -> str:
        name = self.field("name", self.option.name if self.option else "").strip()
        note = self.field("annotation")
        return f"{name} ({note})" if note else name

    @property
    def hidden(self) -> bool:
        if self._hidden is None:
            plain = bool(self.option and self.option.hidden)
            self._hidden = modifying.hidden(plain, modifying.modifiers(self, "hidden"))
        return self._hidden

    @property
    def hider(self) -> Node | None:
        """Itself if it is hidden, or else a hidden group around it."""
        if self.hidden:
            return self
        groups = map(self.parent.group, self.groups) if self.parent else ()
        return next((group for group in groups if group.hidden), None)

    def cost(self, kind: str) -> Decimal:
        if kind not in self._costs:
            self._costs[kind] = modifying.unit_cost(self, kind) * self.number
        return self._costs[kind]

    @property
    def costs(self) -> dict[str, Decimal]:
        written = self.option.costs if self.option else ()
        kinds = self.state.system.cost_types
        return {kind: cost for kind in kinds if (cost := self.cost(kind)) or kind in written}

    def total(self, kind: str) -> Decimal:
        """Its cost with everything under it."""
        return sum([child.total(kind) for child in self.children], self.cost(kind) or ZERO)

    def profiles(self) -> list[info.Profile]:
        return info.profiles(self)

    def rules(self) -> list[info.Rule]:
        return info.rules(self)

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def tags(self) -> frozenset[str]:
        return self.option.tags.union(self.categories) if self.option else frozenset()

    def is_a(self, tag: str) -> bool:
        if self.kind == "slot":
            return tag == self.primary
        if self.is_force and tag == self.catalogue_id:
            return True
        return bool(self.option and tag in self.option.tags) or tag in self.categories

    def forces(self, nested: bool) -> list[Node]:
        found = [child for child in self.children if child.is_force]
        return found + [f for child in found for f in child.forces(True)] if nested else found

    def index(self, deep: bool, child_forces: bool) -> dict[str, list[Node]]:
        """The selections under it, by everything that a query may know them by."""
        found = self._indexes.get((deep, child_forces))
        if found is None:
            found = self._indexes[deep, child_forces] = {}
            for node in self._under(deep, child_forces):
                at_root = node.parent is node.force
                for tag in node.tags.union(node.kinds_within(self)) if at_root else node.tags:
                    found.setdefault(tag, []).append(node)
        return found

    def kinds_within(self, scope: Node) -> list[str]:
        """The force entries that it is in, as far up as a scope."""
        forces = (node for node in self.lineage if node.is_force)
        beyond = scope.force.lineage[1:] if scope.force else ()
        return [force.target_id for force in forces if force not in beyond]

    def _under(self, deep: bool, child_forces: bool) -> Iterator[Node]:
        for child in self.children:
            if not child.is_force:
                yield child
            if (child_forces or self.kind == "roster") if child.is_force else deep:
                yield from child._under(deep, child_forces)

    def probe(self, option: Option, catalogue: Catalogue | None = None) -> Node:
        """An option as it would be under this node."""
        node = Node(self.state, self, option, catalogue=catalogue)
        node.categories, node.primary = modifying.categories(node)
        return node

    def group(self, option: Option) -> Node:
        """One of its groups or categories, holding what is chosen from it."""
        if option not in self._views:
            view = self._views[option] = Node(self.state, self, option)
            view.children = [
                child
                for child in self.children
                if option in child.groups or option.id in child.categories
            ]
        return self._views[option]

    def slot(self, category: str) -> Node:
        if category not in self._views:
            view = self._views[category] = Node(self.state, self, None, kind="slot")
            view.primary = category
            view.children = [child for child in self.children if category in child.categories]
        return self._views[category]

    def forget(self) -> None:
        """Drop what was worked out, because the nodes have changed."""
        self.sums, self._indexes, self._views, self._costs = {}, {}, {}, {}
        self._hidden = None
