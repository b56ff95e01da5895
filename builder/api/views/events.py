from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.endpoint import Endpoint
from builder.api.serializers import events as shapes
from builder.api.serializers.lists import ListDetail
from builder.api.views.lists import answer
from builder.clubs.services.members import memberships
from builder.events.models import Format
from builder.events.services import events, submissions
from builder.events.services.access import EventAccess, event_access, visible_events
from builder.lists.evaluation import evaluate_list
from rules.engine.limits import Refused


class AtEvent(Endpoint):
    def access(self, event_id: str) -> EventAccess:
        access = event_access(self.user, event_id)
        if access is None:
            raise Http404
        return access

    def save_format(self, access: EventAccess, existing: Format | None) -> Response:
        access.require_organiser()
        body = self.body(shapes.NewFormat)
        values, extras = body["settings"], body.get("restrictions", {})
        saved = events.save_format(
            access, existing, name=body["name"], values=values, extras=extras
        )
        return Response(shapes.Format(saved).data, 200 if existing else 201)


class Events(AtEvent):
    @extend_schema("events", responses=shapes.Event(many=True))
    def get(self, request: Request) -> Response:
        """Your clubs' events, and those that you are a guest at."""
        return self.paged(visible_events(self.user), shapes.Event)

    @extend_schema("create_event", request=shapes.NewEvent, responses={201: shapes.Event})
    def post(self, request: Request) -> Response:
        """For organisers. The rule set must be public or the club's own."""
        body = self.body(shapes.NewEvent)
        member = get_object_or_404(memberships(self.user), club=body.pop("club"))
        wanted = body.pop("ruleset")
        found = events.rulesets_for(member.club).filter(key=wanted.pop("id"), **wanted)
        if (ruleset := found.first()) is None:
            raise Refused("That rule set is not available to this club.")
        return Response(shapes.Event(events.create(member, ruleset, **body)).data, 201)


class OneEvent(AtEvent):
    @extend_schema("event", responses=shapes.Event)
    def get(self, request: Request, event_id: str) -> Response:
        """One event."""
        return Response(shapes.Event(self.access(event_id).event).data)


class Reveal(AtEvent):
    @extend_schema("reveal", request=None, responses=shapes.Event)
    def post(self, request: Request, event_id: str) -> Response:
        """For organisers. Opens all lists to all players and closes submissions, for good."""
        access = self.access(event_id)
        events.reveal(access)
        return Response(shapes.Event(access.event).data)


class Formats(AtEvent):
    @extend_schema("formats", responses=shapes.Format(many=True))
    def get(self, request: Request, event_id: str) -> Response:
        """Each player hands in one list for each format."""
        return self.paged(self.access(event_id).event.formats.all(), shapes.Format)

    @extend_schema("create_format", request=shapes.NewFormat, responses={201: shapes.Format})
    def post(self, request: Request, event_id: str) -> Response:
        """For organisers. Locks `settings`, and at its default any other that sets the verdict."""
        return self.save_format(self.access(event_id), None)


class OneFormat(AtEvent):
    @extend_schema("format", responses=shapes.Format)
    def get(self, request: Request, event_id: str, format_id: int) -> Response:
        """A format's locked settings and its restrictions."""
        found = get_object_or_404(self.access(event_id).event.formats, pk=format_id)
        return Response(shapes.Format(found).data)

    @extend_schema("replace_format", request=shapes.NewFormat, responses=shapes.Format)
    def put(self, request: Request, event_id: str, format_id: int) -> Response:
        """For organisers. Accepted lists go back to `submitted`."""
        access = self.access(event_id)
        return self.save_format(access, get_object_or_404(access.event.formats, pk=format_id))


class Build(AtEvent):
    @extend_schema("build", request=None, responses={201: ListDetail})
    def post(self, request: Request, event_id: str, format_id: int) -> Response:
        """Start an empty list of your own whose verdict is the format's."""
        access = self.access(event_id)
        found = get_object_or_404(access.event.formats, pk=format_id)
        return answer(evaluate_list(submissions.build(access, found)), 201)
