"""Someone's own lists: finding, copying, binning and handing over."""

from dataclasses import replace
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import ProtectedError, Q, QuerySet
from django.utils import timezone

from builder.accounts.viewer import Viewer
from builder.collection import services as collection
from builder.lists.models import FleetList, Owned, Revision
from builder.lists.services import writing
from builder.lists.services.opening import Opened, open_list, open_roster
from rules.engine import listfile
from rules.engine.text import fold

MOST_SEARCH_WORDS = 12


def owned(viewer: Viewer) -> QuerySet[FleetList]:
    return FleetList.objects.filter(viewer.owns())


def kept(viewer: Viewer) -> QuerySet[FleetList]:
    return owned(viewer).filter(binned_at=None).select_related("ruleset__game")


def binned(viewer: Viewer) -> QuerySet[FleetList]:
    return owned(viewer).exclude(binned_at=None).select_related("ruleset__game")


def has_words(query: str, column: str = "keywords", through: str = "") -> Q:
    words = fold(query).split()[:MOST_SEARCH_WORDS]
    if query.strip() and not words:
        return Q(**{f"{through}name__contains": query.strip()})
    return Q(*((f"{through}{column}__contains", word) for word in words))


def copy(viewer: Viewer, opened: Opened) -> FleetList:
    """Copy a list that the viewer may read. Its rules come along only if they may see those too."""
    mine = open_roster(opened.roster, viewer)
    return writing.create(viewer, mine, f"Copied from {opened.roster.title}")


def duplicate(viewer: Viewer, opened: Opened) -> FleetList:
    suffix = " (copy)"
    name = opened.roster.title[: settings.LIMITS.name - len(suffix)] + suffix
    twin = replace(opened, roster=replace(opened.roster, name=name))
    return writing.create(viewer, twin, f"Copied from {opened.roster.title}")


def set_binned(fleet_list: FleetList, *, binned: bool) -> None:
    FleetList.objects.filter(pk=fleet_list.pk).update(binned_at=timezone.now() if binned else None)


@transaction.atomic
def destroy(fleet_list: FleetList) -> None:
    """Delete a list for good. Revisions that are part of a record stay, with no owner."""
    try:
        fleet_list.delete()
    except ProtectedError as error:
        kept = {record.revision_id for record in error.protected_objects}  # type: ignore[attr-defined]
        for relation in FleetList._meta.related_objects:
            if relation.related_model is not Revision:
                getattr(fleet_list, str(relation.get_accessor_name())).all().delete()
        fleet_list.revisions.exclude(pk__in=kept).delete()
        for revision in fleet_list.revisions.all():
            revision.document = listfile.dump(revision.roster.without_notes())
            revision.summary = revision.action = ""
            revision.save()
        fleet_list.owner, fleet_list.visitor, fleet_list.head = None, "", revision.number
        writing.summarise(fleet_list, open_list(fleet_list))
        fleet_list.save()


def belongings(viewer: Viewer) -> list[QuerySet[Any]]:
    """All that the viewer owns, other than lists."""
    models = (model for model in Owned.__subclasses__() if model is not FleetList)
    return [model._default_manager.filter(viewer.owns()) for model in models]


@transaction.atomic
def hand_over(giver: Viewer, taker: Viewer) -> int:
    """Give all of a visitor's things to someone else. Returns the number of lists."""
    collection.merge(giver, taker)
    for rows in belongings(giver):
        rows.update(**taker.ownership)
    return owned(giver).update(**taker.ownership)
