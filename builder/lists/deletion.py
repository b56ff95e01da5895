"""The bin, and deleting a list for good."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from builder.lists import summaries
from builder.lists.evaluation import evaluate_list
from builder.lists.models import FleetList
from rules.engine import listfile

#: The most rows of a kind that one step of a long deletion takes.
BATCH = 100

#: Registered by other apps: each gives the ids of the list's revisions that it keeps as a record.
record_keepers: list[Callable[[FleetList], Iterable[int]]] = []
#: Registered by other apps: each deletes its own rows that belong to the list.
cleaners: list[Callable[[FleetList], None]] = []


def set_binned(*lists: FleetList, binned: bool) -> None:
    rows = FleetList.objects.filter(pk__in=[one.pk for one in lists])
    rows.update(binned_at=timezone.now() if binned else None)


@transaction.atomic
def destroy(fleet_list: FleetList) -> None:
    """Deletes a list for good. Revisions in a record stay, without owner, player or notes."""
    # Without the lock, an edit could add a revision between finding them all and deleting them.
    if not FleetList.objects.select_for_update().filter(pk=fleet_list.pk).values_list("pk"):
        return
    records = _records(fleet_list)
    if not records:
        fleet_list.delete()
        return
    for clean in cleaners:
        clean(fleet_list)
    fleet_list.shares.all().delete()
    fleet_list.revisions.exclude(pk__in=records).delete()
    for revision in fleet_list.revisions.order_by("number"):
        revision.document = listfile.dump(replace(revision.roster.without_notes(), player=""))
        revision.summary = revision.action = ""
        revision.save()
        fleet_list.head = revision.number
    fleet_list.baselines.all().delete()
    fleet_list.owner, fleet_list.visitor, fleet_list.folder = None, "", None
    summaries.summarise(fleet_list, evaluate_list(fleet_list))
    fleet_list.save()


def destroy_some(fleet_list: FleetList) -> None:
    """Deletes the oldest part of a long history, or else the list. The caller holds its lock."""
    spare = fleet_list.revisions.exclude(pk__in=_records(fleet_list)).filter(shares=None)
    oldest = list(spare.order_by("number").values_list("pk", flat=True)[: BATCH + 1])
    if len(oldest) > BATCH:
        fleet_list.revisions.filter(pk__in=oldest[:BATCH]).only("pk", "fleet_list").delete()
    else:
        destroy(fleet_list)


def _records(fleet_list: FleetList) -> set[int]:
    return {pk for keeper in record_keepers for pk in keeper(fleet_list)}
