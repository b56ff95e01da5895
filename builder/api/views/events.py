"""Events and their formats."""

from functools import cached_property

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.serializers import events as serializers
from builder.api.serializers.lists import ListDetail
from builder.api.serializers.players import EventPlayer, SignUp
from builder.api.views.base import ApiViewSet
from builder.api.views.lists import list_response
from builder.clubs.services.members import memberships
from builder.events.models import Event, Format
from builder.events.services import events, sign_up, submissions
from builder.events.services.access import EventAccess, event_access, public_event, visible_events
from builder.lists.evaluation import evaluate_list
from rules.engine.limits import Refused


class EventAccessViewSet(ApiViewSet):
    @cached_property
    def access(self) -> EventAccess:
        """What the user may do at the event that the address names."""
        access = event_access(self.user, self.kwargs["event_id"])
        if access is None:
            raise Http404
        return access


@extend_schema_view(
    list=extend_schema(
        "events", description="Your clubs' events, and those that you are a guest at."
    ),
    retrieve=extend_schema("event", description="One event."),
)
class EventViewSet(ListModelMixin, RetrieveModelMixin, EventAccessViewSet):
    serializer_class = serializers.Event
    lookup_url_kwarg = "event_id"

    def get_queryset(self) -> QuerySet[Event]:
        return visible_events(self.user)

    def get_object(self) -> Event:
        return self.access.event

    @extend_schema("create_event", request=serializers.NewEvent, responses={201: serializers.Event})
    def create(self, request: Request) -> Response:
        """For organisers. The rule set must be public or the club's own."""
        body = self.validated_body(serializers.NewEvent)
        member = get_object_or_404(memberships(self.user), club=body.pop("club"))
        wanted = body.pop("ruleset")
        found = events.rulesets_for(member.club).filter(key=wanted.pop("id"), **wanted)
        if (ruleset := found.first()) is None:
            raise Refused("That rule set is not available to this club.")
        return Response(serializers.Event(events.create(member, ruleset, **body)).data, 201)

    @extend_schema("change_event", request=serializers.EventChange)
    def partial_update(self, request: Request, event_id: str) -> Response:
        """For organisers. Changes what is sent."""
        self.access.require_organiser()
        body = self.validated_body(serializers.EventChange)
        return Response(serializers.Event(events.update(self.access, **body)).data)

    @extend_schema("sign_up", request=SignUp, responses=EventPlayer)
    @action(detail=True, methods=["post"], url_path="sign-up")
    def enter(self, request: Request, event_id: str) -> Response:
        """Take a place, or wait for one. At a public event, anyone may, as a guest."""
        event = public_event(event_id) or self.access.event
        team = self.validated_body(SignUp).get("team")
        return Response(EventPlayer(sign_up.sign_up(self.user, event, team)).data)

    @extend_schema("withdraw_from_event", request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, event_id: str) -> Response:
        """Give up your place, or your turn on the waiting list."""
        sign_up.withdraw(self.access)
        return Response(status=204)

    @extend_schema("reveal", request=None)
    @action(detail=True, methods=["post"])
    def reveal(self, request: Request, event_id: str) -> Response:
        """For organisers. Opens all lists to all players and closes submissions, for good."""
        events.reveal(self.access)
        return Response(serializers.Event(self.access.event).data)


@extend_schema_view(
    list=extend_schema("formats", description="Each player hands in one list for each format."),
    retrieve=extend_schema(
        "format", description="A format's locked settings and its restrictions."
    ),
)
class FormatViewSet(ListModelMixin, RetrieveModelMixin, EventAccessViewSet):
    serializer_class = serializers.Format
    lookup_url_kwarg = "format_id"
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Format]:
        return self.access.event.formats.all()

    @extend_schema(
        "create_format", request=serializers.NewFormat, responses={201: serializers.Format}
    )
    def create(self, request: Request, event_id: str) -> Response:
        """For organisers. Locks `settings`, and at its default any other that sets the verdict."""
        return Response(serializers.Format(self.save(None)).data, 201)

    @extend_schema("replace_format", request=serializers.NewFormat)
    def update(self, request: Request, event_id: str, format_id: int) -> Response:
        """For organisers. If its terms change, accepted lists go back to `submitted`."""
        return Response(serializers.Format(self.save(self.get_object())).data)

    @extend_schema("build", request=None, responses={201: ListDetail})
    @action(detail=True, methods=["post"], url_path="lists")
    def build(self, request: Request, event_id: str, format_id: int) -> Response:
        """Start an empty list of your own whose verdict is the format's."""
        return list_response(evaluate_list(submissions.build(self.access, self.get_object())), 201)

    def save(self, existing: Format | None) -> Format:
        self.access.require_organiser()
        body = self.validated_body(serializers.NewFormat)
        values, extras = body["settings"], body.get("restrictions", {})
        return events.save_format(
            self.access, existing, name=body["name"], values=values, extras=extras
        )
