"""Campaigns, their setups and their ledgers."""

from dataclasses import asdict
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from builder.accounts.viewer import digest
from builder.api.serializers import campaigns as serializers
from builder.api.views.base import ApiViewSet
from builder.campaigns import viewmodel
from builder.campaigns.models import Campaign, Entry
from builder.campaigns.services import campaigns, reversals, turns
from builder.campaigns.services.access import CampaignAccess, campaign_access, followed_by
from builder.clubs.services.members import memberships
from builder.games.services import named
from rules.engine.campaign import reversal
from rules.engine.campaign.setup import Setup
from rules.engine.limits import Refused

RETRY = OpenApiParameter(
    "Idempotency-Key", str, "header", description="A retry with the same key does nothing more."
)


class CampaignAccessViewSet(ApiViewSet):
    def read_access(self) -> CampaignAccess:
        return campaign_access(self.user, self.kwargs["campaign_id"])

    @cached_property
    def access(self) -> CampaignAccess:
        """As it was when the request began."""
        return self.read_access()

    @property
    def key(self) -> str:
        given = self.request.headers.get("Idempotency-Key", "")
        return given and digest(repr((self.user.pk, self.request.path, given)))

    def entry_data(self, at: CampaignAccess, entry: Entry) -> dict[str, Any]:
        row = viewmodel.ledger_row(at.book, entry, at.reader)
        return {
            **vars(entry),
            "author": entry.author_name,
            "reversed_by": row.reversal and row.reversal.number,
            "amounts": [one for one in entry.line.changes if one.kind == "balance"],
            "effects": serializers.effects(row.told),
        }

    def entry_reply(self, entry: Entry, status: int = 200) -> Response:
        data = self.entry_data(self.read_access(), entry)
        return Response(serializers.LedgerEntry(data).data, status)


@extend_schema_view(list=extend_schema("campaigns", description="Those of your clubs."))
class CampaignViewSet(ListModelMixin, CampaignAccessViewSet):
    serializer_class = serializers.Campaign
    lookup_url_kwarg = "campaign_id"

    def get_queryset(self) -> QuerySet[Campaign]:
        return followed_by(self.user)

    @extend_schema(
        "create_campaign",
        request=serializers.NewCampaign,
        responses={201: serializers.Campaign},
        parameters=[RETRY],
    )
    def create(self, request: Request) -> Response:
        """For a club's organisers."""
        body = self.validated_body(serializers.NewCampaign)
        member = get_object_or_404(memberships(self.user), club=body.pop("club"))
        ruleset = named(self.viewer, body.pop("ruleset"), body.pop("ruleset_version", None))
        if ruleset is None:
            raise Refused("That rule set is not available.")
        made = campaigns.create(member, ruleset, **body, key=self.key)
        return Response(serializers.Campaign(made).data, 201)

    @extend_schema("campaign")
    def retrieve(self, request: Request, campaign_id: str) -> Response:
        return Response(serializers.Campaign(self.access.campaign).data)

    @extend_schema("delete_campaign")
    def destroy(self, request: Request, campaign_id: str) -> Response:
        """Only until someone has joined."""
        campaigns.delete(self.access)
        return Response(status=204)

    @extend_schema("advance_campaign", request=serializers.CampaignStep)
    @action(detail=True, methods=["put"])
    def step(self, request: Request, campaign_id: str) -> Response:
        """An organiser names the next step. Reaching `repairs` pays the income."""
        self.access.require_organiser()
        turns.advance(self.access, **self.validated_body(serializers.CampaignStep))
        return Response(serializers.Campaign(self.read_access().campaign).data)

    @extend_schema("campaign_setup", responses=serializers.CampaignSetup)
    @action(detail=True, url_path="setup", url_name="setup")
    def read_setup(self, request: Request, campaign_id: str) -> Response:
        """Its resources, places and figures."""
        return Response(serializers.CampaignSetup(self.access.book).data)

    @extend_schema(
        "change_campaign", request=serializers.CampaignChanges, responses=serializers.CampaignSetup
    )
    @read_setup.mapping.patch
    def amend(self, request: Request, campaign_id: str) -> Response:
        """For organisers. The ledger records what changed."""
        at, body = self.access, self.validated_body(serializers.CampaignChanges)
        now = at.book.rules.setup
        figures = {**now.figures, **body.get("figures", {})}
        setup = Setup.from_data({**asdict(now), **body, "figures": figures})
        campaigns.amend(at, body["seen"], body.get("name", at.campaign.name), setup)
        return Response(serializers.CampaignSetup(self.read_access().book).data)


class LedgerViewSet(CampaignAccessViewSet):
    serializer_class = serializers.LedgerEntry
    lookup_url_kwarg = "entry_number"
    lookup_value_converter = "int"

    @extend_schema("ledger", responses=serializers.LedgerEntry(many=True))
    def list(self, request: Request, campaign_id: str) -> Response:
        """The oldest first."""
        page = self.paginate_queryset(self.access.book.entries) or ()
        rows = [self.entry_data(self.access, one) for one in page]
        return self.get_paginated_response(serializers.LedgerEntry(rows, many=True).data)

    @extend_schema("preview_reversal", responses=serializers.ReversalPreview)
    @action(detail=True)
    def reversal(self, request: Request, campaign_id: str, entry_number: int) -> Response:
        """What reversing this entry alone would touch."""
        book, entry = self.access.book, self.access.book.entry(entry_number)
        rows, debts = reversal.outcome(book.rules, book.lines, {entry_number})
        preview = {
            "obstacle": reversals.obstacle(self.access, entry),
            "dependents": [one.number for one in reversals.dependents(book, entry)],
            "outcome": serializers.effects(viewmodel.by_fleet(book, rows)),
            "below_zero": serializers.effects(viewmodel.by_fleet(book, debts)),
            "seen": len(book.entries),
        }
        return Response(serializers.ReversalPreview(preview).data)

    @extend_schema(
        "reverse_entry", request=serializers.NewReversal, responses={201: serializers.LedgerEntry}
    )
    @reversal.mapping.post
    def reverse(self, request: Request, campaign_id: str, entry_number: int) -> Response:
        """Gives the new entry. Sent again, it gives the same one."""
        at, body = self.access, self.validated_body(serializers.NewReversal)
        reversals.reverse(at, entry_number, **body)
        return self.entry_reply(self.read_access().book.reversals[entry_number], 201)
