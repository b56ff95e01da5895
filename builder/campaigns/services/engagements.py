"""Arranging a campaign's battles, calling them off, and taking them to the table."""

import secrets
from collections.abc import Mapping

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction

from builder.battles.models import Battle
from builder.battles.services import arranged_battles
from builder.campaigns import notices
from builder.campaigns.models import Engagement, Force
from builder.campaigns.services import forces, ledger
from builder.campaigns.services.access import CampaignAccess
from builder.core.counts import require_room
from builder.lists.evaluation import pinned
from rules.engine import listfile
from rules.engine.campaign import terms
from rules.engine.campaign.changes import BATTLES
from rules.engine.limits import Refused
from rules.engine.roster import Value


@transaction.atomic
def arrange(
    at: CampaignAccess,
    attacker: int,
    defender: int,
    *,
    place: str = "",
    scenario: str = "",
    shared: Mapping[str, Value] | None = None,
    points: tuple[int | None, int | None] = (None, None),
    key: str = "",
) -> Engagement:
    at = at.confirm()
    book, campaign = at.book, at.campaign
    if key and (again := campaign.engagements.filter(key=key).first()):
        return again
    book.require_under_way()
    if book.state.step != BATTLES:
        raise Refused(f"This {book.rules.turn_noun}'s battles are over. Wait for the next.")
    sides = [book.players[one] for one in {attacker: 0, defender: 1} if one in book.players]
    if len(sides) != 2 or not all(player.active for player in sides):
        raise Refused("A battle is between two different players who are in the campaign.")
    if not any(map(at.runs, sides)):
        raise PermissionDenied("Only an organiser arranges other players' battles.")
    if place and not book.rules.setup.place(place):
        raise Refused("That place is not in this campaign.")
    if (holder := book.state.holders.get(place)) and holder not in (attacker, defender):
        raise Refused(f"{book.players[holder]} holds that place, so must be one of the two sides.")
    refusal = "A campaign can have {}, counting those called off."
    require_room(campaign.engagements.all(), settings.LIMITS.campaign_battles, "battle", refusal)
    game = campaign.ruleset.game.key
    name, fixed = terms.for_battle(book.rules, game, scenario, shared or {}, points)
    engagement = campaign.engagements.create(
        turn=book.state.turn, scenario=name, place=place, key=key or secrets.token_hex(16)
    )
    for number, player in enumerate(sides):
        engagement.forces.create(number=number, player=player, settings=fixed[number])
    others = (player.user_id for player in sides if player.user_id != at.user.pk)
    notices.battle_news(engagement, others, f"Draw your force for {book.title_of(engagement)}")
    return engagement


def require_part_in(at: CampaignAccess, engagement: Engagement) -> None:
    if not any(at.runs(force.player) for force in engagement.forces.all()):
        raise PermissionDenied("Only the battle's two players and the organisers may do that.")


@transaction.atomic
def call_off(at: CampaignAccess, engagement_id: int) -> None:
    at = at.confirm()
    require_part_in(at, engagement := at.book.engagement(engagement_id))
    if engagement.status == Engagement.Status.APPLIED:
        raise Refused("Its report is in the ledger. Reverse that entry first.")
    if engagement.is_open:
        if (engagement.report or engagement.battle_id) and not at.organises:
            raise Refused("It has begun, so only an organiser can call it off.")
        ledger.cancel(engagement)


@transaction.atomic
def take_to_table(at: CampaignAccess, engagement_id: int) -> Battle:
    """Each ship starts with the marks that it carries."""
    at = at.confirm()
    require_part_in(at, engagement := at.book.engagement(engagement_id))
    if engagement.battle is None:
        forces.require_both(at.book, engagement)
        if not engagement.is_open:
            raise Refused("That battle is over.")
        first, second = (_entrant(at, force) for force in engagement.forces.all())
        caption = f"{at.campaign}: {at.book.title_of(engagement)}"
        link = engagement.get_absolute_url()
        engagement.battle = arranged_battles.arrange(first, second, caption=caption, link=link)
        engagement.save(update_fields=["battle"])
    return engagement.battle


def _entrant(at: CampaignAccess, force: Force) -> arranged_battles.Entrant:
    muster = forces.muster_of(at.book, force)
    evaluated = pinned(muster.prepared(listfile.restore(force.document or {})), at.campaign.ruleset)
    if errors := forces.verdict_of(muster, evaluated.roster).errors:
        raise Refused(f"{force.player} must send their force again. {errors[0].message}")
    forces.store(force, muster, evaluated.roster)
    start = list(muster.starting_marks(evaluated.roster))
    return arranged_battles.Entrant(str(force.player), force.player.user, evaluated, start)
