from django.http import Http404, HttpRequest

from builder.accounts.visitors import viewer_of
from builder.events.services.access import EventAccess, event_access


def access_to(request: HttpRequest, event_id: str) -> EventAccess:
    """The user's access to the event. Anyone but club members and its guests gets a 404."""
    access = event_access(viewer_of(request).user, event_id)
    if access is None:
        raise Http404
    return access


def organiser_at(request: HttpRequest, event_id: str) -> EventAccess:
    access = access_to(request, event_id)
    access.require_organiser()
    return access
