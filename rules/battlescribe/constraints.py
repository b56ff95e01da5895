"""Sets a constraint's limit against what the list holds."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from decimal import Decimal

from rules.battlescribe import modifiers, queries
from rules.battlescribe.logic import LIMIT, Query
from rules.battlescribe.nodes import Node
from rules.battlescribe.options import Option
from rules.battlescribe.scopes import counted_in


@dataclass(slots=True)
class Reading:
    """One constraint measured at one place: the amount found there, and the limit on it."""

    owner: Node
    constraint: Query
    scope: Node
    #: What is counted: see `Option.tags`.
    tag: str
    found: queries.Amount
    limit: Decimal
    #: The limit as it is written, if that is a percentage.
    percent: Decimal | None

    @property
    def over(self) -> bool:
        return self.constraint.type in ("max", "exactly") and self.found > self.limit

    @property
    def under(self) -> bool:
        return self.constraint.type in ("min", "exactly") and self.found < self.limit

    @property
    def counted(self) -> list[Node]:
        return queries.matches(self.scope, self.constraint, self.tag)


def read(owner: Node, constraint: Query) -> Reading | None:
    """Measure one of the owner's constraints. None if it sets no limit here."""
    limit = constraint.value
    if owner.may_change(constraint.id):
        limit = modifiers.number(limit, modifiers.for_field(owner, constraint.id))
    if owner.option is None or (limit == -1 and not constraint.negative):
        return None
    if owner.is_force and _misses_own_force(owner, constraint):
        constraint = copy(constraint)
        constraint.child_forces = True
    scope = counted_in(owner, constraint.scope)
    if scope is owner and constraint.field == "forces" and not constraint.child:
        scope = owner.parent
    # A constraint on an entry's own contents applies only once the entry is chosen.
    if scope is None or (scope is owner and owner.is_offer):
        return None
    whole = constraint.shared or owner.kind in ("category", "force")
    tag = constraint.child or (owner.option.id if whole else "=" + owner.option.key)
    if scope is owner and constraint.field != "selections" and not constraint.child:
        tag = "any"
    percent = None
    if constraint.percent:
        base = queries.base(scope, constraint)
        if base is None:
            return None
        percent, limit = limit, limit * base / 100
    if constraint.of_limit and not constraint.percent:
        if constraint.field.removeprefix(LIMIT) not in owner.state.limits or owner.is_offer:
            return None
        found = queries.measure(owner, constraint)
    else:
        found = queries.amount(scope, constraint, tag)
    return Reading(owner, constraint, scope, tag, found, limit, percent)


def _misses_own_force(owner: Node, constraint: Query) -> bool:
    """Whether a child force's limit on its own number has to look in child forces to find it.

    Without that, a minimum could never be met. A maximum has to ask for depth in some way.
    """
    nested = owner.parent is not None and owner.parent.is_force
    own = constraint.field == "forces" and not constraint.child and constraint.scope == "roster"
    return nested and own and (constraint.deep or constraint.type != "max")


def at_depth(reading: Reading) -> Reading | None:
    """The reading again with nested selections counted, if the data probably meant that.

    A nested entry's limit per force or roster counts only root selections unless it says
    `includeChildSelections`, so it never counts the entry itself. None for any other constraint.
    """
    owner, constraint = reading.owner, reading.constraint
    nested = owner.parent is not None and owner.parent.kind == "entry"
    shallow = constraint.field == "selections" and not constraint.deep
    if not (nested and shallow and constraint.scope in ("force", "roster")):
        return None
    deeper = copy(constraint)
    deeper.deep = True
    return read(owner, deeper)


def minimums(node: Node, option: Option) -> list[Query]:
    """The option's minimums that may be above 0 in this list."""
    sent = node.state.broadcasts
    return option.minimums + [c for c in option.dormant if c.id in sent]


def with_required(node: Node, options: list[Option]) -> list[Option]:
    """`options`, plus any option of the node whose minimum another selection may have raised."""
    sent, contents = node.state.broadcasts, node.contents
    raised = [o for o in contents.dormant if any(c.id in sent for c in o.dormant)] if sent else []
    if not raised:
        return options
    wanted = {*options, *raised}
    return [option for option in contents.options if option in wanted]


def categories(force: Node) -> list[Node]:
    """The categories of a force, then the others that have limits of their own."""
    if force.option is None or force.catalogue is None:
        return []
    return [force.group(option) for option in force.catalogue.categories_of(force.option).options]


def limited_among(force: Node, ids: Iterable[str]) -> list[Option]:
    """Those of the force's `categories` that have one of these ids, and limits."""
    if force.option is None or force.catalogue is None:
        return []
    options, limited = force.catalogue.categories_of(force.option)
    return [options[place] for place in sorted(n for key in ids for n in limited.get(key, ()))]


def belongs_elsewhere(category: Node) -> bool:
    """Whether other kinds of force have a place for a category, and this one has none."""
    force = category.parent
    if not (force and force.is_force and force.option and force.catalogue):
        return False
    linked = any(link.id == category.target_id for link in force.option.category_links)
    return not linked and category.target_id in force.catalogue.placed_categories


def has_slot(node: Node) -> bool:
    """Whether a root entry's force has a visible place for its primary category."""
    force = node.parent
    if not (force and force.is_force and force.option and node.primary):
        return True
    for link in force.option.category_links:
        if link.id == node.primary and not force.group(link).hidden:
            return True
    return not force.option.category_links
