"""What only a player does with their own rule sets: give one to a club, or delete a version."""

from django.db import transaction

from builder.clubs.models import Membership
from builder.houserules import owners
from builder.houserules.models import PlayerRuleSet
from builder.houserules.owners import Player
from builder.houserules.services import announcements, drafts, names
from rules import store
from rules.engine.limits import Refused
from rules.models import RuleSet


@transaction.atomic
def give(player: Player, ruleset: RuleSet, member: Membership) -> None:
    """Every version keeps its id, so the lists that are on it can enter the club's events."""
    owners.locked(player)
    club = owners.locked(member)
    versions = list(drafts.owned(player).filter(key=ruleset.key))
    if not versions:
        raise Refused(f"{ruleset.name} is no longer yours to give.")
    alike = drafts.owned(member).filter(game__key=ruleset.game.key, format=ruleset.format)
    if not ruleset.has_rows and alike.exists():
        raise Refused(f"{club} already has data for this game. Upload yours there as newer data.")
    names.require_free(versions[0].name, ruleset.key, club)
    PlayerRuleSet.objects.filter(ruleset__in=versions).delete()
    for version in versions:
        owners.assign(club, version)
    if not ruleset.has_rows:
        store.rescope(ruleset, owners.scope(club))
    elif newest := next((one for one in versions if one.published_at), None):
        announcements.announce(member.club, newest, member)


@transaction.atomic
def delete(player: Player, ruleset: RuleSet) -> None:
    owners.locked(player)
    if drafts.owned(player).filter(pk=ruleset.pk).exists():
        store.delete(ruleset)
