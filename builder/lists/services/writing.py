"""The one write path: lock the list, make the change, store a revision."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet, Subquery
from django.utils import timezone

from builder.accounts.viewer import Viewer, digest
from builder.collection import services as collection
from builder.lists.models import FleetList, Revision
from builder.lists.services.opening import Opened, open_list, open_revision
from rules import store
from rules.engine import listfile
from rules.engine.limits import Refused, TooLarge, size_text
from rules.engine.roster import check_limits
from rules.engine.text import fold

#: Takes the list as it is, and gives it as it should be, with a summary of the change.
Change = Callable[[Opened], tuple[Opened, str]]
#: Also takes the newest revision and the one asked for with `also`, and gives the next one's links.
Step = Callable[[Revision, Revision | None], tuple[Opened, Revision]]


@dataclass(frozen=True)
class Saved:
    fleet_list: FleetList
    opened: Opened
    #: What was done. Empty if the list was already that way.
    summary: str = ""
    #: The writer's miniatures for the list's game.
    owned: collection.Counts = field(default_factory=dict)


@transaction.atomic
def create(viewer: Viewer, opened: Opened, summary: str = "Started the list") -> FleetList:
    _check_size(opened)
    fleet_list = FleetList(**viewer.ownership)
    _store(fleet_list, opened, Revision(summary=summary, action=summary), key="")
    return fleet_list


def apply_edit(viewer: Viewer, list_id: str, change: Change, key: str = "") -> Saved:
    """Raises FleetList.DoesNotExist if the list is not the viewer's, or Refused."""

    def step(head: Revision, _: Revision | None) -> tuple[Opened, Revision]:
        before = open_revision(head)
        after, summary = change(before)
        if replace(after, revision=head) == before:
            return before, head
        _check_size(after)
        return after, Revision(summary=summary, action=summary, undo_to=head.number)

    return _write(viewer, list_id, key, step)


def undo(viewer: Viewer, list_id: str, key: str = "") -> Saved:
    def step(head: Revision, earlier: Revision | None) -> tuple[Opened, Revision]:
        if earlier is None:
            raise Refused("There is nothing to undo.")
        links = {"undo_to": earlier.undo_to, "redo_to": head.number}
        summary = f"Undid: {head.action}"
        return open_revision(earlier), Revision(summary=summary, action=earlier.action, **links)

    return _write(viewer, list_id, key, step, also="undo_to")


def redo(viewer: Viewer, list_id: str, key: str = "") -> Saved:
    def step(head: Revision, later: Revision | None) -> tuple[Opened, Revision]:
        if later is None:
            raise Refused("There is nothing to redo.")
        links = {"undo_to": head.number, "redo_to": later.redo_to}
        summary = f"Redid: {later.action}"
        return open_revision(later), Revision(summary=summary, action=later.action, **links)

    return _write(viewer, list_id, key, step, also="redo_to")


def restore(viewer: Viewer, revision: Revision, key: str = "") -> Saved:
    restored = open_revision(revision), f"Restored revision {revision.number}"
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
    found = {r.number: r for r in collection.along_with(rows, viewer)}
    for revision in found.values():
        revision.fleet_list = fleet_list
        if revision.ruleset_id and (ref := revision.roster.ruleset):
            revision.ruleset = store.published(revision.ruleset_id, ref)
    head = found[fleet_list.head]
    owned = collection.brought(head)
    if repeated := next((r for r in found.values() if r.key == key), None):
        return Saved(fleet_list, open_revision(head), repeated.summary, owned)
    opened, revision = step(head, found.get(getattr(head, also)) if also else None)
    if revision is head:
        return Saved(fleet_list, opened, owned=owned)
    return Saved(fleet_list, _store(fleet_list, opened, revision, key), revision.summary, owned)


def _store(fleet_list: FleetList, opened: Opened, revision: Revision, key: str) -> Opened:
    opened, before = replace(opened, revision=revision), dict(vars(fleet_list))
    fleet_list.head += 1
    fleet_list.updated_at = timezone.now()
    summarise(fleet_list, opened)
    if fleet_list.head == 1:
        fleet_list.save(force_insert=True)
    else:
        fleet_list.save(update_fields=[k for k, v in before.items() if getattr(fleet_list, k) != v])
    revision.fleet_list, revision.number = fleet_list, fleet_list.head
    revision.ruleset, revision.document = opened.ruleset, listfile.dump(opened.roster)
    revision.format = opened.format
    revision.key = key or secrets.token_hex(8)
    revision.save()
    return opened


def summarise(fleet_list: FleetList, opened: Opened) -> None:
    """Set the columns that collection pages show and search."""
    verdict = opened.verdict
    lines = list(verdict.every_line())
    words = [
        opened.roster.title,
        verdict.headline,
        opened.ruleset.game.name if opened.ruleset else "",
    ]
    words += dict.fromkeys(text for line in lines for text in (line.title, line.name))
    fleet_list.ruleset, fleet_list.name = opened.ruleset, opened.roster.title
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
                summarise(fleet_list, open_list(fleet_list))
                fleet_list.save()


def _check_size(opened: Opened) -> None:
    check_limits(opened.roster, settings.LIMITS)
    # What is saved must be able to come back in as a file.
    if len(listfile.compact(opened.roster)) > settings.LIMITS.file_bytes:
        raise TooLarge(f"A list can be at most {size_text(settings.LIMITS.file_bytes)} as a file.")
