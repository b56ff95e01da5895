"""The bin, and deleting a list for good."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from builder.lists import summaries
from builder.lists.evaluation import evaluate_list
from builder.lists.models import FleetList
from rules.engine import listfile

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
    records = {pk for keeper in record_keepers for pk in keeper(fleet_list)}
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
