"""An event's players."""

from django.db import transaction
from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.serializers import players as serializers
from builder.api.views.events import EventAccessViewSet
from builder.events.models import Player, PlayerState
from builder.events.services import players


@extend_schema_view(
    list=extend_schema(
        "event_players", description="Those who take part, and you. For organisers, everyone."
    ),
    retrieve=extend_schema("event_player", description="One player."),
)
class PlayerViewSet(ListModelMixin, RetrieveModelMixin, EventAccessViewSet):
    serializer_class = serializers.EventPlayer
    lookup_url_kwarg = "player_id"
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Player]:
        found = self.access.event.players.exclude(state=PlayerState.ORGANISING)
        if not self.access.organises:
            others = Q(state=PlayerState.ENTERED) if self.access.sees_players else Q()
            found = found.filter(Q(user=self.user) | others)
        return found.select_related("user")

    @extend_schema(
        "add_event_player",
        request=serializers.NewEventPlayer,
        responses={201: serializers.EventPlayer},
    )
    def create(self, request: Request, event_id: str) -> Response:
        """For organisers. Past the cap, the player waits."""
        self.access.require_organiser()
        body = self.validated_body(serializers.NewEventPlayer)
        add = players.admit if body["account"] else players.add_named
        player = add(self.access, body["name"], body.get("team", ""))
        return Response(serializers.EventPlayer(player).data, 201)

    @extend_schema("change_event_player", request=serializers.EventPlayerChange)
    def partial_update(self, request: Request, event_id: str, player_id: int) -> Response:
        """For organisers. Changes what is sent: all of it, or nothing."""
        access, player = self.access, self.get_object()
        access.require_organiser()
        body = self.validated_body(serializers.EventPlayerChange)
        with transaction.atomic():
            access.confirm_organiser(player)
            players.describe(
                access, player, team=body.get("team", player.team), name=body.get("name")
            )
            if body.get("give_place"):
                players.give_place(access, player)
            if "checked_in" in body:
                players.check_in(access, player, present=body["checked_in"])
            if "may_be_late" in body:
                players.allow_late(access, player, allowed=body["may_be_late"])
        return Response(serializers.EventPlayer(player).data)

    @extend_schema("remove_event_player")
    def destroy(self, request: Request, event_id: str, player_id: int) -> Response:
        """For organisers. Takes the player and their lists off the event."""
        players.dismiss(self.access, self.get_object())
        return Response(status=204)
