from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import Http404, HttpRequest

from builder.accounts.visitors import viewer_of
from builder.events.models import Event
from builder.events.services.access import EventAccess, event_access
from builder.events.views.access import access_to
from builder.tournaments.models import Round
from builder.tournaments.services.progress import Progress


@dataclass
class Reader:
    """Someone who may read an event's pairings and standings."""

    event: Event
    #: None for the public.
    access: EventAccess | None

    @cached_property
    def progress(self) -> Progress:
        return Progress(self.event)

    @property
    def organises(self) -> bool:
        return bool(self.access and self.access.organises)

    @property
    def rounds(self) -> list[Round]:
        return self.progress.rounds if self.organises else self.progress.published

    def round(self, number: int) -> Round:
        for one in self.rounds:
            if one.number == number:
                return one
        raise Http404

    def context(self, **more: Any) -> dict[str, Any]:
        event = self.event
        return {"reader": self, "event": event, "game": event.ruleset.game, **more}


def reader_of(request: HttpRequest, event_id: str) -> Reader:
    access = event_access(viewer_of(request).user, event_id)
    if access is None:
        public = Event.objects.filter(pk=event_id, public=True, public_players=True)
        if event := public.select_related("ruleset__game").first():
            return Reader(event, None)
        access = access_to(request, event_id)
    return Reader(access.event, access)
