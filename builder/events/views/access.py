from django.http import Http404, HttpRequest
from django.urls import reverse

from builder.accounts.models import User
from builder.accounts.visitors import viewer_of
from builder.core.sign_in import SignInNeeded
from builder.events.services.access import EventAccess, event_access


def user_at(request: HttpRequest, event_id: str) -> User:
    if (user := viewer_of(request).user) is None:
        raise SignInNeeded(reverse("event", args=[event_id]))
    return user


def access_to(request: HttpRequest, event_id: str) -> EventAccess:
    """The user's access to the event. Anyone but club members and its guests gets a 404."""
    access = event_access(user_at(request, event_id), event_id)
    if access is None:
        raise Http404
    return access


def organiser_at(request: HttpRequest, event_id: str) -> EventAccess:
    access = access_to(request, event_id)
    access.require_organiser()
    return access
