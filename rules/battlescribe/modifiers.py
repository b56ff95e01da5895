"""Applies modifiers to a node's fields, always starting from the base values."""

from collections.abc import Iterable
from decimal import Decimal

from rules.battlescribe.logic import LATE, Modifier, Reach
from rules.battlescribe.nodes import Node
from rules.battlescribe.operations import MAX_REPEATS, on_number, on_text
from rules.battlescribe.queries import times
from rules.battlescribe.scopes import resolve
from rules.battlescribe.values import ZERO, flag

#: Modifiers, each with the node from which its conditions are judged.
Bound = list[tuple[Node, Modifier]]
MAX_PRICING_DEPTH = 30


def for_field(node: Node, field: str) -> Bound:
    """The modifiers of one of a node's fields, its own and other nodes', in running order."""
    if not node.may_change(field):
        return []
    own = node.option.modifiers.get(field) if node.option else None
    bound = [(node, modifier) for modifier in own] if own else []
    sends = node.option.broadcasts if node.option and node.is_offer else None
    if not sends and field not in node.state.broadcasts:
        return bound
    if sends:
        # An offer's modifiers change nothing else yet, but may come back to the offer itself.
        sent = (m for m in sends if m.field == field)
        bound += [(node, m) for m in sent if m.reach and _comes_back(node, m.reach)]
    return in_order(bound + received(node, field) if field in node.state.broadcasts else bound)


def _comes_back(node: Node, reach: Reach) -> bool:
    return not reach.info and _reaches(node, reach, node)


def received(node: Node, field: str, info: str = "", profile_type: str = "") -> Bound:
    """The modifiers of other nodes that affect this one, or its profiles or rules."""
    if (asked := node.state.dependencies) and field in asked.reaching:
        asked.give_up()
    return [
        (owner, modifier)
        for owner, modifier in node.state.broadcasts.get(field, ())
        if (reach := modifier.reach)
        and reach.info == info
        and reach.profile_type.casefold() in ("", profile_type.casefold())
        and _reaches(owner, reach, node)
        for _ in range(_copies_in_scope(owner, reach))
    ]


def _copies_in_scope(owner: Node, reach: Reach) -> int:
    """How often the owner's modifier applies: once for each copy of the owner in the scope.

    BattleScribe keeps the copies of a stacking option in one selection, so those count once.
    """
    scope, copies = resolve(owner, reach.scope), 1
    for node in owner.lineage:
        if scope is None or node in scope.lineage:
            break
        stacks = node.kind == "entry" and node.parent is not node.force
        if not (stacks and node.option and node.option.stacks):
            copies *= node.selection.count or 1
    return min(copies, MAX_REPEATS)


def in_order(bound: Bound) -> Bound:
    """Clamps and replacements run after the other modifiers, as in New Recruit."""
    return sorted(bound, key=lambda pair: pair[1].type in LATE) if len(bound) > 1 else bound


def _reaches(owner: Node, reach: Reach, node: Node) -> bool:
    scope = resolve(owner, reach.scope)
    if scope is None or not all(map(node.is_a, reach.filters)):
        return False
    if scope is node:
        return reach.itself
    if not (reach.forces if node.is_force else reach.entries and node.kind == "entry"):
        return False
    if scope.kind == "roster" and not node.is_force and node.parent is node.force:
        return True
    line = node.lineage if reach.recursive else node.lineage[:1]
    return any(step.parent is scope or step in scope.children for step in line)


def number(value: Decimal, bound: Iterable[tuple[Node, Modifier]]) -> Decimal:
    for owner, modifier in bound:
        if repeated := times(owner, modifier):
            value = on_number(value, modifier, repeated)
    return value


def text(value: str, bound: Iterable[tuple[Node, Modifier]]) -> str:
    for owner, modifier in bound:
        if repeated := times(owner, modifier):
            value = on_text(value, modifier, repeated)
    return value


def hidden(value: bool, bound: Bound) -> bool:
    for owner, modifier in reversed(bound):
        if modifier.type == "set" and times(owner, modifier):
            return flag(modifier.text)
    return value


def field(node: Node, name: str, plain: str) -> str:
    return text(plain, for_field(node, name))


def is_hidden(node: Node) -> bool:
    return hidden(bool(node.option and node.option.hidden), for_field(node, "hidden"))


def categories(node: Node) -> tuple[dict[str, str], str]:
    """The names of the node's categories by id, and the id of the primary one."""
    names, primary = node.option.categories if node.option else ({}, "")
    for owner, modifier in for_field(node, "category") if node.kind == "entry" else ():
        if modifier.is_claim and node.claims is not None:
            if modifier not in node.claims:
                continue
        elif not times(owner, modifier):
            continue
        category, names = modifier.text, dict(names)
        if modifier.type in ("add", "set-primary"):
            found = node.source.find(category, ("category",))
            names[category] = found.name if found else category
        if modifier.type == "remove":
            names.pop(category, None)
        if modifier.type == "set-primary":
            primary = category
        elif modifier.type in ("remove", "unset-primary") and primary == category:
            primary = ""
    return names, primary


def cost(node: Node, kind: str) -> Decimal:
    """The cost of all of a node's copies. Later copies may cost more than the first."""
    count = node.selection.count
    if count < 2 or not any(o is node and m.by_position for o, m in for_field(node, kind)):
        return _unit_cost(node, kind) * node.number
    total = ZERO
    for node.earlier_copies in range(count):
        total += _unit_cost(node, kind)
    node.earlier_copies = 0
    return total * (node.number // count)


def _unit_cost(node: Node, kind: str) -> Decimal:
    """The cost of one copy. Costs that depend on themselves keep their base values."""
    if node.option is None:
        return ZERO
    plain = node.option.costs.get(kind, ZERO)
    bound = for_field(node, kind)
    state, key = node.state, (node.option.target, kind)
    if not bound or key in state.loops:
        return plain
    if key in state.pricing or len(state.pricing) > MAX_PRICING_DEPTH:
        start = state.pricing.index(key) if key in state.pricing else 0
        state.loops.update(dict.fromkeys(state.pricing[start:], node))
        return plain
    state.pricing.append(key)
    modified = number(plain, bound)
    state.pricing.pop()
    return plain if key in state.loops else modified
