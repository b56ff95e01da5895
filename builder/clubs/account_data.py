"""An account's memberships and comments: exported and deleted."""

from django.db.models import F

from builder.accounts.models import User
from builder.accounts.registry import AccountData, Files
from builder.clubs import notices
from builder.clubs.services import members


def export(user: User) -> Files:
    yield from _comments(user)
    yield from _memberships(user)


def delete(user: User) -> None:
    """Raises Refused for the last owner of a club that has other members."""
    for member in members.memberships(user):
        if member.club.memberships.exclude(pk=member.pk).exists():
            members.remove(member, member)
        else:
            members.close(member)
    notices.forget(user.comments.all())
    user.comments.all().delete()


ACCOUNT_DATA = AccountData(export, delete, close=delete)


def _comments(user: User) -> Files:
    rows = user.comments.values(
        "text", "created_at", club_name=F("club__name"), list=F("fleet_list")
    )
    yield "comments.json", list(rows)


def _memberships(user: User) -> Files:
    rows = [
        {
            "club": member.club.name,
            "role": member.role,
            "joined": member.joined_at,
            "shared_lists": list(
                member.club.listings.filter(fleet_list__owner=user).values_list(
                    "fleet_list", flat=True
                )
            ),
        }
        for member in user.memberships.select_related("club")
    ]
    yield "memberships.json", rows
