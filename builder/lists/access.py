from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from builder.accounts.visitors import viewer_of
from builder.lists import queries
from builder.lists.models import FleetList, Revision


def own_list(request: HttpRequest, list_id: str) -> FleetList:
    return get_object_or_404(queries.owned(viewer_of(request)), pk=list_id)


def own_revision(request: HttpRequest, list_id: str, number: int | None = None) -> Revision:
    """The newest revision, unless a number is given."""
    found = queries.heads() if number is None else queries.revisions().filter(number=number)
    return get_object_or_404(found, viewer_of(request).owns("fleet_list__"), fleet_list=list_id)
