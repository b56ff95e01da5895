"""An event's rounds. Only organisers see a draft, or change anything."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.serializers import tournaments as serializers
from builder.api.views.tournaments import FollowerViewSet
from builder.core import jobs
from builder.tournaments.models import Round
from builder.tournaments.services import pairing, rounds, seating
from builder.tournaments.services.warnings import warnings
from builder.tournaments.views.access import Reader

DETAIL = serializers.RoundDetail


@extend_schema_view(list=extend_schema("rounds", description="The event's rounds, in order."))
class RoundViewSet(ListModelMixin, FollowerViewSet):
    serializer_class = serializers.Round
    lookup_url_kwarg = "number"
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Round]:
        found = self.access.event.rounds.all()
        return found if self.access.organises else found.exclude(published_at=None)

    @extend_schema("pair_round", request=serializers.NewRound, responses={201: DETAIL})
    def create(self, request: Request, event_id: str) -> Response:
        """Pair the next round, as a draft. A 409 names the results that are still open."""
        self.access.require_organiser()
        body = self.validated_body(serializers.NewRound)
        with jobs.turn():
            made = pairing.pair(self.access, **body)
        return self._detail(made.number, 201)

    @extend_schema("round", responses=DETAIL)
    def retrieve(self, request: Request, event_id: str, number: int) -> Response:
        """One round, with its games."""
        return self._detail(number)

    @extend_schema("change_round", request=serializers.RoundChange, responses=DETAIL)
    @action(detail=True, methods=["post"])
    def change(self, request: Request, event_id: str, number: int) -> Response:
        """Set its scenario, its length, or the list that everyone plays."""
        found, body = self._to_change(number), self.validated_body(serializers.RoundChange)
        if body.get("format"):
            body["format"] = get_object_or_404(self.access.event.formats, pk=body["format"])
        for name in ("scenario", "minutes", "format"):
            body.setdefault(name, getattr(found, name))
        rounds.describe(self.access, number, **body)
        return self._detail(number)

    @extend_schema("change_pairing", request=serializers.SeatChange, responses=DETAIL)
    @action(detail=True, methods=["post"])
    def seat(self, request: Request, event_id: str, number: int) -> Response:
        """Give a player another opponent or table. Those who are left over meet each other."""
        self._to_change(number)
        body, players = self.validated_body(serializers.SeatChange), self.access.event.players
        player = get_object_or_404(players, pk=body["player"])
        if body["sits_out"]:
            seating.unseat(self.access, number, body["seen"], player)
        else:
            opponent = body["opponent"] and get_object_or_404(players, pk=body["opponent"])
            seating.seat(self.access, number, body["seen"], player, opponent, body["table"])
        return self._detail(number)

    @extend_schema("publish_round", request=serializers.SeenRound, responses=DETAIL)
    @action(detail=True, methods=["post"])
    def publish(self, request: Request, event_id: str, number: int) -> Response:
        """Show the draft to the players."""
        self._to_change(number)
        rounds.publish(self.access, number, **self.validated_body(serializers.SeenRound))
        return self._detail(number)

    @extend_schema("set_clock", request=serializers.ClockChange, responses=DETAIL)
    @action(detail=True, methods=["post"])
    def clock(self, request: Request, event_id: str, number: int) -> Response:
        """Start, pause or reset the round's clock."""
        self._to_change(number)
        body = self.validated_body(serializers.ClockChange)
        rounds.set_clock(self.access, number, body["clock"], body["seen"])
        return self._detail(number)

    @extend_schema("show_choices", request=None, responses=DETAIL)
    @action(detail=True, methods=["post"], url_path="show-lists")
    def show_lists(self, request: Request, event_id: str, number: int) -> Response:
        """Show each choice of list to the opponent, who may not have chosen yet."""
        self._to_change(number)
        rounds.show_lists(self.access, number)
        return self._detail(number)

    @extend_schema("discard_round", request=serializers.SeenRound, responses={204: None})
    @action(detail=True, methods=["post"])
    def discard(self, request: Request, event_id: str, number: int) -> Response:
        """Delete the last round, if nothing has been reported in it."""
        self._to_change(number)
        rounds.discard(self.access, number, **self.validated_body(serializers.SeenRound))
        return Response(status=204)

    def _to_change(self, number: int) -> Round:
        self.access.require_organiser()
        return Reader(self.access.event, self.access).round(number)

    def _detail(self, number: int, status: int = 200) -> Response:
        reader = Reader(self.access.event, self.access)
        shown = reader.round(number)
        detail = {
            "round": shown,
            "games": reader.progress.games_in(shown),
            "warnings": warnings(reader.progress, shown) if reader.organises else [],
        }
        return Response(DETAIL(detail).data, status)
