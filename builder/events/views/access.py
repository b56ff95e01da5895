from django.http import Http404, HttpRequest

from builder.accounts.visitors import viewer_of
from builder.events.services import seats
from builder.events.services.seats import Seat


def seat_at(request: HttpRequest, event_id: str) -> Seat:
    """To anyone but the club's members and the event's guests, the event does not exist."""
    seat = seats.seat(viewer_of(request).user, event_id)
    if seat is None:
        raise Http404
    return seat


def organiser_at(request: HttpRequest, event_id: str) -> Seat:
    seat = seat_at(request, event_id)
    seat.require_organiser()
    return seat
