"""Joining a campaign with a list, leaving it, and coming back."""

from collections.abc import Mapping
from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from builder.accounts.models import User
from builder.accounts.viewer import Viewer
from builder.campaigns.models import Campaign, Entry, Force, Player
from builder.campaigns.services import ledger
from builder.campaigns.services.access import CampaignAccess
from builder.campaigns.services.book import Book
from builder.clubs.models import Membership
from builder.core.counts import require_room
from builder.lists import queries, revisions
from builder.lists.evaluation import EvaluatedList, evaluate_list, pinned
from builder.lists.models import FleetList
from rules.engine.campaign import terms
from rules.engine.campaign.changes import Change
from rules.engine.campaign.orders import Order, Plan
from rules.engine.limits import Refused
from rules.engine.roster import Roster

MOST_LISTS_OFFERED, MOST_PROBLEMS_TOLD = 100, 3


def own_lists(at: CampaignAccess) -> QuerySet[FleetList]:
    """The user's lists of the campaign's game, the newest first."""
    return queries.kept(Viewer(at.user)).filter(ruleset__game=at.campaign.ruleset.game_id)


def starting_lists(at: CampaignAccess) -> QuerySet[FleetList]:
    """Those to choose from on joining, without the forces that were drawn for battles."""
    drawn = Force.objects.filter(draft__isnull=False, player__user=at.user).values("draft")
    return own_lists(at).exclude(pk__in=drawn)[:MOST_LISTS_OFFERED]


def as_start(book: Book, roster: Roster) -> EvaluatedList:
    """The list under the campaign's rules and starting settings. A battle's own are taken off."""
    battle = (terms.SCENARIO, *book.rules.battle_settings)
    own = {key: value for key, value in roster.settings.items() if key not in battle}
    return pinned(
        replace(roster, settings={**own, **book.rules.setup.start}), book.campaign.ruleset
    )


@transaction.atomic
def start_list(at: CampaignAccess) -> FleetList:
    """An empty list of the right size. One that is still untouched is used again."""
    at, name = at.confirm(), f"{at.campaign} roster"[: settings.LIMITS.name]
    blank = as_start(at.book, Roster(at.campaign.ruleset.game.key, name))
    untouched = own_lists(at).filter(name=name, head=1).first()
    return untouched or revisions.create(Viewer(at.user), blank, f"Started for {at.campaign}")


@transaction.atomic
def join(at: CampaignAccess, list_id: str, given: Mapping[str, object], key: str = "") -> Player:
    at = at.confirm()
    book = at.book
    if at.player and book.with_key(key):
        return at.player
    book.require_under_way()
    if at.player:
        raise Refused("You have a roster in this campaign already.")
    if (fleet_list := own_lists(at).filter(pk=list_id).first()) is None:
        raise Refused(f"Choose one of your own lists for {at.campaign.ruleset.game.name}.")
    evaluated = as_start(book, evaluate_list(fleet_list).named().roster)
    verdict = evaluated.verdict
    if not verdict.legal:
        told = " ".join(error.message for error in verdict.errors[:MOST_PROBLEMS_TOLD])
        raise Refused(f"{evaluated.title} is not a legal starting list here. {told}")
    others = at.campaign.players.exclude(user=at.user)
    require_room(others, settings.LIMITS.campaign_players, "player", "A campaign can have {}.")
    facts = {"title": evaluated.title, "faction": verdict.faction[0] if verdict.faction else ""}
    player, _ = at.campaign.players.update_or_create(user=at.user, defaults=facts)
    book.players[player.pk] = player
    reason, roster = f"Joined with {evaluated.title}", evaluated.roster
    order = Order(
        "join",
        "Join",
        lambda values: Plan(reason, tuple(book.rules.join(player.pk, roster, values))),
        book.rules.enlisting,
    )
    ledger.record(book, at.user, Entry.Kind.JOINING, order.plan(given), key)
    return player


@transaction.atomic
def set_active(at: CampaignAccess, player_id: int, active: bool) -> None:
    """The roster waits, as it was, for a player who has left."""
    at = at.confirm()
    at.require_runs(player := at.book.player(player_id))
    at.book.require_under_way()
    if active and not at.campaign.club.memberships.filter(user=player.user_id).exists():
        raise Refused(f"{player} is no longer in the club.")
    if active != player.active:
        _record_presence(at.book, at.user, player, active)


def leave_with_club(member: Membership) -> None:
    """The caller holds the club's lock."""
    playing = Campaign.objects.filter(
        club=member.club_id, players__user=member.user_id, players__active=True
    )
    for book in (Book(one) for one in playing.select_related("ruleset__game") if not one.ended):
        player = next(one for one in book.enrolled if one.user_id == member.user_id)
        _record_presence(book, member.user, player, False)


def _record_presence(book: Book, author: User, player: Player, active: bool) -> None:
    held = (key for key, holder in book.state.holders.items() if holder == player.pk and not active)
    changes = (
        Change("active", player.pk, amount=int(active)),
        *(Change("hold", key=k) for k in held),
    )
    reason = f"{player.title} {'came back to' if active else 'left'} the campaign"
    ledger.record(book, author, Entry.Kind.PRESENCE, Plan(reason, changes))
