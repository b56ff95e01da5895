"""Fills in what a new selection starts with: its minimums and its defaults."""

import math
from dataclasses import replace

from rules.battlescribe import constraints, modifiers
from rules.battlescribe.nodes import Node
from rules.battlescribe.options import Option
from rules.battlescribe.values import number
from rules.engine.limits import Limits
from rules.engine.roster import Selection

#: Defaults stop here, however many the data asks for. The verdict names what is still missing.
MAX_SELECTIONS = 300
MAX_COPIES = 3_000


class Filler:
    """Adds default selections under a node, up to a budget of selections and of copies."""

    def __init__(self, selections: int = MAX_SELECTIONS) -> None:
        self.selections = selections
        self.copies = MAX_COPIES

    def fill(self, node: Node, stack: int | None = None) -> None:
        """`stack` is the node's place in its entry's `defaultAmount`, if that is a list."""
        if len(node.lineage) > Limits.depth:
            return
        for option in constraints.with_required(node, node.contents.preset):
            if self.selections <= 0:
                return
            if option.kind == "group":
                self._fill_group(node, node.group(option))
                continue
            probe = node.probe(option)
            wanted, amounts = _shortfall(probe), [0] if node.is_force else _amounts(probe, stack)
            if not (wanted or any(amounts)) or probe.hider or not constraints.has_slot(probe):
                continue
            if hides_itself(probe):
                continue
            amounts[-1] += max(wanted - sum(amounts), 0)
            for place, amount in enumerate(amounts):
                count = amount if wanted else _room(probe, amount)
                self._add(node, option, count, place if len(amounts) > 1 else None)
        _drop_replaced(node)

    def _fill_group(self, node: Node, group: Node) -> None:
        wanted = _shortfall(group)
        if not wanted or group.option is None or group.hider:
            return
        plain = group.option.attribute("defaultSelectionEntryId")
        default = group.field("defaultSelectionEntryId", plain)
        members = node.contents.within(group.option)
        named = [option for option in members if default in option.ids]
        if default == "none":
            return
        if named or len(members) == 1:
            option = (named or members)[0]
            if not node.probe(option).hider:
                self._add(node, option, wanted)
        elif not node.is_force:
            self._take_first(node, members, wanted)

    def _take_first(self, node: Node, members: list[Option], wanted: int) -> None:
        """Fill a group that has no default from its first members, each as far as it may go."""
        for option in members:
            probe = node.probe(option)
            if not probe.hider and (count := _room(probe, wanted)) > 0:
                self._add(node, option, count)
                wanted -= count
            if wanted <= 0:
                return

    def _add(self, parent: Node, option: Option, count: int, stack: int | None = None) -> None:
        if count <= 0:
            return
        count = min(count, Limits.count, self.copies // (parent.number or 1))
        stacks = option.stacks and not parent.is_force
        if stacks and (old := next((c for c in parent.children if c.option is option), None)):
            parent.children.remove(old)
            count = min(count + old.selection.count, Limits.count)
        for copies in [count] if stacks else [1] * count:
            if self.selections <= 0 or copies <= 0:
                return
            self.selections -= 1
            self.copies -= copies * parent.number
            child = Node(parent.state, parent, option, Selection(option.key, count=copies))
            attach(child)
            self.fill(child, stack)


def attach(node: Node) -> None:
    """Put a node among its parent's children."""
    node.categories, node.primary = modifiers.categories(node)
    if node.parent:
        node.parent.children.append(node)
    _forget_above(node)


def _drop_replaced(node: Node) -> None:
    """Take out the defaults that a later default hid, as a special weapon does the usual one."""
    for child in list(node.children) if node.kind == "entry" else ():
        if child.hider:
            node.children.remove(child)
            _forget_above(child)


def hides_itself(probe: Node) -> bool:
    """Whether an entry that an empty force requires would be hidden once it is chosen.

    Data does that to a notice that is meant only for other programs.
    """
    force, option = probe.parent, probe.option
    if not (force and force.is_force and option and probe.is_offer and probe.kind == "entry"):
        return False
    if not all(child.is_force for child in force.children):
        return False
    if not (option.minimums and "hidden" in option.modifiers):
        return False
    chosen = Node(probe.state, force, option, Selection(option.key))
    attach(chosen)
    hidden = chosen.hidden
    force.children.pop()
    _forget_above(chosen)
    return hidden


def _forget_above(node: Node) -> None:
    for above in node.lineage[1:]:
        above.forget()
        if not above.selection.id:
            break


def as_selection(node: Node) -> Selection:
    return replace(node.selection, selections=tuple(map(as_selection, node.children)))


def _shortfall(owner: Node) -> int:
    """How many more selections the owner's minimums ask for.

    A nested entry is filled only to its minimum per parent: one per force could be met elsewhere.
    """
    wanted = 0
    for constraint in constraints.minimums(owner, owner.option) if owner.option else ():
        if constraint.field == "selections" and not constraint.percent:
            reading = constraints.read(owner, constraint)
            at_root = owner.parent is owner.force
            if reading and (reading.scope is owner.parent or at_root):
                wanted = max(wanted, math.ceil(reading.limit - reading.found))
    return wanted


def _room(probe: Node, wanted: int) -> int:
    """How many of the wanted copies the maximums of an entry and of its groups allow."""
    for owner in (probe, *(map(probe.parent.group, probe.groups) if probe.parent else ())):
        for constraint in owner.option.constraints if owner.option else ():
            if constraint.type != "min" and constraint.field == "selections":
                reading = constraints.read(owner, constraint)
                if reading and not constraint.percent and probe.is_a(reading.tag):
                    wanted = min(wanted, math.floor(reading.limit - reading.found))
    return wanted


def _amounts(probe: Node, stack: int | None) -> list[int]:
    """The stacks that an entry starts with. Within a stack, a list has one amount per stack."""
    plain = probe.option.attribute("defaultAmount") if probe.option else ""
    parts = probe.field("defaultAmount", plain or "0").split(",")[:MAX_SELECTIONS]
    amounts = [max(int(number(part)), 0) for part in parts]
    return amounts if stack is None or len(amounts) == 1 else amounts[stack : stack + 1] or [0]
