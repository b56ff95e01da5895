"""The user's clubs, and their libraries of shared lists."""

from functools import cached_property

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.downloads import DOWNLOADS, download
from builder.api.serializers import clubs as serializers
from builder.api.serializers.lists import Export
from builder.api.serializers.members import Acceptance
from builder.api.views.base import ApiViewSet
from builder.clubs.models import Listing, Membership
from builder.clubs.services import library, members
from builder.lists import queries


class MembershipViewSet(ApiViewSet):
    @cached_property
    def member(self) -> Membership:
        """The user's place in the club that the address names."""
        return get_object_or_404(members.memberships(self.user), club=self.kwargs["club_id"])


@extend_schema_view(
    list=extend_schema("clubs", description="Your clubs."),
    retrieve=extend_schema("club", description="One of your clubs."),
)
class ClubViewSet(ListModelMixin, RetrieveModelMixin, ApiViewSet):
    serializer_class = serializers.Club
    lookup_field = "club_id"

    def get_queryset(self) -> QuerySet[Membership]:
        return members.memberships(self.user)

    @extend_schema("create_club", request=serializers.NewClub, responses={201: serializers.Club})
    def create(self, request: Request) -> Response:
        """Start a club, with you as its owner."""
        member = members.create(self.user, **self.validated_body(serializers.NewClub))
        return Response(serializers.Club(member).data, 201)

    @extend_schema("rename_club", request=serializers.NewClub)
    def update(self, request: Request, club_id: str) -> Response:
        """For owners."""
        member = self.get_object()
        members.rename(member, **self.validated_body(serializers.NewClub))
        return Response(serializers.Club(member).data)

    @extend_schema("join_club", request=Acceptance)
    @action(detail=False, methods=["post"])
    def join(self, request: Request) -> Response:
        """Accept an invitation. A member stays as they are."""
        club = members.invited_to(self.validated_body(Acceptance)["token"])
        if club is None or (member := members.accept_invitation(self.user, club)) is None:
            raise Http404
        return Response(serializers.Club(member).data)


@extend_schema_view(
    list=extend_schema(
        "library",
        description="The lists shared with the club, the last shared first.",
        parameters=[serializers.LibrarySearch],
    )
)
class LibraryViewSet(ListModelMixin, MembershipViewSet):
    serializer_class = serializers.Listing
    lookup_field = "fleet_list"
    lookup_url_kwarg = "list_id"

    def get_queryset(self) -> QuerySet[Listing]:
        if self.detail:
            return library.listings(self.member)
        return library.listings(
            self.member, library.Search(**self.validated_query(serializers.LibrarySearch))
        )

    @extend_schema("listing", responses=serializers.ListingDetail)
    def retrieve(self, request: Request, club_id: str, list_id: str) -> Response:
        """A shared list as it is now. It has notes only if its owner shares them."""
        listing = self.get_object()
        found = {"listing": listing, "content": library.evaluate_listing(listing)}
        return Response(serializers.ListingDetail(found).data)

    @extend_schema("share", request=serializers.Sharing)
    def update(self, request: Request, club_id: str, list_id: str) -> Response:
        """Share one of your lists with the club, or change whether its notes are shared."""
        member = self.member
        fleet_list = get_object_or_404(queries.kept(self.viewer), pk=list_id)
        listing = library.share(member, fleet_list, **self.validated_body(serializers.Sharing))
        return Response(serializers.Listing(listing).data)

    @extend_schema("withdraw", responses={204: None})
    def destroy(self, request: Request, club_id: str, list_id: str) -> Response:
        """Take your list out of the library. An organiser can take out anyone's."""
        own = queries.owned(self.viewer).filter(pk=list_id).first()
        library.withdraw(self.member, own or self.get_object().fleet_list)
        return Response(status=204)

    @extend_schema("export_listing", parameters=[Export], responses=DOWNLOADS)
    @action(detail=True)
    def export(self, request: Request, club_id: str, list_id: str) -> HttpResponse:
        """A shared list as a list file, a PDF or text."""
        return download(library.evaluate_listing(self.get_object()), self.validated_query(Export))
