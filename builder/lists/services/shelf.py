"""Someone's own lists: finding, copying, binning and handing over."""

from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from builder.accounts.viewer import Viewer
from builder.lists.models import Design, FleetList
from builder.lists.services import writing
from builder.lists.services.opening import Opened
from rules.engine.text import fold

MOST_SEARCH_WORDS = 12


def owned(viewer: Viewer) -> QuerySet[FleetList]:
    return FleetList.objects.filter(viewer.owns())


def kept(viewer: Viewer) -> QuerySet[FleetList]:
    return owned(viewer).filter(binned_at=None).select_related("ruleset__game")


def binned(viewer: Viewer) -> QuerySet[FleetList]:
    return owned(viewer).exclude(binned_at=None).select_related("ruleset__game")


def search(lists: QuerySet[FleetList], query: str) -> QuerySet[FleetList]:
    words = fold(query).split()[:MOST_SEARCH_WORDS]
    if query.strip() and not words:
        return lists.filter(name__contains=query.strip())
    for word in words:
        lists = lists.filter(keywords__contains=word)
    return lists


def duplicate(viewer: Viewer, opened: Opened) -> FleetList:
    suffix = " (copy)"
    name = opened.roster.title[: settings.LIMITS.name - len(suffix)] + suffix
    copy = replace(opened, roster=replace(opened.roster, name=name))
    return writing.create(viewer, copy, f"Copied from {opened.roster.title}")


def set_binned(fleet_list: FleetList, *, binned: bool) -> None:
    FleetList.objects.filter(pk=fleet_list.pk).update(binned_at=timezone.now() if binned else None)


@transaction.atomic
def destroy(fleet_list: FleetList) -> None:
    """Delete a list for good."""
    fleet_list.delete()


@transaction.atomic
def hand_over(giver: Viewer, taker: Viewer) -> int:
    """Give all of a visitor's lists and designs to someone else. Returns the number of lists."""
    Design.objects.filter(giver.owns()).update(**taker.ownership)
    return owned(giver).update(**taker.ownership)
