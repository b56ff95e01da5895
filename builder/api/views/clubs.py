from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.endpoint import Endpoint
from builder.api.serializers import clubs as shapes
from builder.api.serializers.lists import Export
from builder.api.views.exports import DOWNLOADS, download
from builder.clubs.models import Listing, Membership
from builder.clubs.services import library, members
from builder.lists import queries


class InClub(Endpoint):
    def member(self, club_id: str) -> Membership:
        return get_object_or_404(members.memberships(self.user), club=club_id)

    def listing(self, club_id: str, list_id: str) -> Listing:
        return get_object_or_404(library.listings(self.member(club_id)), fleet_list=list_id)


class Clubs(InClub):
    @extend_schema("clubs", responses=shapes.Club(many=True))
    def get(self, request: Request) -> Response:
        """Your clubs."""
        return self.paged(members.memberships(self.user), shapes.Club)

    @extend_schema("create_club", request=shapes.NewClub, responses={201: shapes.Club})
    def post(self, request: Request) -> Response:
        """Start a club, with you as its owner."""
        member = members.create(self.user, **self.body(shapes.NewClub))
        return Response(shapes.Club(member).data, 201)


class OneClub(InClub):
    @extend_schema("club", responses=shapes.Club)
    def get(self, request: Request, club_id: str) -> Response:
        """One of your clubs."""
        return Response(shapes.Club(self.member(club_id)).data)


class Library(InClub):
    @extend_schema(
        "library", parameters=[shapes.LibrarySearch], responses=shapes.Listing(many=True)
    )
    def get(self, request: Request, club_id: str) -> Response:
        """The lists shared with the club, the last shared first."""
        member, search = self.member(club_id), library.Search(**self.query(shapes.LibrarySearch))
        return self.paged(library.listings(member, search), shapes.Listing)


class OneListing(InClub):
    @extend_schema("listing", responses=shapes.ListingDetail)
    def get(self, request: Request, club_id: str, list_id: str) -> Response:
        """A shared list as it is now. It has notes only if its owner shares them."""
        listing = self.listing(club_id, list_id)
        found = {"listing": listing, "content": library.evaluate_listing(listing)}
        return Response(shapes.ListingDetail(found).data)

    @extend_schema("share", request=shapes.Sharing, responses=shapes.Listing)
    def put(self, request: Request, club_id: str, list_id: str) -> Response:
        """Share one of your lists with the club, or change whether its notes are shared."""
        member = self.member(club_id)
        fleet_list = get_object_or_404(queries.kept(self.viewer), pk=list_id)
        listing = library.share(member, fleet_list, **self.body(shapes.Sharing))
        return Response(shapes.Listing(listing).data)

    @extend_schema("withdraw", responses={204: None})
    def delete(self, request: Request, club_id: str, list_id: str) -> Response:
        """Take your list out of the library. An organiser can take out anyone's."""
        own = queries.owned(self.viewer).filter(pk=list_id).first()
        library.withdraw(self.member(club_id), own or self.listing(club_id, list_id).fleet_list)
        return Response(status=204)


class ListingExport(InClub):
    @extend_schema("export_listing", parameters=[Export], responses=DOWNLOADS)
    def get(self, request: Request, club_id: str, list_id: str) -> HttpResponse:
        """A shared list as a list file, a PDF or text."""
        return download(
            library.evaluate_listing(self.listing(club_id, list_id)), self.query(Export)
        )
