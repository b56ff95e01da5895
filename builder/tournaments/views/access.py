from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import Http404, HttpRequest

from builder.accounts.visitors import viewer_of
from builder.events.models import Event
from builder.events.services.access import EventAccess, event_access, public_event
from builder.events.views.access import access_to
from builder.tournaments.models import Round
from builder.tournaments.services.progress import Progress
from builder.tournaments.services.queries import may_follow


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
        if (event := public_event(event_id)) and event.public_players:
            return Reader(event, None)
        access = access_to(request, event_id)
    if not may_follow(access):
        raise Http404
    return Reader(access.event, access)
