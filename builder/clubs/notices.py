"""Telling a list's owner, and those who have commented on it, of a new comment."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from builder.accounts.models import User
from builder.clubs.models import Comment, Listing, Membership
from builder.notices import services as notices
from builder.notices.kinds import Kind


def in_my_clubs(user: User) -> Q:
    """For a notice whose subject is a club."""
    return Q(subject__in=Membership.objects.filter(user=user).values("club"))


def _still_shared(user: User) -> Q:
    listings = Listing.objects.filter(
        club=OuterRef("subject"), fleet_list__comments=OuterRef("item"), fleet_list__binned_at=None
    )
    return in_my_clubs(user) & Q(Exists(listings))


COMMENT = Kind("comment", "comment", _still_shared)


def commented(listing: Listing, comment: Comment, thread: QuerySet[Comment]) -> None:
    concerned = Q(user=listing.fleet_list.owner_id) | Q(user__in=thread.values("author"))
    members = Membership.objects.filter(concerned, club=listing.club_id)
    notices.send(
        COMMENT,
        members.exclude(user=comment.author_id).values_list("user", flat=True),
        subject=listing.club_id,
        item=comment.pk,
        text=f"{comment.author} commented on {listing.fleet_list.name or 'a list'}",
        detail=comment.text,
        address=_address(listing),
    )


def mark_read(member: Membership, listing: Listing) -> None:
    notices.mark_read(member.user, kind=COMMENT.key, address=_address(listing))


def forget(comments: QuerySet[Comment]) -> None:
    """Before comments are deleted, since their notices quote them."""
    notices.withdraw(COMMENT, subject__in=comments.values("club"), item__in=comments.values("pk"))


def _address(listing: Listing) -> str:
    return listing.get_absolute_url() + "#comments"
