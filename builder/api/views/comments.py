"""The comments on a list in a club's library."""

from functools import cached_property

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.serializers import comments as serializers
from builder.api.views.clubs import MembershipViewSet
from builder.clubs.models import Comment, Listing
from builder.clubs.services import library


@extend_schema_view(
    list=extend_schema("comments", description="Oldest first."),
    retrieve=extend_schema("comment", description="One comment."),
)
class CommentViewSet(ListModelMixin, RetrieveModelMixin, MembershipViewSet):
    serializer_class = serializers.Comment
    lookup_url_kwarg = "comment_id"
    lookup_value_converter = "int"

    @cached_property
    def listing(self) -> Listing:
        return get_object_or_404(library.listings(self.member), fleet_list=self.kwargs["list_id"])

    def get_queryset(self) -> QuerySet[Comment]:
        return library.comments(self.listing)

    @extend_schema(
        "add_comment", request=serializers.NewComment, responses={201: serializers.Comment}
    )
    def create(self, request: Request, club_id: str, list_id: str) -> Response:
        """Your last comment, sent again within a minute, gives that comment and no new one."""
        listing = self.listing
        made = library.comment(self.member, listing, **self.validated_body(serializers.NewComment))
        return Response(serializers.Comment(made).data, 201)

    @extend_schema("delete_comment", responses={204: None})
    def destroy(self, request: Request, club_id: str, list_id: str, comment_id: int) -> Response:
        """Your own. An organiser can delete anyone's."""
        library.delete_comment(self.member, self.get_object())
        return Response(status=204)
