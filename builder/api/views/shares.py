"""The share links of one of the user's lists."""

from functools import cached_property

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.serializers import shares as serializers
from builder.api.views.base import ApiViewSet
from builder.lists import queries, shares
from builder.lists.models import FleetList, Share


@extend_schema_view(
    list=extend_schema("share_links", description="Oldest first, without printed QR codes."),
    retrieve=extend_schema("share_link", description="One link."),
)
class ShareViewSet(ListModelMixin, RetrieveModelMixin, ApiViewSet):
    serializer_class = serializers.ShareLink
    lookup_url_kwarg = "share_id"
    lookup_value_converter = "int"

    @cached_property
    def fleet_list(self) -> FleetList:
        return get_object_or_404(queries.owned(self.viewer), pk=self.kwargs["list_id"])

    def get_queryset(self) -> QuerySet[Share]:
        return shares.links(self.fleet_list)

    @extend_schema(
        "create_share_link",
        request=serializers.NewShareLink,
        responses={201: serializers.ShareLink},
    )
    def create(self, request: Request, list_id: str) -> Response:
        """A read-only link. It never shows the list's history."""
        share = shares.create(self.fleet_list, **self.validated_body(serializers.NewShareLink))
        return Response(self.get_serializer(share).data, 201)

    @extend_schema("revoke_share_link", responses={204: None})
    def destroy(self, request: Request, list_id: str, share_id: int) -> Response:
        """Along with the QR codes that were printed from it."""
        shares.revoke(self.get_object())
        return Response(status=204)
