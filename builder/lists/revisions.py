"""The one write path: lock the list, make the change, store a revision."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from builder.accounts.viewer import Viewer, digest
from builder.lists import recent
from builder.lists.edits import Context, Edit, Result
from builder.lists.evaluation import EvaluatedList, evaluate_revision
from builder.lists.models import DEPARTED, FleetList, Revision
from builder.lists.summaries import summarise
from rules import store
from rules.engine import listfile
from rules.engine.limits import Refused, TooLarge, size_text
from rules.engine.roster import Roster, check_limits, walk

Check = Callable[[FleetList], None]


@dataclass(frozen=True)
class Saved:
    fleet_list: FleetList
    #: The list as it is now.
    evaluated: EvaluatedList
    #: What was done. Empty if the list was already that way.
    summary: str = ""
    #: The id of a new selection whose figures the player has yet to enter.
    to_design: str = ""
    #: For a retry, the revision that the first try made.
    repeated: Revision | None = None


class _Outdated(Exception):
    """The list's row has changed since this process last wrote it."""


@transaction.atomic
def create(
    viewer: Viewer, evaluated: EvaluatedList, summary: str = "Started the list"
) -> FleetList:
    document = listfile.dump(evaluated.roster)
    _checked_size(evaluated.roster, document)
    fleet_list = FleetList(**viewer.ownership, head=1)
    summarise(fleet_list, evaluated)
    fleet_list.save(force_insert=True)
    _insert(fleet_list, evaluated, Revision(document=document, summary=summary, action=summary))
    return fleet_list


@transaction.atomic
def apply_edit(
    viewer: Viewer,
    list_id: str,
    edit: Edit,
    key: str = "",
    *,
    tab: str = "",
    seen: int | None = None,
    check: Check = lambda fleet_list: None,
) -> Saved:
    """Raises FleetList.DoesNotExist if the list is not the viewer's, or Refused, or Conflict.

    An edit whose `key` the list has already seen does nothing. `tab` names the page that sent it,
    whose own earlier edits are no conflict, and `seen` the revision that it showed. `check` may
    raise to stop an edit that is no retry.
    """
    key = key and digest(key)
    if saved := _follow_on(viewer, list_id, edit, key, tab, seen, check):
        return saved

    # No joins here: after waiting for a lock, PostgreSQL rereads only the locked row.
    fleet_list = FleetList.objects.select_for_update().get(viewer.owns(), pk=list_id)
    found = _read(fleet_list, Q(number=fleet_list.head) | Q(key=key) | edit.reads(fleet_list))
    before = evaluate_revision(found[fleet_list.head])
    if repeated := next((revision for revision in found.values() if revision.key == key), None):
        return Saved(fleet_list, before, repeated.summary, repeated=repeated)
    check(fleet_list)
    context = _context(viewer, fleet_list, before, found, tab)
    result = edit.apply(context)
    if context.is_unchanged_by(result):
        return Saved(fleet_list, before, result.summary if edit.works_elsewhere else "")
    return _store(context, result, key, tab)


def _follow_on(
    viewer: Viewer, list_id: str, edit: Edit, key: str, tab: str, seen: int | None, check: Check
) -> Saved | None:
    """The usual edit: the next one after a revision that this process wrote. It reads nothing.

    It is stored only if the list's row is still as it was left, in which case it is no retry
    either. Anything else gives None, and is decided afresh under the lock.
    """
    before = recent.take(list_id)
    if before is None or (head := before.revision) is None or head.number != seen:
        return None
    fleet_list = head.fleet_list
    if edit.works_elsewhere or edit.reads(fleet_list):
        return None
    with suppress(Refused, _Outdated):
        check(fleet_list)
        context = _context(viewer, fleet_list, before, {head.number: head}, tab)
        if not context.is_unchanged_by(result := edit.apply(context)):
            return _store(context, result, key, tab)
    return None


def _context(
    viewer: Viewer,
    fleet_list: FleetList,
    before: EvaluatedList,
    found: dict[int, Revision],
    tab: str,
) -> Context:
    own_since = fleet_list.tab_since if tab and tab == fleet_list.tab else fleet_list.head
    return Context(viewer, before, found[fleet_list.head], found, own_since)


def _read(fleet_list: FleetList, wanted: Q) -> dict[int, Revision]:
    rows = Revision.objects.filter(wanted, fleet_list=fleet_list.pk)
    found = {revision.number: revision for revision in rows.select_related("format").order_by()}
    for revision in found.values():
        revision.fleet_list = fleet_list
        if revision.ruleset_id and (ref := revision.roster.ruleset):
            revision.ruleset = store.published(revision.ruleset_id, ref)
    return found


def _store(context: Context, result: Result, key: str, tab: str) -> Saved:
    fleet_list, was = context.head.fleet_list, dict(vars(context.head.fleet_list))
    revision = result.step or Revision(action=result.summary, undo_to=fleet_list.head)
    revision.summary, revision.key = result.summary, key
    after = replace(result.after, revision=revision)
    revision.document = listfile.dump(after.roster)
    # Undo must work even if the host has lowered a limit since.
    size = None if result.step else _checked_size(after.roster, revision.document)

    fleet_list.head += 1
    fleet_list.updated_at = timezone.now()
    fleet_list.tab, fleet_list.tab_since = tab, context.own_since
    summarise(fleet_list, after)
    changed = {name: value for name, value in vars(fleet_list).items() if was[name] != value}
    # This locks the row, if the caller has not, and finds it only if it is as it was.
    row = FleetList.objects.filter(
        context.viewer.owns(),
        pk=fleet_list.pk,
        updated_at=was["updated_at"],
        binned_at=was["binned_at"],
        grouping=was["grouping"],
    )
    if not row.update(**changed):
        raise _Outdated
    _insert(fleet_list, after, revision)
    if size and tab:
        recent.keep(fleet_list.pk, after, size)
    return Saved(fleet_list, after, result.summary, result.to_design)


def _insert(fleet_list: FleetList, evaluated: EvaluatedList, revision: Revision) -> None:
    revision.fleet_list, revision.number = fleet_list, fleet_list.head
    revision.ruleset = evaluated.ruleset
    revision.format_id = evaluated.format.pk if evaluated.format else None
    if departed := evaluated.roster.departed:
        # Only those still in the list: a copy must not tell of private entries that it lacks.
        held = {selection.entry for selection in walk(evaluated.roster.selections)}
        kept = {key: last for key, last in departed.items() if key in held}
        revision.departed = DEPARTED.dump_python(kept, mode="json") or None
    revision.key = revision.key or secrets.token_hex(8)
    revision.save()


def _checked_size(roster: Roster, document: dict[str, Any]) -> int:
    """Gives the size of the list as a file: what is saved must be able to come back in as one."""
    check_limits(roster, settings.LIMITS)
    if (size := len(listfile.encode(document))) > settings.LIMITS.file_bytes:
        raise TooLarge(f"A list can be at most {size_text(settings.LIMITS.file_bytes)} as a file.")
    return size
