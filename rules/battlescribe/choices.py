"""What may be added at a place."""

from collections.abc import Callable, Iterator
from decimal import Decimal

from rules.battlescribe import constraints, explanations, info, modifiers
from rules.battlescribe.defaults import as_selection, hides_itself
from rules.battlescribe.logic import INSTANCE_TESTS, Query
from rules.battlescribe.nodes import Node
from rules.battlescribe.options import Option
from rules.battlescribe.quotes import Price, Quotes, restore
from rules.battlescribe.system import Catalogue
from rules.engine.roster import Selection

#: Gives a new selection's node in a copy of the list, where it stands under the given node.
Trial = Callable[[Node, Selection], Node]


class Choice:
    """An entry or a force that the picker offers."""

    def __init__(self, probe: Node, entry: str, trial: Trial, quotes: Quotes) -> None:
        self._probe, self._trial, self._quotes = probe, trial, quotes
        self._price: Price | None = None
        self.entry = entry
        self.name = probe.name
        self.type = probe.type
        self.target_id = probe.target_id
        self.groups = probe.groups
        self.group = tuple(probe.parent.group(g).name for g in probe.groups if probe.parent)
        self.category = probe.categories.get(probe.primary, "")
        self.catalogue = probe.catalogue.name if probe.catalogue else ""
        self.catalogue_id = probe.catalogue_id

    @property
    def costs(self) -> dict[str, Decimal]:
        """The costs of one copy, including its default selections."""
        self._price = self._price or self._quotes.price(self._probe)
        return self._price.costs

    @property
    def profiles(self) -> list[info.Profile]:
        """Those of one copy and its default selections. A force has none worth showing."""
        if self._probe.is_force:
            return []
        return [one for part in self._with_defaults().walk() for one in info.profiles(part)]

    @property
    def obstacle(self) -> str:
        """Why one more would break a maximum, if it would."""
        probe = self._probe
        for owner in _limiters(probe):
            for constraint in owner.option.constraints if owner.option else ():
                field = "forces" if probe.is_force else "selections"
                if constraint.type == "min" or constraint.percent or constraint.field != field:
                    continue
                if owner is probe and _depends_on_contents(probe, constraint):
                    self._with_defaults()
                reading = constraints.read(owner, constraint)
                if reading and self._counts_in(reading):
                    added = probe.number // (reading.scope.number or 1) or 1
                    if reading.found + added > reading.limit and not self._makes_room(reading):
                        self._with_defaults()
                        return explanations.obstacle(reading, added)
        return ""

    def is_a(self, tag: str) -> bool:
        return self._probe.is_a(tag)

    def _with_defaults(self) -> Node:
        """The probe, with its default selections under it. Most edits never need them."""
        costs = self.costs
        if self._price and self._price.defaults:
            restore(self._probe, self._price.defaults)
            self._price = Price(costs)
        return self._probe

    def _makes_room(self, reading: constraints.Reading) -> bool:
        """Whether taking it raises the maximum far enough, as under “1 per 500 points spent”."""
        probe, constraint = self._probe, reading.constraint
        bound = modifiers.for_field(reading.owner, constraint.id)
        asked = [query for _, modifier in bound for query in modifier.queries]
        # Copying the list is slow, so it is done only if the choice can move the limit.
        if probe.parent is None or not any(map(self._moves, asked)):
            return False
        defaults = tuple(map(as_selection, probe.children))
        placed = self._trial(probe.parent, Selection(self.entry, selections=defaults))
        owners = (o for o in _limiters(placed) if o.option and constraint in o.option.constraints)
        after = (constraints.read(owner, constraint) for owner in owners)
        return not any(one and one.over for one in after)

    def _moves(self, query: Query) -> bool:
        """Whether taking it may change what a query finds."""
        if query.type in INSTANCE_TESTS or (query.of_limit and not query.percent):
            return False
        probe = self._with_defaults()
        forces = (node for node in probe.lineage if node.is_force)
        return query.percent or any(n.is_a(query.child) for n in (*probe.walk(), *forces))

    def _counts_in(self, reading: constraints.Reading) -> bool:
        """Whether adding this choice would raise the amount that the reading found."""
        probe, scope = self._probe, reading.scope
        if scope is probe or not probe.is_a(reading.tag):
            return False
        holder = probe.parent if probe.is_force else probe.force
        if scope.kind == "roster" and holder is not scope:
            holder = holder and holder.parent
        if scope in probe.lineage and scope.kind in ("roster", "force") and holder is not scope:
            if not reading.constraint.child_forces:
                return False
            return probe.is_force or reading.constraint.deep or probe.parent is probe.force
        direct = probe.parent is (probe.force if scope.kind in ("roster", "slot") else scope)
        return direct or probe.is_force or reading.constraint.deep or scope.kind == "group"


def _depends_on_contents(probe: Node, constraint: Query) -> bool:
    """Whether what the probe holds may change one of its own limits."""
    return any(one.looks_inward for _, one in modifiers.for_field(probe, constraint.id))


def _limiters(probe: Node) -> Iterator[Node]:
    """The nodes whose maximums may count a choice: itself, its groups, its categories."""
    yield probe
    if probe.parent:
        yield from map(probe.parent.group, probe.groups[::-1])
    if probe.force and probe.categories:
        yield from map(probe.force.group, constraints.limited_among(probe.force, probe.categories))


def force_key(option: Option, catalogue: Catalogue) -> str:
    return f"force:{option.key}:{catalogue.id}"


def force_options(node: Node) -> Iterator[tuple[Option, Catalogue]]:
    """The forces that a node can hold. A force's own catalogue comes first."""
    playable = [c for c in node.state.system.catalogues.values() if not c.library]
    if node.kind == "roster":
        yield from ((option, catalogue) for catalogue in playable for option in catalogue.forces)
    elif node.is_force and node.option and node.option.forces:
        for catalogue in sorted(playable, key=lambda c: c is not node.catalogue):
            yield from ((option, catalogue) for option in node.option.forces)


def find_force(node: Node, key: str) -> tuple[Option, Catalogue] | None:
    """The force with this key, or else the same force entry reached through other links."""
    alike = None
    for option, catalogue in force_options(node):
        if key.endswith(f":{option.id}:{catalogue.id}"):
            if key == force_key(option, catalogue):
                return option, catalogue
            alike = alike or (option, catalogue)
    return alike


def is_offered(probe: Node) -> bool:
    return not probe.hider and constraints.has_slot(probe) and not hides_itself(probe)


def choices_at(node: Node, trial: Trial) -> list[Choice]:
    found, quotes = [], Quotes(node)
    for option in node.contents.entries.values():
        if is_offered(probe := node.probe(option)):
            found.append(Choice(probe, option.key, trial, quotes))
    for option, catalogue in force_options(node):
        probe = node.probe(option, catalogue)
        if not probe.hidden:
            found.append(Choice(probe, force_key(option, catalogue), trial, quotes))
    return found
