from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from builder.accounts.visitors import viewer_of
from builder.clubs.models import Membership
from builder.clubs.services.members import memberships, require_organiser
from builder.core.sign_in import SignInNeeded


def member_of(request: HttpRequest, club_id: str) -> Membership:
    """The user's membership. Non-members get a 404, which hides that the club exists."""
    if (user := viewer_of(request).user) is None:
        raise SignInNeeded(reverse("club", args=[club_id]))
    return get_object_or_404(memberships(user), club=club_id)


def organiser_of(request: HttpRequest, club_id: str) -> Membership:
    member = member_of(request, club_id)
    require_organiser(member)
    return member
