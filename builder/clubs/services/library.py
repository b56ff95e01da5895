"""The lists that members share with a club, and the comments on them."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from builder.accounts.models import User
from builder.accounts.usernames import username_key
from builder.clubs import notices, search_index
from builder.clubs.models import Club, Comment, Listing, Membership
from builder.clubs.services.members import confirm, memberships, require_organiser
from builder.core.counts import require_room
from builder.lists.evaluation import EvaluatedList, evaluate_list
from builder.lists.models import UNCHECKED, FleetList
from builder.lists.queries import has_words, search_words
from rules.engine.limits import Refused
from rules.engine.text import check_text

THROUGH = "fleet_list__"
#: A member's last comment, sent again within this time, is a second press or a retry.
REPEAT = timedelta(minutes=1)


@dataclass(frozen=True)
class Search:
    q: str = ""
    game: str = ""
    fleet: str = ""
    size: float | None = None
    legal: bool | None = None
    owner: str = ""
    ship: str = ""


def listings(member: Membership, search: Search | None = None) -> QuerySet[Listing]:
    """Most recently shared first."""
    search = search or Search()
    found = Listing.objects.filter(
        has_words(search.q, "keywords", THROUGH),
        has_words(search.fleet, "headline_words", THROUGH),
        has_words(search.ship, "entry_words", THROUGH),
        club=member.club_id,
        fleet_list__binned_at=None,
    )
    words = [word for text in (search.q, search.fleet, search.ship) for word in search_words(text)]
    if (candidates := search_index.candidates(member.club_id, words)) is not None:
        found = found.filter(pk__in=candidates)
    owner = username_key(search.owner.strip())
    if owner and not member.club.memberships.filter(user__username_key__contains=owner).exists():
        return found.none()
    exact = {
        "ruleset__game__key": search.game or None,
        "owner__username_key__contains": owner or None,
        "size": search.size,
        "legal": search.legal,
    }
    found = found.filter(**{THROUGH + key: v for key, v in exact.items() if v is not None})
    if search.legal is False:
        found = found.exclude(fleet_list__in=FleetList.objects.filter(UNCHECKED))
    return found.select_related("fleet_list__owner", "fleet_list__ruleset__game")


def in_my_clubs(user: User | None) -> QuerySet[Listing]:
    found = Listing.objects.filter(
        club__in=memberships(user).values("club"), fleet_list__binned_at=None
    )
    return found.exclude(fleet_list__owner=user).select_related("fleet_list__owner")


def clubs_for(fleet_list: FleetList) -> list[tuple[Club, Listing | None]]:
    """The owner's clubs, each with the list's Listing there, or None if it is not shared."""
    shared = {listing.club_id: listing for listing in fleet_list.listings.all()}
    return [(member.club, shared.get(member.club_id)) for member in memberships(fleet_list.owner)]


def evaluate_listing(listing: Listing) -> EvaluatedList:
    evaluated = evaluate_list(listing.fleet_list)
    return evaluated if listing.with_notes else evaluated.without_notes()


def confirm_listing(member: Membership, listing: Listing) -> None:
    """Locks the club, and checks that the member can still see the list there."""
    if not listings(confirm(member)).filter(pk=listing.pk).exists():
        raise Http404


@transaction.atomic
def share(member: Membership, fleet_list: FleetList, *, with_notes: bool = False) -> Listing:
    if fleet_list.owner_id != member.user_id:
        raise PermissionDenied("Only a list's owner may share it.")
    confirm(member)
    return Listing.objects.update_or_create(
        club=member.club, fleet_list=fleet_list, defaults={"with_notes": with_notes}
    )[0]


@transaction.atomic
def withdraw(member: Membership, fleet_list: FleetList) -> None:
    confirm(member)
    if fleet_list.owner_id != member.user_id:
        require_organiser(member)
    Listing.objects.filter(club=member.club, fleet_list=fleet_list).delete()


def comments(listing: Listing) -> QuerySet[Comment]:
    found = Comment.objects.filter(club=listing.club_id, fleet_list=listing.fleet_list_id)
    return found.select_related("author")


@transaction.atomic
def comment(member: Membership, listing: Listing, text: str) -> Comment:
    confirm_listing(member, listing)
    text = text.replace("\r\n", "\n").strip()
    check_text(text, "The comment", settings.LIMITS.notes)
    if not text:
        raise Refused("The comment is empty.")
    last = comments(listing).filter(author=member.user_id).last()
    if last and last.text == text and timezone.now() - last.created_at < REPEAT:
        return last
    limits = settings.LIMITS
    refusal = "A list can have {} in a club. Some must be deleted first."
    require_room(comments(listing), limits.list_comments, "comment", refusal)
    refusal = "An account can keep {}. Delete some of yours first."
    require_room(member.user.comments.all(), limits.account_comments, "comment", refusal)
    made = Comment.objects.create(
        club=member.club, fleet_list=listing.fleet_list, author=member.user, text=text
    )
    notices.commented(listing, made, comments(listing))
    return made


@transaction.atomic
def delete_comment(member: Membership, found: Comment) -> None:
    confirm(member)
    if found.author_id != member.user_id:
        require_organiser(member)
    notices.forget(Comment.objects.filter(pk=found.pk))
    found.delete()


def forget(fleet_list: FleetList) -> None:
    """Takes a deleted list out of every library, with its comments."""
    fleet_list.listings.all().delete()
    notices.forget(fleet_list.comments.all())
    fleet_list.comments.all().delete()
