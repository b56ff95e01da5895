"""Deletes visitors' abandoned lists, and the oldest revisions of very long histories."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from builder.lists import quotas
from builder.lists.models import FleetList, Folder, Revision, Share
from builder.notices import services as notices
from builder.tasks import services as tasks
from builder.upkeep.models import Visit

BATCH = 500


@dataclass(frozen=True)
class Policy:
    visitor_days: int = 3 * 365
    revisions: int = 1000
    revision_days: int = 365


@dataclass
class Removed:
    lists: int = 0
    revisions: int = 0
    sessions: int = 0


def note_visit(visitor: str) -> None:
    if FleetList.objects.filter(visitor=visitor).exists():
        Visit.objects.update_or_create(visitor=visitor, defaults={"day": timezone.localdate()})


def tidy(policy: Policy, *, dry_run: bool = False) -> Removed:
    """Takes one list at a time, under its lock, so the server can keep running."""
    now, removed = timezone.now(), Removed()
    abandoned = _abandoned(now - timedelta(policy.visitor_days))
    doomed = set(abandoned.values_list("pk", flat=True))
    for list_id in doomed:
        with transaction.atomic():
            if fleet_list := _locked(abandoned, list_id):
                removed.lists += 1
                if not dry_run:
                    fleet_list.delete()
    long = _unrecorded().filter(head__gt=policy.revisions)
    for list_id in set(long.values_list("pk", flat=True)) - doomed:
        with transaction.atomic():
            if fleet_list := _locked(long, list_id):
                spare = _spare(fleet_list, policy.revisions, now - timedelta(policy.revision_days))
                removed.revisions += len(spare)
                if not dry_run:
                    _forget(fleet_list, spare)
    expired = Session.objects.filter(expire_date__lt=now)
    removed.sessions = expired.count()
    if not dry_run:
        expired.delete()
        tasks.tidy()
        notices.tidy()
        Folder.objects.filter(
            ~Q(visitor=""),
            ~Exists(FleetList.objects.filter(visitor=OuterRef("visitor"))),
            created_at__lt=now - timedelta(policy.visitor_days),
        ).delete()
        Visit.objects.filter(~Exists(FleetList.objects.filter(visitor=OuterRef("pk")))).delete()
    return removed


def _unrecorded() -> QuerySet[FleetList]:
    """Lists of which no revision was printed, or is referred to by a submission or other row."""
    recorded = Q(printed=True)
    for relation in Revision._meta.related_objects:
        recorded |= Q(**{f"{relation.name}__isnull": False})
    records = Revision.objects.filter(recorded, fleet_list=OuterRef("pk"))
    return FleetList.objects.filter(~Exists(records))


def _abandoned(since: datetime) -> QuerySet[FleetList]:
    visitor = OuterRef("visitor")
    return _unrecorded().filter(
        ~Q(visitor=""),
        ~Exists(FleetList.objects.filter(visitor=visitor, updated_at__gte=since)),
        ~Exists(Visit.objects.filter(visitor=visitor, day__gte=timezone.localdate(since))),
        # Whoever holds a link may still be reading it.
        ~Exists(Share.objects.filter(fleet_list=OuterRef("pk"))),
    )


def _locked(among: QuerySet[FleetList], list_id: str) -> FleetList | None:
    """Locks the list's row, and returns the list if it is still in `among`."""
    FleetList.objects.select_for_update().filter(pk=list_id).first()
    return among.filter(pk=list_id).first()


def _spare(fleet_list: FleetList, keep: int, before: datetime) -> list[int]:
    old = fleet_list.revisions.filter(number__lte=fleet_list.head - keep, created_at__lt=before)
    spare = set(old.values_list("number", flat=True))
    # Keep what Undo and Redo lead to. After many undos, that can be a very old revision.
    for link in ("undo_to", "redo_to"):
        links = dict(fleet_list.revisions.values_list("number", link))
        number = fleet_list.head
        for _ in range(keep - 1):
            if not (number := links.get(number) or 0):
                break
            spare.discard(number)
    return sorted(spare)


def _forget(fleet_list: FleetList, spare: list[int]) -> None:
    numbers = iter(spare)
    while batch := list(islice(numbers, BATCH)):
        fleet_list.revisions.filter(number__in=batch).delete()
        fleet_list.revisions.filter(undo_to__in=batch).update(undo_to=None)
        fleet_list.revisions.filter(redo_to__in=batch).update(redo_to=None)
    if spare:
        quotas.recount(fleet_list)
