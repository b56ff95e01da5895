from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from builder.accounts.visitors import viewer_of
from builder.collection import services as collection
from builder.lists.models import FleetList, Revision
from builder.lists.services import opening, shelf


def own_list(request: HttpRequest, list_id: str) -> FleetList:
    return get_object_or_404(shelf.owned(viewer_of(request)), pk=list_id)


def own_head(request: HttpRequest, list_id: str) -> tuple[Revision, collection.Counts]:
    """The newest revision and, from the same query, the viewer's miniatures for its game."""
    viewer = viewer_of(request)
    found = collection.along_with(opening.heads(), viewer)
    revision = get_object_or_404(found, viewer.owns("fleet_list__"), fleet_list=list_id)
    return revision, collection.brought(revision)


def own_revision(request: HttpRequest, list_id: str, number: int | None = None) -> Revision:
    """The newest revision, unless a number is given."""
    found = opening.heads() if number is None else opening.revisions().filter(number=number)
    return get_object_or_404(found, viewer_of(request).owns("fleet_list__"), fleet_list=list_id)
