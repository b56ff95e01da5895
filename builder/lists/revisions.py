"""The one write path: lock the list, make the change, store a revision."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet, Subquery
from django.utils import timezone

from builder.accounts.viewer import Viewer, digest
from builder.lists.evaluation import EvaluatedList, evaluate_list, evaluate_revision
from builder.lists.models import FleetList, Revision
from rules import store
from rules.engine import listfile
from rules.engine.limits import Refused, TooLarge, size_text
from rules.engine.roster import check_limits
from rules.engine.text import fold

#: Takes the list as it is, and gives it as it should be, with a summary of the change.
Change = Callable[[EvaluatedList], tuple[EvaluatedList, str]]
#: Also takes the newest revision and the one asked for with `also`, and gives the next one's links.
Step = Callable[[Revision, Revision | None], tuple[EvaluatedList, Revision]]


@dataclass(frozen=True)
class Saved:
    fleet_list: FleetList
    evaluated: EvaluatedList
    #: What was done. Empty if the list was already that way.
    summary: str = ""


@transaction.atomic
def create(
    viewer: Viewer, evaluated: EvaluatedList, summary: str = "Started the list"
) -> FleetList:
    _check_size(evaluated)
    fleet_list = FleetList(**viewer.ownership)
    _store(fleet_list, evaluated, Revision(summary=summary, action=summary), key="")
    return fleet_list


def apply_edit(viewer: Viewer, list_id: str, change: Change, key: str = "") -> Saved:
    """Raises FleetList.DoesNotExist if the list is not the viewer's, or Refused."""

    def step(head: Revision, _: Revision | None) -> tuple[EvaluatedList, Revision]:
        before = evaluate_revision(head)
        after, summary = change(before)
        if replace(after, revision=head) == before:
            return before, head
        _check_size(after)
        return after, Revision(summary=summary, action=summary, undo_to=head.number)

    return _write(viewer, list_id, key, step)


def undo(viewer: Viewer, list_id: str, key: str = "") -> Saved:
    def step(head: Revision, earlier: Revision | None) -> tuple[EvaluatedList, Revision]:
        if earlier is None:
            raise Refused("There is nothing to undo.")
        links = {"undo_to": earlier.undo_to, "redo_to": head.number}
        summary = f"Undid: {head.action}"
        return evaluate_revision(earlier), Revision(summary=summary, action=earlier.action, **links)

    return _write(viewer, list_id, key, step, also="undo_to")


def redo(viewer: Viewer, list_id: str, key: str = "") -> Saved:
    def step(head: Revision, later: Revision | None) -> tuple[EvaluatedList, Revision]:
        if later is None:
            raise Refused("There is nothing to redo.")
        links = {"undo_to": head.number, "redo_to": later.redo_to}
        summary = f"Redid: {later.action}"
        return evaluate_revision(later), Revision(summary=summary, action=later.action, **links)

    return _write(viewer, list_id, key, step, also="redo_to")


def restore(viewer: Viewer, revision: Revision, key: str = "") -> Saved:
    restored = evaluate_revision(revision), f"Restored revision {revision.number}"
    return apply_edit(viewer, revision.fleet_list_id, lambda _: restored, key)


@transaction.atomic
def _write(viewer: Viewer, list_id: str, key: str, step: Step, also: str = "") -> Saved:
    # No joins here: after waiting for a lock, PostgreSQL rereads only the locked row.
    fleet_list = FleetList.objects.select_for_update().get(viewer.owns(), pk=list_id)
    key = key and digest(key)
    wanted = Q(number=fleet_list.head) | Q(key=key)
    if also:
        pointer = fleet_list.revisions.filter(number=fleet_list.head).values(also)
        wanted |= Q(number=Subquery(pointer))
    rows = Revision.objects.filter(wanted, fleet_list=list_id).select_related("format").order_by()
    found = {r.number: r for r in rows}
    for revision in found.values():
        revision.fleet_list = fleet_list
        if revision.ruleset_id and (ref := revision.roster.ruleset):
            revision.ruleset = store.published(revision.ruleset_id, ref)
    head = found[fleet_list.head]
    if repeated := next((r for r in found.values() if r.key == key), None):
        return Saved(fleet_list, evaluate_revision(head), repeated.summary)
    evaluated, revision = step(head, found.get(getattr(head, also)) if also else None)
    if revision is head:
        return Saved(fleet_list, evaluated)
    return Saved(fleet_list, _store(fleet_list, evaluated, revision, key), revision.summary)


def _store(
    fleet_list: FleetList, evaluated: EvaluatedList, revision: Revision, key: str
) -> EvaluatedList:
    evaluated, before = replace(evaluated, revision=revision), dict(vars(fleet_list))
    fleet_list.head += 1
    fleet_list.updated_at = timezone.now()
    summarise(fleet_list, evaluated)
    if fleet_list.head == 1:
        fleet_list.save(force_insert=True)
    else:
        fleet_list.save(update_fields=[k for k, v in before.items() if getattr(fleet_list, k) != v])
    revision.fleet_list, revision.number = fleet_list, fleet_list.head
    revision.ruleset, revision.document = evaluated.ruleset, listfile.dump(evaluated.roster)
    revision.format_id = evaluated.format.pk if evaluated.format else None
    revision.key = key or secrets.token_hex(8)
    revision.save()
    return evaluated


def summarise(fleet_list: FleetList, evaluated: EvaluatedList) -> None:
    """Set the columns that collection pages show and search."""
    verdict = evaluated.verdict
    lines = list(verdict.every_line())
    words = [
        evaluated.roster.title,
        verdict.headline,
        evaluated.ruleset.game.name if evaluated.ruleset else "",
    ]
    words += dict.fromkeys(text for line in lines for text in (line.title, line.name))
    fleet_list.ruleset, fleet_list.name = evaluated.ruleset, evaluated.roster.title
    fleet_list.headline, fleet_list.legal = verdict.headline, verdict.legal
    fleet_list.total, fleet_list.terms = verdict.total, " · ".join(verdict.terms)
    fleet_list.size = verdict.spent if verdict.limit is None else verdict.limit
    fleet_list.headline_words = fold(verdict.headline)
    fleet_list.entry_words = fold(" ".join(dict.fromkeys(line.title for line in lines)))
    fleet_list.keywords = fold(" ".join(words))


def refresh(heads: QuerySet[Revision]) -> None:
    """Summarise lists again after something other than an edit has changed their verdicts."""
    for list_id in list(heads.values_list("fleet_list", flat=True)):
        with transaction.atomic():
            if fleet_list := FleetList.objects.select_for_update().filter(pk=list_id).first():
                summarise(fleet_list, evaluate_list(fleet_list))
                fleet_list.save()


def _check_size(evaluated: EvaluatedList) -> None:
    check_limits(evaluated.roster, settings.LIMITS)
    # What is saved must be able to come back in as a file.
    if len(listfile.compact(evaluated.roster)) > settings.LIMITS.file_bytes:
        raise TooLarge(f"A list can be at most {size_text(settings.LIMITS.file_bytes)} as a file.")
