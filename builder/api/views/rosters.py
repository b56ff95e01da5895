"""A campaign's rosters, and orders to them."""

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.serializers import rosters as serializers
from builder.api.serializers.campaigns import LedgerEntry
from builder.api.views.campaigns import RETRY, CampaignAccessViewSet
from builder.campaigns import viewmodel
from builder.campaigns.services import orders, players


class RosterViewSet(CampaignAccessViewSet):
    serializer_class = serializers.CampaignRoster
    lookup_url_kwarg = "roster_id"
    lookup_value_converter = "int"

    def roster_reply(self, roster_id: int, status: int = 200) -> Response:
        data = serializers.roster_data(self.read_access(), roster_id)
        return Response(serializers.CampaignRoster(data).data, status)

    @extend_schema("campaign_standings", responses=serializers.CampaignStanding(many=True))
    def list(self, request: Request, campaign_id: str) -> Response:
        """In the order of the standings."""
        page = self.paginate_queryset(viewmodel.standings(self.access.book))
        return self.get_paginated_response(serializers.CampaignStanding(page, many=True).data)

    @extend_schema(
        "join_campaign",
        request=serializers.NewRoster,
        responses={201: serializers.CampaignRoster},
        parameters=[RETRY],
    )
    def create(self, request: Request, campaign_id: str) -> Response:
        """Join, with a list that is legal under the campaign's starting settings."""
        at, body = self.access, self.validated_body(serializers.NewRoster)
        return self.roster_reply(players.join(at, body["list"], body["inputs"], self.key).pk, 201)

    @extend_schema("roster")
    def retrieve(self, request: Request, campaign_id: str, roster_id: int) -> Response:
        return self.roster_reply(roster_id)

    @extend_schema("set_presence", request=serializers.RosterPresence)
    def update(self, request: Request, campaign_id: str, roster_id: int) -> Response:
        """Leave the campaign, or come back."""
        at, body = self.access, self.validated_body(serializers.RosterPresence)
        players.set_active(at, roster_id, body["active"])
        return self.roster_reply(roster_id)

    @extend_schema("quote_order", request=serializers.NewOrder, responses=serializers.OrderQuote)
    @action(detail=True, methods=["post"])
    def quote(self, request: Request, campaign_id: str, roster_id: int) -> Response:
        """What an order would cost. It stores nothing."""
        self.access.require_runs(self.access.book.player(roster_id))
        at, body = self.access, self.validated_body(serializers.NewOrder)
        order = orders.find(at, at.book.player(roster_id), body["order"], body["ship"])
        plan = order.plan(body["inputs"])
        return Response({"price": plan.price, "obstacle": orders.obstacle(at.book, order, plan)})

    @extend_schema(
        "give_order", request=serializers.NewOrder, responses={201: LedgerEntry}, parameters=[RETRY]
    )
    @action(detail=True, methods=["post"], url_path="orders", url_name="orders")
    def give(self, request: Request, campaign_id: str, roster_id: int) -> Response:
        """One of the orders that the roster, or one of its ships, has on offer."""
        self.access.require_runs(self.access.book.player(roster_id))
        at, body = self.access, self.validated_body(serializers.NewOrder)
        order, inputs = body.pop("order"), body.pop("inputs")
        return self.entry_reply(
            orders.give(at, roster_id, order, inputs, **body, key=self.key), 201
        )
