"""Answers queries: how many there are, whether a condition holds, how often a modifier applies."""

import math
from bisect import bisect_left
from decimal import Decimal
from itertools import accumulate

from rules.battlescribe.logic import (
    ALWAYS,
    COMPARISONS,
    INSTANCE_TESTS,
    LIMIT,
    LocalGroup,
    Modifier,
    Query,
    Test,
)
from rules.battlescribe.nodes import Node
from rules.battlescribe.scopes import counted_in, resolve
from rules.battlescribe.values import LARGEST, ONE, ZERO

Amount = Decimal | int


def matches(scope: Node, query: Query, tag: str) -> list[Node]:
    """The nodes under a scope that a query counts. Costs are looked for at every depth."""
    if query.field == "forces":
        forces = scope.forces(query.child_forces)
        if scope.kind == "roster" and not query.child_forces:
            # The roster sees what its forces hold directly, child forces as well as selections.
            forces += [child for force in forces for child in force.forces(False)]
        return [force for force in forces if tag in force.tags]
    if not scope.children:
        return []
    deep = query.deep or query.field != "selections"
    found = scope.index(deep, query.child_forces).get(tag, [])
    if query.shared:
        return found
    return [node for node in found if not (node.option and node.option.linked_as(tag))]


def amount(scope: Node, query: Query, tag: str) -> Amount:
    """The sum of a query's field, for one copy of the scope."""
    if query.field not in ("selections", "forces"):
        return _cost(scope, query, tag)
    count = 0
    if scope.children:
        counts = scope.cache.counts
        key = (query.field, tag, query.shared, query.deep, query.child_forces)
        if key not in counts:
            copies = sum([node.number for node in matches(scope, query, tag)])
            counts[key] = copies // (scope.number or 1)
        count = counts[key]
    if asked := scope.state.dependencies:
        asked.counted(scope, query, tag, count)
    return count


def _cost(scope: Node, query: Query, tag: str) -> Decimal:
    if asked := scope.state.dependencies:
        asked.looked_into(scope)
    copies, key = scope.number or 1, (query.field, tag, query.shared, query.child_forces)
    if key not in scope.cache.sums:
        found = set(matches(scope, query, tag))
        inside = set(scope.lineage)
        kind = query.field.removeprefix(LIMIT)
        outermost = (n for n in found if not found.intersection(n.lineage[1:]) - inside)
        forces = scope.forces(query.child_forces) if query.child_forces or not scope.parent else []
        own = (force.cost(kind) for force in forces if tag in ("any", *force.kinds_within(scope)))
        total = (sum((node.total(kind) for node in outermost), ZERO) + sum(own, ZERO)) / copies
        if scope.state.pricing:
            return total
        scope.cache.sums[key] = total
    return scope.cache.sums[key]


def measure(owner: Node, query: Query) -> Amount:
    """What a condition or a repeat finds. An unset limit is -1, and a missing scope holds 0."""
    if query.of_limit and not query.percent:
        return owner.state.limits.get(query.field.removeprefix(LIMIT), -ONE)
    scope = counted_in(owner, query.scope)
    if scope is None:
        return 0
    if isinstance(query, LocalGroup):
        return _passing(owner, scope, query)
    found = amount(scope, query, query.child or "any" * query.of_limit)
    if query.percent:
        whole = base(scope, query)
        return 100 * Decimal(found) / whole if whole else 0
    return found


def _passing(owner: Node, scope: Node, group: LocalGroup) -> int:
    """How many selections in the scope pass a local condition group's tests."""
    if asked := scope.state.dependencies:
        asked.looked_into(scope)
    if group not in scope.cache.passed:
        found = matches(scope, group, group.child)
        found = [node for node in found if all(holds(node, test) for test in group.tests)]
        found.sort(key=Node.place)
        scope.cache.passed[group] = found, [0, *accumulate(node.number for node in found)]
    found, running = scope.cache.passed[group]
    total = running[-1]
    if group.earlier:
        at = bisect_left(found, owner.place(), key=Node.place)
        total = running[at]
        if owner.parent and found[at : at + 1] == [owner]:
            total += owner.earlier_copies * owner.parent.number
    return total // (scope.number or 1)


def base(scope: Node, query: Query) -> Amount | None:
    """What a percentage is taken of."""
    if query.of_limit:
        return scope.state.limits.get(query.field.removeprefix(LIMIT))
    return amount(scope, query, "any")


def is_instance(owner: Node, query: Query) -> bool:
    child = query.child
    if query.scope == "ancestor":
        return any(node.is_a(child) for node in owner.lineage[1:]) or any(
            child in group.ids for group in owner.groups
        )
    scope = resolve(owner, query.scope)
    if scope is None:
        return False
    if query.scope == "primary-catalogue":
        return scope.catalogue_id == child
    if scope.kind == "slot" and query.scope != "primary-category":
        if asked := scope.state.dependencies:
            asked.looked_into(scope)
        return any(node.is_a(child) for node in scope.children)
    # A root entry stands in the slot of its primary category.
    return scope.is_a(child) or (
        query.scope == "parent" and scope.is_force and owner.primary == child
    )


def holds(owner: Node, test: Test) -> bool:
    if isinstance(test, Query):
        if test.type in INSTANCE_TESTS:
            return bool(test.child) and is_instance(owner, test) == (test.type == "instanceOf")
        if test.type == ALWAYS:
            return True
        if test.type not in COMPARISONS or test.scope == "ancestor":
            return False
        if not test.child and not test.of_limit:
            return False
        return bool(COMPARISONS[test.type](measure(owner, test), test.value))
    if test.type == "or":
        return any(holds(owner, inner) for inner in test.tests) or not test.tests
    if test.type == "count":
        passed = sum(holds(owner, inner) for inner in test.tests)
        return passed >= test.least and (test.most < 0 or passed <= test.most)
    for inner in test.tests:
        if not holds(owner, inner):
            return test.type == "not"
    return test.type != "not"


def repeats(owner: Node, repeat: Query) -> int:
    if repeat.value <= 0:
        return 0
    steps = max(measure(owner, repeat), 0) / repeat.value
    return int((math.ceil(steps) if repeat.round_up else math.floor(steps)) * repeat.repeats)


def times(owner: Node, modifier: Modifier) -> int:
    for test in modifier.tests:
        if not holds(owner, test):
            return 0
    total = 1
    for level in modifier.repeats:
        total = min(total * max(sum(repeats(owner, r) for r in level), 0), int(LARGEST))
    return total
