"""Clubs and their members. Functions check permission on the acting user's Membership.

Every write in a club, its events and its rule sets first takes the club's lock, and only then
checks who may make it. What a request read before that may no longer be true.
"""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet

from builder.accounts.closing import lock_open
from builder.accounts.models import User
from builder.clubs.models import Club, Listing, Membership, Role
from builder.core.allowances import Allowance
from builder.core.counts import require_room
from builder.lists.models import new_token
from builder.lists.quotas import DAY
from rules.engine.limits import Refused
from rules.engine.text import check_text, counted

#: Registered by other apps: each is called with a membership that is about to end.
on_removal: list[Callable[[Membership], None]] = []


def club_rulesets(user: User) -> Q:
    return Q(holder__club__in=user.memberships.values("club"))


def memberships(user: User | None) -> QuerySet[Membership]:
    found = Membership.objects.select_related("club", "user").order_by("club__name", "pk")
    return found.filter(user=user) if user else found.none()


def lock(club_id: str) -> None:
    """Other writes in the club wait until this transaction ends. Take it before any list's lock."""
    Club.objects.select_for_update(no_key=True).filter(pk=club_id).exists()


def confirm(member: Membership) -> Membership:
    """Locks the club, and brings the member's role up to date."""
    lock(member.club_id)
    current = Membership.objects.filter(pk=member.pk).first()
    if current is None:
        raise PermissionDenied("You are no longer in that club.")
    member.role = current.role
    return member


def require_organiser(member: Membership) -> None:
    if not member.organises:
        raise PermissionDenied("Only the club's organisers and owners may do that.")


def require_owner(member: Membership) -> None:
    if not member.owns:
        raise PermissionDenied("Only the club's owners may do that.")


def checked_name(name: str, place: str) -> str:
    name = " ".join(name.split())
    check_text(name, place, min(settings.LIMITS.name, 200))
    if not name:
        raise Refused(f"{place} is missing.")
    return name


@transaction.atomic
def create(user: User, name: str) -> Membership:
    lock_open(user)
    _require_room_for_a_club(user)
    # A club stays when its last member leaves, so counting memberships is not enough.
    founded = Allowance(f"clubs-user-{user.pk}", settings.LIMITS.clubs, DAY)
    founded.require(f"You can start {counted(founded.most, 'club')} a day. Try again tomorrow.")
    club = Club.objects.create(name=checked_name(name, "The club's name"))
    founded.spend(1)
    return Membership.objects.create(club=club, user=user, role=Role.OWNER)


@transaction.atomic
def rename(actor: Membership, name: str) -> None:
    require_owner(confirm(actor))
    actor.club.name = checked_name(name, "The club's name")
    actor.club.save(update_fields=["name"])


def invited_to(token: str) -> Club | None:
    return Club.objects.filter(invitation=token).first() if token else None


def join(user: User, club: Club) -> Membership:
    if member := club.memberships.filter(user=user).first():
        return member
    _require_room_for_a_club(user)
    return Membership.objects.create(club=club, user=user)


@transaction.atomic
def accept_invitation(user: User, club: Club) -> Membership | None:
    """None if the invitation through which the club was found has been revoked since."""
    lock_open(user)
    lock(club.pk)
    return join(user, club) if invited_to(club.invitation) else None


@transaction.atomic
def set_invitation(actor: Membership, *, active: bool) -> None:
    """Revoke the invitation link. If `active`, make a new one."""
    require_organiser(confirm(actor))
    actor.club.invitation = new_token() if active else ""
    actor.club.save(update_fields=["invitation"])


@transaction.atomic
def set_role(actor: Membership, member: Membership, role: str) -> None:
    require_owner(confirm(actor))
    _refresh(member)
    if role not in Role.values:
        raise Refused("A role is owner, organiser or member.")
    if role != Role.OWNER:
        _keep_an_owner(member)
    member.role = role
    member.save(update_fields=["role"])


@transaction.atomic
def remove(actor: Membership, member: Membership) -> None:
    """Ends a membership, the actor's or another's. That member's lists are unshared, not lost."""
    confirm(actor)
    _refresh(member)
    if actor != member:
        (require_owner if member.organises else require_organiser)(actor)
    _keep_an_owner(member)
    Listing.objects.filter(club=member.club, fleet_list__owner=member.user).delete()
    for callback in on_removal:
        callback(member)
    member.delete()


@transaction.atomic
def close(actor: Membership) -> None:
    """The only member leaves. Nobody can join again; rule sets and records are kept."""
    require_owner(confirm(actor))
    if actor.club.memberships.exclude(pk=actor.pk).exists():
        raise Refused(f"{actor.club} has other members. Make one of them an owner first.")
    actor.club.listings.all().delete()
    Club.objects.filter(pk=actor.club_id).update(invitation="")
    actor.delete()


@transaction.atomic
def remove_or_close(actor: Membership, member: Membership) -> None:
    """A club's last member closes it by leaving."""
    confirm(actor)
    if actor == member and actor.club.memberships.count() == 1:
        close(actor)
    else:
        remove(actor, member)


def _require_room_for_a_club(user: User) -> None:
    refusal = "You can be in {}. Leave one first."
    require_room(user.memberships.all(), settings.LIMITS.clubs, "club", refusal)


def _refresh(member: Membership) -> None:
    try:
        member.refresh_from_db(fields=["role"])
    except Membership.DoesNotExist:
        raise Refused("That member has already left the club.") from None


def _keep_an_owner(leaving: Membership) -> None:
    owners = leaving.club.memberships.filter(role=Role.OWNER)
    if not owners.exclude(pk=leaving.pk).exists():
        raise Refused(f"{leaving.club} needs an owner. Make someone else an owner first.")
