"""The games of an event's published rounds, and their results."""

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.serializers import tournaments as serializers
from builder.api.views.tournaments import FollowerViewSet
from builder.tournaments.models import Pairing
from builder.tournaments.services import choices, results
from builder.tournaments.services.games import game_of
from builder.tournaments.services.progress import Progress

DETAIL = serializers.PairedGameDetail


class ResultViewSet(FollowerViewSet):
    serializer_class = serializers.PairedGame
    lookup_url_kwarg = "pairing_id"
    lookup_value_converter = "int"

    @extend_schema("results", parameters=[serializers.RoundFilter])
    def list(self, request: Request, event_id: str) -> Response:
        """Every game, by round and table."""
        progress = Progress(self.access.event)
        wanted = self.validated_query(serializers.RoundFilter).get("round")
        games = progress.games_in(*(r for r in progress.published if wanted in (None, r.number)))
        page = self.paginate_queryset(games)
        return self.get_paginated_response(serializers.PairedGame(page, many=True).data)

    @extend_schema("result", responses=DETAIL)
    def retrieve(self, request: Request, event_id: str, pairing_id: int) -> Response:
        """For its players and the organisers: a game with every report, and the lists chosen."""
        return self._detail(pairing_id)

    @extend_schema("report_result", request=serializers.NewGameReport, responses=DETAIL)
    @action(detail=True, methods=["post"])
    def report(self, request: Request, event_id: str, pairing_id: int) -> Response:
        """A player reports their game. An organiser enters or corrects any."""
        plays = self._own(pairing_id).side_of(self.access.player) is not None
        body = self.validated_body(serializers.NewGameReport)
        if body["clear"]:
            results.enter(self.access, pairing_id, None, body["seen"])
        else:
            result = results.result_from(body.get("outcome", ""), body["first"], body["second"])
            send = results.report if plays and not body["as_organiser"] else results.enter
            send(self.access, pairing_id, result, body["seen"])
        return self._detail(pairing_id)

    @extend_schema("choose_list", request=serializers.NewListChoice, responses=DETAIL)
    @action(detail=True, methods=["post"])
    def choose(self, request: Request, event_id: str, pairing_id: int) -> Response:
        """Choose which of your submissions you play in this game."""
        self._own(pairing_id)
        chosen = self.validated_body(serializers.NewListChoice)["submission"]
        choices.choose(self.access, pairing_id, chosen)
        return self._detail(pairing_id)

    def _own(self, pairing_id: int) -> Pairing:
        pairing = get_object_or_404(results.published_pairings(self.access.event), pk=pairing_id)
        if pairing.side_of(self.access.player) is None and not self.access.organises:
            raise Http404
        return pairing

    def _detail(self, pairing_id: int) -> Response:
        game = game_of(self._own(pairing_id))
        detail = {
            **serializers.PairedGame(game).data,
            "reports": serializers.GameReport(game.reports, many=True).data,
            "lists": serializers.ListChoice(
                choices.known(self.access, game.pairing), many=True
            ).data,
        }
        return Response(detail)
