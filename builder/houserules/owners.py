"""Whose a private rule set is: a club's, or one player's."""

from dataclasses import dataclass
from typing import ClassVar

from django.conf import settings
from django.db.models import Q

from builder.accounts.closing import lock_open
from builder.accounts.models import User
from builder.clubs.models import Club, ClubRuleSet, Membership
from builder.clubs.services.members import confirm, require_organiser
from builder.core.counts import require_room
from builder.houserules.models import PlayerRuleSet
from rules.models import RuleSet


@dataclass(frozen=True)
class Player:
    """A user among their own rule sets. Pages take one in place of a club's `Membership`."""

    user: User
    club_id: ClassVar[str] = ""
    organises: ClassVar[bool] = True


Owner = Club | User
#: Who is acting, and for which owner.
Author = Membership | Player


def of(author: Author) -> Owner:
    return author.user if isinstance(author, Player) else author.club


def require_editor(author: Author) -> None:
    if isinstance(author, Membership):
        require_organiser(author)


def held_by(owner: Owner) -> Q:
    return Q(holder__club=owner) if isinstance(owner, Club) else Q(keeper__user=owner)


def scope(owner: Owner) -> str:
    """Tells this owner's keys from any other's."""
    return owner.pk if isinstance(owner, Club) else f"player-{owner.pk}"


def locked(author: Author) -> Owner:
    """The owner, whose other changes to rule sets and roles wait until this transaction ends."""
    if isinstance(author, Membership):
        require_organiser(confirm(author))
    else:
        lock_open(author.user)
    return of(author)


def assign(owner: Owner, ruleset: RuleSet) -> None:
    """Raises TooLarge past the owner's quota."""
    held, limits = RuleSet.objects.filter(held_by(owner)), settings.LIMITS
    if isinstance(owner, Club):
        refusal = "A club can keep {} of its rules, drafts included. Discard a draft first."
        require_room(held, limits.club_versions, "version", refusal)
        ClubRuleSet.objects.create(club=owner, ruleset=ruleset)
    else:
        refusal = "You can keep {} and drafts of your own games. Delete one under My games first."
        require_room(held, limits.own_versions, "version", refusal)
        PlayerRuleSet.objects.create(user=owner, ruleset=ruleset)
