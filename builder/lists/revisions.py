"""The one write path: lock the list, make the change, store a revision."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from builder.accounts.viewer import Viewer, digest
from builder.lists.edits import Context, Edit
from builder.lists.evaluation import EvaluatedList, evaluate_list, evaluate_revision
from builder.lists.models import FleetList, Revision
from rules import store
from rules.engine import listfile
from rules.engine.limits import TooLarge, size_text
from rules.engine.roster import check_limits
from rules.engine.text import fold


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


@transaction.atomic
def create(
    viewer: Viewer, evaluated: EvaluatedList, summary: str = "Started the list"
) -> FleetList:
    _check_size(evaluated)
    fleet_list = FleetList(**viewer.ownership)
    _store(fleet_list, evaluated, Revision(summary=summary, action=summary))
    return fleet_list


@transaction.atomic
def apply_edit(
    viewer: Viewer,
    list_id: str,
    edit: Edit,
    key: str = "",
    *,
    tab: str = "",
    check: Callable[[FleetList], None] | None = None,
) -> Saved:
    """Raises FleetList.DoesNotExist if the list is not the viewer's, or Refused, or Conflict.

    An edit whose `key` the list has already seen does nothing. `tab` names the page that sent it,
    whose own earlier edits are no conflict. `check` may raise to stop an edit that is no retry.
    """
    # No joins here: after waiting for a lock, PostgreSQL rereads only the locked row.
    fleet_list = FleetList.objects.select_for_update().get(viewer.owns(), pk=list_id)
    key = key and digest(key)
    found = _read(fleet_list, Q(number=fleet_list.head) | Q(key=key) | edit.reads(list_id))
    head = found[fleet_list.head]
    before = evaluate_revision(head)
    if repeated := next((revision for revision in found.values() if revision.key == key), None):
        return Saved(fleet_list, before, repeated.summary, repeated=repeated)
    if check:
        check(fleet_list)

    own_since = fleet_list.tab_since if tab and tab == fleet_list.tab else head.number
    result = edit.apply(Context(viewer, before, head, found, own_since))
    if result.step is None:
        if replace(result.after, revision=head) == before:
            return Saved(fleet_list, before, result.summary if result.elsewhere else "")
        _check_size(result.after)
    revision = result.step or Revision(action=result.summary, undo_to=head.number)
    revision.summary, revision.key = result.summary, key
    after = _store(fleet_list, result.after, revision, tab, own_since)
    return Saved(fleet_list, after, result.summary, result.to_design)


def _read(fleet_list: FleetList, wanted: Q) -> dict[int, Revision]:
    rows = Revision.objects.filter(wanted, fleet_list=fleet_list.pk)
    found = {revision.number: revision for revision in rows.select_related("format").order_by()}
    for revision in found.values():
        revision.fleet_list = fleet_list
        if revision.ruleset_id and (ref := revision.roster.ruleset):
            revision.ruleset = store.published(revision.ruleset_id, ref)
    return found


def _store(
    fleet_list: FleetList,
    evaluated: EvaluatedList,
    revision: Revision,
    tab: str = "",
    tab_since: int = 0,
) -> EvaluatedList:
    evaluated, before = replace(evaluated, revision=revision), dict(vars(fleet_list))
    fleet_list.head += 1
    fleet_list.updated_at = timezone.now()
    fleet_list.tab, fleet_list.tab_since = tab, tab_since
    summarise(fleet_list, evaluated)
    if fleet_list.head == 1:
        fleet_list.save(force_insert=True)
    else:
        fleet_list.save(update_fields=[k for k, v in before.items() if getattr(fleet_list, k) != v])
    revision.fleet_list, revision.number = fleet_list, fleet_list.head
    revision.ruleset, revision.document = evaluated.ruleset, listfile.dump(evaluated.roster)
    revision.format_id = evaluated.format.pk if evaluated.format else None
    revision.key = revision.key or secrets.token_hex(8)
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
