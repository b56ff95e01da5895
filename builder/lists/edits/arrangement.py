"""Edits that reorder, move and group selections."""

from dataclasses import dataclass
from typing import ClassVar

from builder.lists import groupings
from builder.lists.edits.base import Context, Edit, GuardedEdit, Result, described, register
from builder.lists.edits.conflicts import guard, place_of
from builder.lists.edits.selections import SelectionEdit
from builder.lists.models import FleetList
from rules.engine import edits
from rules.engine.limits import Refused
from rules.engine.roster import Roster
from rules.engine.verdict import Slot, Verdict

GROUPINGS = "`level`, `group` (its fleet, section or category) or `subgroup` (its squadron)"


@dataclass(frozen=True, kw_only=True)
class Shift(SelectionEdit):
    step: ClassVar[int]
    within: str = described(f"Passes over those that differ from it in {GROUPINGS}.", "")

    def apply(self, context: Context) -> Result:
        before, among = context.before, None
        title = before.title_of(self.id)
        if key := _grouping(self.within):
            names = {line.id: groupings.name_in(line, key) for line in before.verdict.every_line()}
            among = {other for other, name in names.items() if name == names.get(self.id)}
        roster = edits.shift(before.roster, self.id, self.step, among)
        return context.result(roster, f"Moved {title} {self.op}")


@register
@dataclass(frozen=True, kw_only=True)
class Up(Shift):
    """Swaps a selection with the one before it."""

    op = "up"
    step = -1


@register
@dataclass(frozen=True, kw_only=True)
class Down(Shift):
    """Swaps a selection with the one after it."""

    op = "down"
    step = 1


@register
@dataclass(frozen=True, kw_only=True)
class Move(SelectionEdit, GuardedEdit):
    """Moves a selection along the list, or into, out of or between fleets, carriers and squadrons.

    The number on the table stays the same: out of two carriers that each hold three come six.
    """

    op = "move"
    to: str = described("The selection to put it under. By default, the list itself.", "")
    before: str = described("A selection there to put it just before.", "")
    after: str = described("A selection there to put it just after.", "")
    subgroup: str | None = described("The squadron that it joins. Empty for none.", None)

    def apply(self, context: Context) -> Result:
        old = context.before
        title = old.title_of(self.id)
        if self.before and self.after:
            raise Refused("A move can give “before” or “after”, but not both.")
        slot = self._slot(old.verdict, title)

        def position(roster: Roster) -> object:
            found = roster.find(self.id)
            return place_of(roster, self.id), slot and found and found.options.get(slot.option)

        message = f"{title} was moved in another tab or on another device, so it stays there."
        guard(self, context, message, position)
        roster = edits.move(old.roster, self.id, self.to or None)
        where = "to " + (old.title_of(self.to) if self.to else "the main list")
        if neighbour := self.before or self.after:
            roster = edits.put_beside(roster, self.id, neighbour, after=not self.before)
            if place_of(old.roster, self.id) == self.to:
                where = f"{'above' if self.before else 'below'} {old.title_of(neighbour)}"
        if slot and (name := " ".join((self.subgroup or "").split())) != slot.name:
            options = edits.merged(edits.get(roster, self.id).options, {slot.option: name or None})
            roster = edits.update(roster, self.id, options=options)
            where = f"to {name}" if name else f"out of {slot.name}"
        return context.result(roster, f"Moved {title} {where}")

    def _slot(self, verdict: Verdict, title: str) -> Slot | None:
        if self.subgroup is None:
            return None
        slot = next((line.slot for line in verdict.every_line() if line.id == self.id), None)
        if slot is None and self.subgroup:
            raise Refused(f"{title} cannot join a {verdict.subgroup_label.lower() or 'squadron'}.")
        return slot


@register
@dataclass(frozen=True, kw_only=True)
class GroupBy(Edit):
    """Sets how the editor groups this list. The list does not change."""

    op = "group-by"
    works_elsewhere = True
    by: str = described(f"By {GROUPINGS}. By default, in your own order.", "")

    def apply(self, context: Context) -> Result:
        fleet_list = context.head.fleet_list
        fleet_list.grouping = _grouping(self.by)
        FleetList.objects.filter(pk=fleet_list.pk).update(grouping=fleet_list.grouping)
        label = groupings.available(context.before.verdict).get(self.by)
        return Result(context.before, f"Grouped by {label.lower()}" if label else "In your order")


def _grouping(key: str) -> str:
    if key not in groupings.KEYS:
        raise Refused("A list can be grouped by “level”, “group” or “subgroup”.")
    return key
