from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from builder.accounts.visitors import viewer_of
from builder.clubs.models import Membership
from builder.clubs.services.members import memberships, require_organiser


def member_of(request: HttpRequest, club_id: str) -> Membership:
    """The user's membership. Non-members get a 404, which hides that the club exists."""
    return get_object_or_404(memberships(viewer_of(request).user), club=club_id)


def organiser_of(request: HttpRequest, club_id: str) -> Membership:
    member = member_of(request, club_id)
    require_organiser(member)
    return member
