"""What a campaign tells its players. No notice names a user, whose account may not last."""

from collections.abc import Iterable

from django.db.models import Q

from builder.accounts.models import User
from builder.campaigns.models import Campaign, Engagement
from builder.notices import services
from builder.notices.kinds import Kind


def _in_its_club(user: User) -> Q:
    return Q(subject__in=Campaign.objects.filter(club__memberships__user=user).values("pk"))


STEP = Kind("campaign-step", "clock", _in_its_club)
BATTLE = Kind("campaign-battle", "note", _in_its_club)


def step_taken(campaign: Campaign, author: User | None) -> None:
    """It replaces the last, which is no longer news."""
    services.withdraw(STEP, subject=campaign.pk)
    users = campaign.players.filter(active=True).exclude(user=author).values_list("user", flat=True)
    text, address = f"{campaign} · {campaign.stage}", campaign.get_absolute_url()
    services.send(STEP, users, subject=campaign.pk, text=text, address=address)


def battle_news(engagement: Engagement, users: Iterable[int | None], news: str) -> None:
    """It replaces the battle's earlier news."""
    campaign = engagement.campaign
    services.withdraw(BATTLE, subject=campaign.pk, item=engagement.pk)
    text, address = f"{campaign} · {news}", engagement.get_absolute_url()
    services.send(
        BATTLE, users, subject=campaign.pk, item=engagement.pk, text=text, address=address
    )
