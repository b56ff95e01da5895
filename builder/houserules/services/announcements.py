"""Telling a club's members that it has published house rules."""

from django.db.models import QuerySet
from django.urls import reverse

from builder.accounts.models import User
from builder.clubs.models import Club, Membership
from builder.clubs.notices import in_my_clubs
from builder.houserules.models import Announcement
from builder.notices import services as notices
from builder.notices.kinds import Kind
from rules.models import RuleSet

HOUSE_RULES = Kind("house-rules", "note", in_my_clubs)


def announce(club: Club, ruleset: RuleSet, publisher: Membership | None = None) -> None:
    """It takes the place of any unread announcement of an earlier version."""
    Announcement.objects.filter(ruleset__key=ruleset.key).delete()
    others = [member for member in club.memberships.all() if member != publisher]
    Announcement.objects.bulk_create(Announcement(member=one, ruleset=ruleset) for one in others)
    versions = RuleSet.objects.filter(key=ruleset.key).values("pk")
    notices.withdraw(HOUSE_RULES, subject=club.pk, item__in=versions, unread=True)
    notices.send(
        HOUSE_RULES,
        (member.user_id for member in others),
        subject=club.pk,
        item=ruleset.pk,
        text=f"{club} has published {ruleset}",
        address=reverse("rule-changes", args=[ruleset.key, ruleset.version]),
    )


def unread(user: User) -> QuerySet[Announcement]:
    return Announcement.objects.filter(member__user=user).select_related("member__club", "ruleset")


def mark_read(user: User, ruleset: RuleSet) -> None:
    unread(user).filter(ruleset=ruleset).delete()
    notices.mark_read(user, kind=HOUSE_RULES.key, item=ruleset.pk)
