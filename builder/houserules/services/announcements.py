"""Telling a club's members that it has published house rules."""

from django.db.models import QuerySet

from builder.accounts.models import User
from builder.clubs.models import Club, Membership
from builder.houserules.models import Announcement
from rules.models import RuleSet


def announce(club: Club, ruleset: RuleSet, publisher: Membership | None = None) -> None:
    """It takes the place of any unread announcement of an earlier version."""
    Announcement.objects.filter(ruleset__key=ruleset.key).delete()
    others = (member for member in club.memberships.all() if member != publisher)
    Announcement.objects.bulk_create(Announcement(member=one, ruleset=ruleset) for one in others)


def unread(user: User) -> QuerySet[Announcement]:
    return Announcement.objects.filter(member__user=user).select_related("member__club", "ruleset")


def mark_read(user: User, ruleset: RuleSet) -> None:
    unread(user).filter(ruleset=ruleset).delete()
