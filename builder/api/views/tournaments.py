"""An event's standings, and the rules that they follow."""

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.serializers import tournaments as serializers
from builder.api.views.events import EventAccessViewSet
from builder.tournaments import sheets
from builder.tournaments.engine.scoring import Band
from builder.tournaments.services import entrants, placings, rules
from builder.tournaments.services.progress import Progress, tournament_of
from builder.tournaments.services.queries import may_follow


class FollowerViewSet(EventAccessViewSet):
    """For those who may read the event's pairings."""

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if not may_follow(self.access):
            raise Http404


class StandingViewSet(FollowerViewSet):
    serializer_class = serializers.Standing

    @extend_schema("standings")
    def list(self, request: Request, event_id: str) -> Response:
        """Best first, from the results of the published rounds."""
        page = self.paginate_queryset(sheets.rows(Progress(self.access.event)))
        return self.get_paginated_response(serializers.Standing(page, many=True).data)


class TournamentViewSet(EventAccessViewSet):
    serializer_class = serializers.Tournament

    @extend_schema("tournament")
    def retrieve(self, request: Request, event_id: str) -> Response:
        """How the event is paired and scored."""
        return Response(serializers.Tournament(tournament_of(self.access.event)).data)

    @extend_schema("change_tournament", request=serializers.TournamentChange)
    def change(self, request: Request, event_id: str) -> Response:
        """For organisers. What is left out stays. Past games are scored anew."""
        self.access.require_organiser()
        body = self.validated_body(serializers.TournamentChange)
        if "bands" in body:
            body["bands"] = [Band(**band) for band in body["bands"]]
        return Response(serializers.Tournament(rules.change(self.access, **body)).data)

    @extend_schema("finish_tournament", request=serializers.Finishing)
    def finish(self, request: Request, event_id: str) -> Response:
        """For organisers. Finish the tournament, or reopen it."""
        self.access.require_organiser()
        finished = self.validated_body(serializers.Finishing)["finished"]
        (placings.finish if finished else placings.reopen)(self.access)
        return self.retrieve(request, event_id)

    @extend_schema("change_entrant", request=serializers.EntrantChange, responses={204: None})
    def entrant(self, request: Request, event_id: str) -> Response:
        """Drop out or come back. An organiser does so for anyone, and can fix their table."""
        access, body = self.access, self.validated_body(serializers.EntrantChange)
        player = get_object_or_404(access.event.players, pk=body["player"])
        with transaction.atomic():
            if "dropped" in body:
                entrants.set_dropped(access, player, body["dropped"])
            if "fixed_table" in body:
                entrants.fix_table(access, player, body["fixed_table"])
        return Response(status=204)
