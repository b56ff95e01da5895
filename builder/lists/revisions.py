"""The one write path: lock the list, make the change, store a revision."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from builder.accounts.viewer import Viewer, digest
from builder.lists import patches, quotas, recent
from builder.lists.edits import Context, Edit, Result
from builder.lists.evaluation import EvaluatedList, evaluate_revision
from builder.lists.models import DEPARTED, Baseline, FleetList, Revision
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
    #: The id of a selection that was added from the picker.
    added: str = ""


class _Outdated(Exception):
    """The list's row has changed since this process last wrote it."""


@transaction.atomic
def create(
    viewer: Viewer, evaluated: EvaluatedList, summary: str = "Started the list"
) -> FleetList:
    revision = Revision(whole=listfile.dump(evaluated.roster), summary=summary, action=summary)
    content = listfile.encode(revision.whole)
    _check_size(evaluated.roster, content)
    fleet_list = FleetList(**viewer.ownership, head=1)
    size = _pack(revision, content, None)
    summarise(fleet_list, evaluated)
    # The row's words, kept for searches, can outweigh a packed list.
    fleet_list.stored_bytes = size = size + len(fleet_list.keywords)
    quotas.admit(viewer, FleetList.objects.all(), "lists", size)
    fleet_list.save(force_insert=True)
    _insert(fleet_list, evaluated, revision)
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
    result = context.under_overlay(edit.apply(context))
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
    found = {row.number: row for row in rows.select_related("format", "baseline").order_by()}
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
    revision.whole = listfile.dump(after.roster)
    content = listfile.encode(revision.whole)
    # Undo must work even if the host has lowered a limit since.
    if not result.step:
        _check_size(after.roster, content)
    summarise(fleet_list, after)
    size = _pack(revision, content, context.head.baseline)
    size += max(len(fleet_list.keywords) - len(was["keywords"]), 0)
    needs_room = quotas.passes_a_step(fleet_list, size)
    if needs_room and _bulk(after.roster) < _bulk(context.before.roster):
        # Anyone may shrink a list. Left uncounted, that does not carry it past the step.
        size, needs_room = 0, False

    fleet_list.head += 1
    fleet_list.stored_bytes = (fleet_list.stored_bytes or 0) + size
    fleet_list.updated_at = timezone.now()
    fleet_list.tab, fleet_list.tab_since = tab, context.own_since
    changed = {name: value for name, value in vars(fleet_list).items() if was[name] != value}
    # This locks the row, if the caller has not, and finds it only if it is as it was.
    row = FleetList.objects.filter(
        context.viewer.owns(),
        pk=fleet_list.pk,
        updated_at=was["updated_at"],
        binned_at=was["binned_at"],
        grouping=was["grouping"],
        stored_bytes=was["stored_bytes"],
    )
    if needs_room:
        row = row.filter(~quotas.is_full(context.viewer))
    if not row.update(**changed):
        # Under the lock, only the quota can be the cause. Without it, the edit is tried again.
        raise quotas.full(context.viewer) if needs_room else _Outdated
    _insert(fleet_list, after, revision)
    if tab and not result.step:
        recent.keep(fleet_list.pk, after, len(content))
    return Saved(fleet_list, after, result.summary, result.to_design, added=result.added)


def _pack(revision: Revision, content: bytes, baseline: Baseline | None) -> int:
    """Makes a long list's revision a patch. Gives the bytes that storing the revision will take."""
    if len(content) <= patches.MOST_WHOLE:
        return quotas.ROW_BYTES + len(content)
    patch = patches.make(content, baseline.content) if baseline else b""
    size = quotas.ROW_BYTES
    if baseline is None or len(patch) > len(content) * patches.LARGEST_SHARE:
        baseline, patch = Baseline(packed=patches.make(content)), patches.make(content, content)
        size += len(baseline.packed)
    revision.whole = {"player": revision.whole.get("player", "")}
    revision.baseline, revision.patch = baseline, patch
    return size + len(patch)


def _bulk(roster: Roster) -> tuple[int, int]:
    return len(listfile.compact(roster)), sum(one.count for one in walk(roster.selections))


def _insert(fleet_list: FleetList, evaluated: EvaluatedList, revision: Revision) -> None:
    if (baseline := revision.baseline) and baseline.pk is None:
        baseline.fleet_list = fleet_list
        baseline.save()
    revision.fleet_list, revision.number = fleet_list, fleet_list.head
    revision.ruleset = evaluated.ruleset
    revision.format_id = evaluated.format.pk if evaluated.format else None
    revision.overlay = evaluated.overlay.key if evaluated.overlay else ""
    if departed := evaluated.roster.departed:
        # Only those still in the list: a copy must not tell of private entries that it lacks.
        held = {selection.entry for selection in walk(evaluated.roster.selections)}
        kept = {key: last for key, last in departed.items() if key in held}
        revision.departed = DEPARTED.dump_python(kept, mode="json") or None
    revision.key = revision.key or secrets.token_hex(8)
    revision.save()


def _check_size(roster: Roster, content: bytes) -> None:
    """What is saved must be able to come back in as a file."""
    check_limits(roster, settings.LIMITS)
    if len(content) > settings.LIMITS.file_bytes:
        raise TooLarge(f"A list can be at most {size_text(settings.LIMITS.file_bytes)} as a file.")
