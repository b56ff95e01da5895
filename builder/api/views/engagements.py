"""A campaign's battles: arranged, given their forces, and reported."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.serializers import engagements as serializers
from builder.api.serializers.campaigns import effects
from builder.api.views.campaigns import RETRY, CampaignAccessViewSet
from builder.campaigns import viewmodel
from builder.campaigns.services import engagements, forces, reports
from builder.campaigns.services.access import CampaignAccess
from rules.engine.campaign import aftermath
from rules.engine.campaign.reports import Report


class EngagementViewSet(CampaignAccessViewSet):
    serializer_class = serializers.CampaignBattle
    lookup_url_kwarg = "engagement_id"
    lookup_value_converter = "int"

    def taking_part(self) -> CampaignAccess:
        at = self.access
        engagements.require_part_in(at, at.book.engagement(self.kwargs["engagement_id"]))
        return at

    def battle_reply(self, engagement_id: int, status: int = 200) -> Response:
        at = self.read_access()
        data = serializers.battle_data(at, engagement := at.book.engagement(engagement_id))
        if engagement.is_open and engagement.report:
            changes = reports.plan_of(at.book, engagement).changes
            data["effects"] = effects(viewmodel.told(at.book, changes))
        return Response(serializers.CampaignBattle(data).data, status)

    @extend_schema("campaign_battles", responses=serializers.CampaignBattle(many=True))
    def list(self, request: Request, campaign_id: str) -> Response:
        """The newest first."""
        page = self.paginate_queryset(self.access.book.engagements) or ()
        rows = [serializers.battle_data(self.access, one) for one in page]
        return self.get_paginated_response(serializers.CampaignBattle(rows, many=True).data)

    @extend_schema(
        "arrange_battle",
        request=serializers.NewCampaignBattle,
        responses={201: serializers.CampaignBattle},
        parameters=[RETRY],
    )
    def create(self, request: Request, campaign_id: str) -> Response:
        """For either player, or an organiser."""
        at, body = self.access, self.validated_body(serializers.NewCampaignBattle)
        return self.battle_reply(engagements.arrange(at, **body, key=self.key).pk, 201)

    @extend_schema("campaign_battle")
    def retrieve(self, request: Request, campaign_id: str, engagement_id: int) -> Response:
        return self.battle_reply(engagement_id)

    @extend_schema("call_off_battle")
    def destroy(self, request: Request, campaign_id: str, engagement_id: int) -> Response:
        engagements.call_off(self.access, engagement_id)
        return Response(status=204)

    @extend_schema("send_force", request=serializers.ForceChoice)
    @action(detail=True, methods=["put"])
    def force(self, request: Request, campaign_id: str, engagement_id: int) -> Response:
        """Your own. It must be legal for the battle, and available."""
        at, body = self.taking_part(), self.validated_body(serializers.ForceChoice)
        forces.send(at, engagement_id, body["purchases"])
        return self.battle_reply(engagement_id)

    @extend_schema("take_to_table", request=None)
    @action(detail=True, methods=["put"])
    def table(self, request: Request, campaign_id: str, engagement_id: int) -> Response:
        """Starts table mode, with the damage that the ships carry."""
        engagements.take_to_table(self.access, engagement_id)
        return self.battle_reply(engagement_id)

    @extend_schema("draft_report", responses=serializers.AfterBattle)
    @action(detail=True)
    def report(self, request: Request, campaign_id: str, engagement_id: int) -> Response:
        """A report to start from, filled in from table mode where it was used."""
        book, engagement = self.taking_part().book, self.access.book.engagement(engagement_id)
        forces.require_both(book, engagement)
        fight, told = reports.fight_of(book, engagement), reports.from_table(book, engagement)
        draft = asdict(aftermath.checked(book.rules, fight, told)) | {"seen": engagement.version}
        return Response(serializers.AfterBattle(draft).data)

    @extend_schema("propose_report", request=serializers.AfterBattle)
    @report.mapping.put
    def propose(self, request: Request, campaign_id: str, engagement_id: int) -> Response:
        """It has your confirmation, and waits for your opponent's or an organiser's."""
        at, body = self.taking_part(), self.validated_body(serializers.AfterBattle)
        seen = body.pop("seen")
        reports.propose(at, engagement_id, Report.from_data(body), seen)
        return self.battle_reply(engagement_id)

    @extend_schema("confirm_report", request=serializers.ReportVersion)
    @action(detail=True, methods=["put"])
    def confirmation(self, request: Request, campaign_id: str, engagement_id: int) -> Response:
        """The report is applied once, whatever is sent again."""
        at, body = self.taking_part(), self.validated_body(serializers.ReportVersion)
        reports.confirm(at, engagement_id, body["seen"])
        return self.battle_reply(engagement_id)
