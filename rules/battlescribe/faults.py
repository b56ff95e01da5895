"""Finds what is wrong with a list."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.battlescribe import (
    associations,
    clauses,
    constraints,
    explanations,
    modifiers,
    nouns,
    phrases,
    queries,
)
from rules.battlescribe.choices import force_options
from rules.battlescribe.defaults import hides_itself
from rules.battlescribe.definitions import MESSAGES
from rules.battlescribe.logic import Query
from rules.battlescribe.nodes import Node
from rules.battlescribe.plain_words import plain
from rules.battlescribe.values import ZERO, number
from rules.engine.catalogue import Severity


@dataclass(frozen=True)
class Fault:
    #: Where to show it: a selection that is one too many, or the place where one is missing.
    node: Node
    code: str
    severity: Severity
    message: str
    remedy: str
    #: The ids of the entry and of its constraint, as the data has them.
    origin: tuple[str, str] = ("", "")
    reading: constraints.Reading | None = None


def find_faults(root: Node) -> list[Fault]:
    found = list(_budgets(root))
    seen: set[object] = set()
    gaps, sent = root.state.system.gaps, root.state.broadcasts
    for node in root.walk():
        for owner, limits in _owners(node):
            if limits:
                found += _breaches(owner, limits, seen)
            if gaps:
                found += _unchecked(owner, node, seen)
            if owner.option and (sent or owner.option.speaks):
                found += _messages(owner, node)
        if node.kind == "entry":
            found += _misplaced(node)
            found += _unassigned(node)
            found += _off_step(node)
    found += _loops(root)
    found += _unchecked_costs(root)
    return list({(f.node, f.message, f.origin): f for f in found}.values())


def said_once(faults: list[Fault]) -> Iterator[Fault]:
    """Without the faults that repeat another's words about the same place.

    A link and its target often carry the same limit.
    """
    said: set[tuple[Node, str]] = set()
    for fault in faults:
        places = (fault.node, fault.reading.scope) if fault.reading else (fault.node,)
        keys = {(place, fault.message) for place in places}
        if said.isdisjoint(keys):
            yield fault
        said |= keys


def _owners(node: Node) -> Iterator[tuple[Node, list[Query]]]:
    """The rules to check at a node, each list with the node that owns it.

    Options that are not chosen are included, or a missing minimum would never be found.
    """
    if node.option:
        yield node, node.option.constraints
    chosen = {child.option for child in node.children}
    groups = dict.fromkeys(group for child in node.children for group in child.groups)
    for group in groups:
        yield node.group(group), group.constraints
    for option in constraints.with_required(node, node.contents.watched):
        if option not in chosen and option not in groups:
            owner = node.group(option) if option.kind == "group" else node.probe(option)
            yield owner, constraints.minimums(node, option)
    if node.kind == "entry":
        for link in node.option.category_links if node.option and node.parent else ():
            if link.parts[-1].constraints and node.parent:
                yield node.parent.group(link), link.parts[-1].constraints
        return
    for category in constraints.categories(node):
        yield category, category.option.constraints if category.option else []
    taken = {child.target_id for child in node.children}
    # A required force is asked for only from a catalogue that the list already uses.
    used = {force.catalogue for force in (node, *node.children)}
    for option, catalogue in force_options(node):
        if option.minimums and option.id not in taken and catalogue in used:
            wanted = [c for c in option.minimums if c.field == "forces"]
            yield node.probe(option, catalogue), wanted


def _breaches(owner: Node, limits: list[Query], seen: set[object]) -> Iterator[Fault]:
    for constraint in limits:
        reading = constraints.read(owner, constraint)
        doubtful = None
        if reading and constraint.type == "max" and not reading.over:
            reading = doubtful = constraints.at_depth(reading)
        if reading is None or not ((reading.over and reading.found) or reading.under):
            continue
        key = (constraint, reading.scope, reading.tag)
        if key in seen or _excused(reading):
            continue
        seen.add(key)
        message, remedy = explanations.breach(reading)
        if doubtful:
            message += " As the data is written, that limit does not count what a unit holds."
            remedy = "Check it against the game's rules."
            yield Fault(_blamed(reading), "doubtful-limit", "warning", message, remedy)
            continue
        code = "too-many" if reading.over else "too-few"
        origin = (owner.target_id, constraint.id)
        yield Fault(_blamed(reading), code, "error", message, remedy, origin, reading)


def _excused(reading: constraints.Reading) -> bool:
    """Whether a broken constraint goes unreported.

    The player cannot meet a minimum on something that is not offered, and a hidden selection is
    already reported as not available.
    """
    owner = reading.owner
    if owner.kind == "category" and reading.under and reading.scope.kind != "roster":
        return owner.hidden or constraints.belongs_elsewhere(owner)
    if owner.kind in ("category", "force"):
        return reading.under and owner.hidden
    if owner.hider:
        return True
    return reading.under and (not constraints.has_slot(owner) or hides_itself(owner))


def _blamed(reading: constraints.Reading) -> Node:
    owner = reading.owner
    if reading.over and owner.kind == "entry":
        return (reading.counted or [owner])[-1]
    if owner.is_force and owner.selection.id:
        return owner
    return owner.parent or owner


def _misplaced(node: Node) -> Iterator[Fault]:
    if hider := node.hider:
        message, remedy = explanations.unavailable(node, hider)
        yield Fault(node, "not-available", "error", message, remedy, (node.target_id, "hidden"))
    elif not constraints.has_slot(node):
        what, name = nouns.plural(node.categories[node.primary]), phrases.called(node)
        message = f"{phrases.place(node.parent)} has no place for {what}, such as {name}."
        remedy = f"Remove {name}, or take it in a force that has {what}."
        yield Fault(node, "no-place", "warning", message, remedy)


def _unassigned(node: Node) -> Iterator[Fault]:
    for short in associations.shortages(node):
        if short.certain:
            origin = (node.target_id, short.association.id)
            yield Fault(node, "no-partner", "error", short.message, short.remedy, origin)
        else:
            yield Fault(node, "doubtful-limit", "warning", short.message, short.remedy)


def _off_step(node: Node) -> Iterator[Fault]:
    """New Recruit's `step` is how far an amount moves at a time. It may be meant as a rule."""
    step = number(node.option.attribute("step")) if node.option else 0
    if step > 1 and node.parent:
        held = sum(one.selection.count for one in node.parent.index(False, False)[node.target_id])
        if held % step:
            name, size = phrases.called(node), phrases.figure(step)
            message = f"{name} is taken in steps of {size}, but there are {held:,}."
            remedy = f"Take a multiple of {size}, or check it against the game's rules."
            yield Fault(node, "doubtful-limit", "warning", message, remedy)


def _messages(owner: Node, node: Node) -> Iterator[Fault]:
    """Messages that the data's authors wrote, as modifiers of `error`, `warning` and `info`."""
    if owner.kind in ("entry", "force") and owner is not node:
        return
    for field, severity in MESSAGES.items():
        for judge, modifier in modifiers.for_field(owner, field):
            if queries.times(judge, modifier) and not owner.hider:
                name = phrases.called(owner)
                said = modifier.text.replace("{this}", name)
                said = said if name in said else f"{name}: {said}"
                undo = clauses.undoing(judge, modifier.tests)
                remedy = f"Change the list so that {undo}."
                remedy = remedy if undo else f"Check {name} against the game's rules."
                yield Fault(node, "data-message", severity, said, remedy, (owner.target_id, field))


def _unchecked(owner: Node, node: Node, seen: set[object]) -> Iterator[Fault]:
    """A warning, once for each entry, if its price or its limits use what is not evaluated."""
    gaps = owner.state.system.gaps
    if owner.option is None:
        return
    if owner.kind == "category" and not (owner.children or owner.option.minimums):
        return
    addresses = owner.option.definition.addresses
    if gaps.keys().isdisjoint(addresses):
        return
    found = [gap for address in addresses for gap in gaps.get(address, ())]
    if owner.is_offer:
        # Of an entry that is not chosen, only the minimum matters.
        found = [gap for gap in found if gap != "associations"]
    key = (owner.option.target, *found)
    if found and key not in seen and not owner.hider:
        seen.add(key)
        yield _not_checked(node, owner.name, found)


def _unchecked_costs(root: Node) -> Iterator[Fault]:
    for kind in root.state.system.cost_types.values():
        if kind.modified and (root.totals.get(kind.id) or kind.id in root.state.limits):
            yield _not_checked(root, f"The limit on {kind.name}", ["modifiers on cost types"])


def _not_checked(node: Node, name: str, gaps: list[str]) -> Fault:
    message = (
        f"{name} is not fully checked: its data has {phrases.listed(plain(gaps), 'and')}, "
        "which Battleline does not apply."
    )
    return Fault(node, "not-checked", "warning", message, "Check it against the game's rules.")


def _budgets(root: Node) -> Iterator[Fault]:
    for kind in root.state.system.cost_types.values():
        spent, limit = root.totals.get(kind.id, ZERO), root.state.limits.get(kind.id)
        if limit is not None and spent > limit:
            over = f"{phrases.figure(spent - limit)} {kind.name}"
            message = (
                f"The list costs {phrases.figure(spent)} {kind.name}, which is {over} over "
                f"its limit of {phrases.figure(limit)}."
            )
            locked = kind.id in root.state.locked
            remedy = f"Remove {over}." if locked else f"Remove {over}, or raise the limit."
            yield Fault(root, "over-budget", "error", message, remedy, ("costLimits", kind.id))


def _loops(root: Node) -> Iterator[Fault]:
    if loops := root.state.loops:
        names = phrases.listed([entry.name for entry, _ in loops], "and")
        message = (
            f"The cost of {names} depends on itself in the game's data, so the base cost is used."
        )
        remedy = "Work out the cost by hand, and tell the data's authors."
        node = next(iter(loops.values()))
        yield Fault(node, "cost-cycle", "error", message, remedy, (node.target_id, "cycle"))
