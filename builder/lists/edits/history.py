"""Edits that bring an earlier revision back. Each makes a new revision, so none is ever lost."""

from dataclasses import dataclass

from django.db.models import Q, Subquery

from builder.lists.edits.base import Context, GuardedEdit, Result, described, register
from builder.lists.edits.conflicts import guard
from builder.lists.evaluation import evaluate_revision
from builder.lists.models import FleetList, Revision
from rules.engine.limits import Refused

ELSEWHERE = "The list has changed in another tab or on another device"


@register
@dataclass(frozen=True, kw_only=True)
class Undo(GuardedEdit):
    """Takes back the last edit. With `revision`, only if that is still the newest."""

    op = "undo"

    def reads(self, fleet_list: FleetList) -> Q:
        return _linked_from_head(fleet_list, "undo_to")

    def apply(self, context: Context) -> Result:
        head = context.head
        if (earlier := context.revisions.get(head.undo_to or 0)) is None:
            raise Refused("There is nothing to undo.")
        guard(self, context, f"{ELSEWHERE}, so nothing was undone. Next to undo: {head.action}.")
        step = Revision(action=earlier.action, undo_to=earlier.undo_to, redo_to=head.number)
        return Result(evaluate_revision(earlier), f"Undid: {head.action}", step=step)


@register
@dataclass(frozen=True, kw_only=True)
class Redo(GuardedEdit):
    """Makes the last undone edit again. With `revision`, only if that is still the newest."""

    op = "redo"

    def reads(self, fleet_list: FleetList) -> Q:
        return _linked_from_head(fleet_list, "redo_to")

    def apply(self, context: Context) -> Result:
        head = context.head
        if (later := context.revisions.get(head.redo_to or 0)) is None:
            raise Refused("There is nothing to redo.")
        guard(self, context, f"{ELSEWHERE}, so nothing was redone. Next to redo: {later.action}.")
        step = Revision(action=later.action, undo_to=head.number, redo_to=later.redo_to)
        return Result(evaluate_revision(later), f"Redid: {later.action}", step=step)


@register
@dataclass(frozen=True, kw_only=True)
class Restore(GuardedEdit):
    """Brings back the list as it was at a revision."""

    op = "restore"
    number: int = described("The revision to bring back.")

    def reads(self, fleet_list: FleetList) -> Q:
        return Q(number=self.number)

    def apply(self, context: Context) -> Result:
        if self.number not in context.revisions:
            raise Refused(f"The list has no version {self.number}.")
        latest = context.head.summary
        guard(self, context, f"{ELSEWHERE}, so nothing was restored. The last change: {latest}.")
        restored = evaluate_revision(context.revisions[self.number])
        return Result(restored, f"Restored version {self.number}")


def _linked_from_head(fleet_list: FleetList, link: str) -> Q:
    head = Revision.objects.filter(fleet_list=fleet_list.pk, number=fleet_list.head)
    return Q(number=Subquery(head.order_by().values(link)))
