"""Edits that add, count, copy and remove selections."""

from dataclasses import dataclass, replace

from builder.lists.edits.base import Context, Edit, GuardedEdit, Result, described, register
from builder.lists.edits.conflicts import Conflict, guard, place_of
from rules.engine import edits
from rules.engine.limits import Refused
from rules.engine.listfile import SELECTION_ID
from rules.engine.verdict import chosen


@dataclass(frozen=True, kw_only=True)
class SelectionEdit(Edit):
    id: str = described("The selection to change.")


@register
@dataclass(frozen=True, kw_only=True)
class Add(GuardedEdit):
    """Adds an entry. An identical selection at that place counts up instead."""

    op = "add"
    entry: str = described("The entry's id in the rule set.")
    id: str = described("The selection to add it under. By default, the list itself.", "")
    new_id: str = described("An id of your own for it. It then always gets its own line.", "")

    def apply(self, context: Context) -> Result:
        before, place = context.before, self.id or None
        where = f" to {before.title_of(place)}" if place else ""
        addition = before.evaluation.create(place, self.entry)
        if addition is None:
            raise Refused(f"That is not in {before.rules_title}.")
        new = addition.selection
        if before.roster.find(new.id):
            raise Refused(f"{addition.title} is in the list already.")
        if self.new_id:
            if not SELECTION_ID.fullmatch(self.new_id) or before.roster.find(self.new_id):
                raise Refused("A new id is 1 to 40 letters, digits, “-” or “_”, and is not in use.")
            new = replace(new, id=self.new_id)
        if addition.replaces:
            _guard_removal(self, context, addition.replaces)
            roster = edits.substitute(before.roster, addition.replaces, [new])
            summary = f"Replaced {before.title_of(addition.replaces)} with {addition.title}"
        else:
            roster = edits.add(before.roster, place, new, stack=addition.stacks and not self.new_id)
            summary = f"Added {addition.title}{where}"
        result = context.result(roster, summary, new.id if addition.designed else "")
        return replace(result, added=new.id)


@register
@dataclass(frozen=True, kw_only=True)
class Subtract(Edit):
    """Takes away one copy of an entry: the last that is still as it was added.

    If every copy has a name, notes or changes, it is a conflict. Use `fewer` on the one you mean.
    """

    op = "subtract"
    entry: str = described("The entry's id in the rule set.")
    id: str = described("The selection to take it from. By default, the list itself.", "")

    def apply(self, context: Context) -> Result:
        before = context.before
        lines = before.verdict.lines
        if self.id:
            edits.get(before.roster, self.id)
            lines = next(one.children for one in before.verdict.every_line() if one.id == self.id)
        found = [(line, n) for line, n in chosen(lines) if self.entry == (line.offer or line.entry)]
        if not found:
            raise Refused("There is none of those in the list, so nothing was changed.")
        copies = [edits.get(before.roster, line.id) for line, holders in found if holders == 1]
        if not copies:
            line, holders = found[0]
            raise Refused(
                f"{line.title} is in something that you have {holders:,} of. "
                "Change it there, in the list."
            )
        addition = before.evaluation.create(self.id or None, self.entry)
        fresh = addition.selection if addition else None
        plainest = min(reversed(copies), key=lambda one: edits.changes_to(one, fresh))
        title = before.evaluation.title(plainest.id) or found[0][0].title
        # What has an offer of its own, as a campaign's ship does, comes back whole if it is added.
        if any(edits.changes_to(plainest, fresh)) and not found[0][0].offer:
            raise Conflict(
                f"{plainest.label(title)} is one that you have named or changed, so it stays.",
                Fewer(id=plainest.id, revision=context.head.number),
            )
        roster = edits.count_by(before.roster, plainest.id, -1)
        return context.result(roster, f"Removed one {title}")


@register
@dataclass(frozen=True, kw_only=True)
class More(SelectionEdit):
    """Raises a selection's count by one."""

    op = "more"

    def apply(self, context: Context) -> Result:
        roster = edits.count_by(context.before.roster, self.id, 1)
        return context.result(roster, f"Added {context.before.title_of(self.id)}")


@register
@dataclass(frozen=True, kw_only=True)
class Fewer(SelectionEdit, GuardedEdit):
    """Lowers a selection's count by one, and removes it if that was the last."""

    op = "fewer"

    def apply(self, context: Context) -> Result:
        before = context.before
        if edits.get(before.roster, self.id).count == 1:
            _guard_removal(self, context, self.id)
        roster = edits.count_by(before.roster, self.id, -1)
        return context.result(roster, f"Removed one {before.title_of(self.id)}")


@register
@dataclass(frozen=True, kw_only=True)
class Remove(SelectionEdit, GuardedEdit):
    """Removes a selection, with all that it holds."""

    op = "remove"

    def apply(self, context: Context) -> Result:
        _guard_removal(self, context, self.id)
        roster = edits.remove(context.before.roster, self.id)
        return context.result(roster, f"Removed {context.before.title_of(self.id)}")


@register
@dataclass(frozen=True, kw_only=True)
class Duplicate(SelectionEdit):
    """Puts a copy of a selection after it."""

    op = "duplicate"

    def apply(self, context: Context) -> Result:
        roster = edits.duplicate(context.before.roster, self.id)
        return context.result(roster, f"Duplicated {context.before.title_of(self.id)}")


@register
@dataclass(frozen=True, kw_only=True)
class Split(SelectionEdit):
    """Gives one of a selection's copies a line of its own, with its name, notes and options."""

    op = "split"

    def apply(self, context: Context) -> Result:
        roster = edits.split(context.before.roster, self.id)
        return context.result(roster, f"Split off one {context.before.title_of(self.id)}")


def _guard_removal(edit: GuardedEdit, context: Context, target: str) -> None:
    title = context.before.title_of(target)
    message = f"{title} was changed in another tab or on another device, so it was not removed."
    guard(edit, context, message, lambda roster: (roster.find(target), place_of(roster, target)))
