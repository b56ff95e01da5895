"""Who is asking about a campaign. Its club's members may follow it, and anyone else gets a 404."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from builder.accounts.models import User
from builder.campaigns.models import Campaign, Player
from builder.campaigns.services.book import Book
from builder.clubs.models import Membership
from builder.clubs.services import members


@dataclass(frozen=True)
class CampaignAccess:
    member: Membership
    book: Book

    @property
    def user(self) -> User:
        return self.member.user

    @property
    def campaign(self) -> Campaign:
        return self.book.campaign

    @property
    def organises(self) -> bool:
        return self.member.organises

    @property
    def player(self) -> Player | None:
        """The user's own, if they have a roster."""
        return next((one for one in self.book.enrolled if one.user_id == self.user.pk), None)

    @property
    def reader(self) -> int:
        return self.player.pk if self.player else 0

    def runs(self, player: Player) -> bool:
        return self.organises or player.user_id == self.user.pk

    def require_runs(self, player: Player) -> None:
        if not self.runs(player):
            raise PermissionDenied(f"Only {player} and the organisers may do that.")

    def require_organiser(self) -> None:
        members.require_organiser(self.member)

    def confirm(self) -> "CampaignAccess":
        """Locks the campaign, through its club, until this transaction ends. Reads all afresh."""
        members.confirm(self.member)
        return CampaignAccess(self.member, Book(get_object_or_404(_found(), pk=self.campaign.pk)))


def _found() -> QuerySet[Campaign]:
    return Campaign.objects.select_related("club", "ruleset__game")


def followed_by(user: User) -> QuerySet[Campaign]:
    return _found().filter(club__memberships__user=user)


def campaign_access(user: User | None, campaign_id: str) -> CampaignAccess:
    if user is None:
        raise Http404
    campaign = get_object_or_404(_found(), pk=campaign_id)
    member = get_object_or_404(members.memberships(user), club=campaign.club_id)
    return CampaignAccess(member, Book(campaign))
