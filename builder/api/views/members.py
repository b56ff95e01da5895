"""A club's members, and its invitation link."""

from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.serializers import members as serializers
from builder.api.views.clubs import MembershipViewSet
from builder.clubs.models import Membership
from builder.clubs.services import members
from builder.core.addresses import public_url


@extend_schema_view(
    list=extend_schema("members", description="In the order in which they joined."),
    retrieve=extend_schema("member", description="One member."),
)
class MemberViewSet(ListModelMixin, RetrieveModelMixin, MembershipViewSet):
    serializer_class = serializers.Member
    lookup_url_kwarg = "member_id"
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Membership]:
        return self.member.club.memberships.select_related("user")

    @extend_schema("set_role", request=serializers.RoleChoice)
    def update(self, request: Request, club_id: str, member_id: int) -> Response:
        """For owners. A club always keeps one owner."""
        member = self.get_object()
        members.set_role(self.member, member, **self.validated_body(serializers.RoleChoice))
        return Response(serializers.Member(member).data)

    @extend_schema("remove_member", responses={204: None})
    def destroy(self, request: Request, club_id: str, member_id: int) -> Response:
        """Leave, or as an organiser remove a member. Only an owner removes an organiser."""
        members.remove_or_close(self.member, self.get_object())
        return Response(status=204)


class InvitationViewSet(MembershipViewSet):
    serializer_class = serializers.Invitation

    @extend_schema("invitation")
    def retrieve(self, request: Request, club_id: str) -> Response:
        """For organisers. Anyone who has the link can join."""
        members.require_organiser(self.member)
        token = self.member.club.invitation or None
        url = token and public_url(request, reverse("join", args=[token]))
        return Response(serializers.Invitation({"token": token, "url": url}).data)

    @extend_schema("renew_invitation", request=None)
    def renew(self, request: Request, club_id: str) -> Response:
        """For organisers. Makes a new link, and revokes the old one."""
        members.set_invitation(self.member, active=True)
        return self.retrieve(request, club_id)

    @extend_schema("revoke_invitation", responses={204: None})
    def destroy(self, request: Request, club_id: str) -> Response:
        """For organisers. Nobody can join until there is a new link."""
        members.set_invitation(self.member, active=False)
        return Response(status=204)
