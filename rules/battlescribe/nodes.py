"""The nodes of a list's tree: each is a selection joined to its entry in the data."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from decimal import Decimal
from typing import Protocol

from rules.battlescribe.logic import LocalGroup, Modifier, Query
from rules.battlescribe.options import Contents, Option
from rules.battlescribe.sources import Element, Source
from rules.battlescribe.system import Catalogue, System
from rules.battlescribe.values import ZERO
from rules.engine.roster import Selection

NOTHING = Contents(())
UNCHOSEN = Selection("", id="", count=0)


class ModifiedValues(Protocol):
    """A node's values once the data's modifiers have been applied.

    A modifier's conditions read other nodes, so the `modifiers` module is built on this one.
    `Tree` hands it to the nodes through `State`.
    """

    def field(self, node: Node, name: str, plain: str) -> str: ...

    def is_hidden(self, node: Node) -> bool: ...

    def cost(self, node: Node, kind: str) -> Decimal: ...

    def categories(self, node: Node) -> tuple[dict[str, str], str]: ...


class Questions(Protocol):
    """Notes what an offer asks of the list: see the `dependencies` module."""

    reaching: frozenset[str]

    def give_up(self) -> None: ...

    def looked_into(self, scope: Node) -> None: ...

    def counted(self, scope: Node, query: Query, tag: str, found: int) -> None: ...

    def sought(self, force: Node, entry_id: str, found: Node | None) -> None: ...


class State:
    """What the nodes of one list share."""

    def __init__(
        self,
        system: System,
        limits: Mapping[str, Decimal],
        modified: ModifiedValues,
        locked: Container[str] = (),
    ) -> None:
        self.system = system
        self.modified = modified
        given = {kind.id: kind.default_limit for kind in system.cost_types.values()} | {**limits}
        self.limits = {kind: n for kind, n in given.items() if n is not None and n >= 0}
        #: The cost types whose limits the player cannot change.
        self.locked = locked
        #: By field, the modifiers that change other nodes, each with the node that owns it.
        self.broadcasts: dict[str, list[tuple[Node, Modifier]]] = {}
        #: The stack of costs being worked out, each as an entry and a cost type.
        self.pricing: list[tuple[Element, str]] = []
        #: The costs that turned out to depend on themselves, each with the node to blame.
        self.loops: dict[tuple[Element, str], Node] = {}
        #: Set while an offer is being priced.
        self.dependencies: Questions | None = None
        self.root = Node(self, None, None, kind="roster")


class Cache:
    """What has been worked out about a node. Most stand-ins never need one."""

    __slots__ = ("costs", "counts", "indexes", "passed", "sums", "totals", "views")

    def __init__(self) -> None:
        self.costs: dict[str, Decimal] = {}
        self.totals: dict[str, Decimal] | None = None
        #: What queries have found under it, by their field, tag and flags.
        self.counts: dict[tuple[str, str, bool, bool, bool], int] = {}
        self.sums: dict[tuple[str, str, bool, bool], Decimal] = {}
        #: For a local condition group: the nodes under this one that pass, and their running count.
        self.passed: dict[LocalGroup, tuple[list[Node], list[int]]] = {}
        self.indexes: dict[tuple[bool, bool], dict[str, list[Node]]] = {}
        self.views: dict[Option | str, Node] = {}


class Node:
    """The roster, a force or a selection.

    Constraints also belong to things that a list does not hold, so there are stand-in nodes, which
    have a parent but are not among its children: see `probe`, `group` and `slot`.
    """

    __slots__ = (
        "_cache", "_changed", "_hidden", "_name", "_position", "catalogue", "categories",
        "children", "claims", "earlier_copies", "force", "groups", "is_force", "is_offer", "kind",
        "lineage", "number", "option", "parent", "primary", "selection", "state", "type",
    )  # fmt: skip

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
        self.kind = kind = option.kind if option else kind
        self.is_force = kind == "force"
        #: Whether it stands in for an entry or a force that is not chosen.
        self.is_offer = selection is UNCHOSEN and kind in ("entry", "force")
        self.children: list[Node] = []
        #: This node, its parent, and so on up to the roster.
        self.lineage: tuple[Node, ...] = (self, *parent.lineage) if parent else (self,)
        self.force: Node | None = self if self.is_force else parent and parent.force
        self.catalogue: Catalogue | None = catalogue or (parent.catalogue if parent else None)
        copies = 1 if selection is UNCHOSEN else max(selection.count, 0)
        #: How many copies the whole list has: this node's count times those above it.
        self.number: int = parent.number * copies if parent else 1
        self.type: str = "force" if self.is_force else option.type if option else ""
        self.groups = option.groups if option else ()
        self.categories, self.primary = option.categories if option else ({}, "")
        #: While its copies are priced one by one, how many come before the one in hand.
        self.earlier_copies = 0
        #: The claims to a category that it has won. None until the list has settled them.
        self.claims: set[Modifier] | None = None
        self._changed = option.changed_fields if option else ()
        self._position = len(parent.children) if parent else 0
        self._cache: Cache | None = None
        self._hidden: bool | None = None
        self._name: str | None = None

    @property
    def cache(self) -> Cache:
        if self._cache is None:
            self._cache = Cache()
        return self._cache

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

    def place(self) -> list[int]:
        """Sorts nodes into the list's order. A stand-in comes after its parent's children."""
        return [node._position for node in reversed(self.lineage)]

    def may_change(self, field: str) -> bool:
        """False if no modifier anywhere in the list can change this field of the node."""
        return field in self._changed or field in self.state.broadcasts

    def field(self, name: str, plain: str = "") -> str:
        return self.state.modified.field(self, name, plain) if self.may_change(name) else plain

    @property
    def name(self) -> str:
        if self._name is None:
            name = self.field("name", self.option.name if self.option else "").strip()
            note = self.field("annotation")
            self._name = f"{name} ({note})" if note else name
        return self._name

    @property
    def hidden(self) -> bool:
        if self._hidden is None:
            self._hidden = self.state.modified.is_hidden(self)
        return self._hidden

    @property
    def hider(self) -> Node | None:
        """What hides this node: the node itself, a hidden group that it is in, or nothing."""
        if self.hidden:
            return self
        if self.parent:
            for option in self.groups:
                if (group := self.parent.group(option)).hidden:
                    return group
        return None

    def cost(self, kind: str) -> Decimal:
        if kind not in self._changed and kind not in self.state.broadcasts:
            plain = self.option.costs.get(kind) if self.option else None
            return plain * self.number if plain else ZERO
        if kind not in (costs := self.cache.costs):
            costs[kind] = self.state.modified.cost(self, kind)
        return costs[kind]

    @property
    def costs(self) -> dict[str, Decimal]:
        written, sent = self.option.costs if self.option else (), self.state.broadcasts
        kinds = self.state.system.cost_types
        possible = [k for k in kinds if k in written or k in self._changed or k in sent]
        return {kind: cost for kind in possible if (cost := self.cost(kind)) or kind in written}

    def total(self, kind: str) -> Decimal:
        """One of its `totals`. It prices no other cost type, so it is safe while pricing."""
        total = self.cost(kind) or ZERO
        for child in self.children:
            total += child.total(kind)
        return total

    @property
    def totals(self) -> Mapping[str, Decimal]:
        """Its `costs` with everything under it."""
        if self.cache.totals is None:
            totals = self.costs
            for child in self.children:
                for kind, cost in child.totals.items():
                    totals[kind] = totals.get(kind, ZERO) + cost
            self.cache.totals = totals
        return self.cache.totals

    def walk(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += node.children[::-1]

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
        """The selections under this node, keyed by each tag that a query may filter on."""
        indexes = self.cache.indexes
        if (deep, child_forces) not in indexes:
            indexes[deep, child_forces] = self._new_index(deep, child_forces)
        return indexes[deep, child_forces]

    def _new_index(self, deep: bool, child_forces: bool) -> dict[str, list[Node]]:
        if child_forces and all(force.parent is self.state.root for force in self.forces(True)):
            return self.index(deep, False)
        found = defaultdict(list)
        for node in self._under(deep, child_forces):
            at_root = node.parent is node.force
            for tag in node.tags.union(node.kinds_within(self)) if at_root else node.tags:
                found[tag].append(node)
        return found

    def kinds_within(self, scope: Node) -> list[str]:
        """The entry ids of the forces around this node, up to and including the scope's force."""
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
        """A stand-in for an option that is not chosen, as it would be under this node."""
        node = Node(self.state, self, option, catalogue=catalogue)
        if node.may_change("category"):
            node.categories, node.primary = self.state.modified.categories(node)
        return node

    def group(self, option: Option) -> Node:
        """A stand-in for a group or category, whose children are the ones chosen from it."""
        if option not in (views := self.cache.views):
            view = views[option] = Node(self.state, self, option)
            view.children = [
                child
                for child in self.children
                if option in child.groups or option.id in child.categories
            ]
        return views[option]

    def slot(self, category: str) -> Node:
        """A stand-in for the part of a force that holds the selections of one category."""
        if category not in (views := self.cache.views):
            view = views[category] = Node(self.state, self, None, kind="slot")
            view.primary = category
            view.children = [child for child in self.children if category in child.categories]
        return views[category]

    def forget(self) -> None:
        """Clear the cached values, after the tree has changed."""
        self._cache = self._hidden = self._name = None
