"""Starting a campaign, and changing its resources, places and figures."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace

from django.conf import settings
from django.db import transaction

from builder.accounts.viewer import digest
from builder.campaigns.models import Campaign, Entry
from builder.campaigns.services import ledger
from builder.campaigns.services.access import CampaignAccess
from builder.campaigns.services.book import Book
from builder.clubs.models import Membership
from builder.clubs.services import members
from builder.core.counts import require_room
from builder.events.services.events import rulesets_for
from rules import games, store
from rules.engine.campaign import amendments, terms
from rules.engine.campaign.orders import Plan
from rules.engine.campaign.setup import MOST_PLACES, Setup
from rules.engine.limits import Refused
from rules.models import RuleSet


@transaction.atomic
def create(
    actor: Membership,
    ruleset: RuleSet,
    name: str,
    *,
    players: int = 2,
    own_places: bool = True,
    key: str = "",
) -> Campaign:
    """`players` is how many are expected, which may decide how many places there are."""
    members.require_organiser(members.confirm(actor))
    if key and (again := actor.club.campaigns.filter(entries__key=key).first()):
        return again
    if not rulesets_for(actor.club).filter(pk=ruleset.pk).exists():
        raise Refused("A campaign uses public rules, or its club's own.")
    refusal = "A club can have {}."
    require_room(actor.club.campaigns.all(), settings.LIMITS.campaigns, "campaign", refusal)
    evaluator = store.evaluator(ruleset)
    rules = games.campaign_for(evaluator)(evaluator)
    places = tuple(rules.own_places(players))[:MOST_PLACES] if own_places else ()
    campaign = actor.club.campaigns.create(
        name=members.checked_name(name, "The campaign's name"),
        ruleset=ruleset,
        setup=asdict(replace(rules.setup, places=places)),
    )
    ledger.record(Book(campaign), actor.user, Entry.Kind.SETUP, Plan("Started the campaign"), key)
    return campaign


def version_of(campaign: Campaign) -> str:
    """A form carries it, so that a stale tab overwrites nothing."""
    return digest(json.dumps([campaign.name, campaign.setup], sort_keys=True))[:16]


@transaction.atomic
def amend(at: CampaignAccess, seen: str, name: str, setup: Setup) -> None:
    """What has been paid stays as it was. The ledger says what changed."""
    at = at.confirm()
    at.require_organiser()
    book, campaign = at.book, at.campaign
    name = members.checked_name(name, "The campaign's name")
    fields = terms.start_fields(book.rules, campaign.ruleset.game.key)
    setup = amendments.checked(book.rules, setup, fields, set(_keys_in_use(book)))
    told = [f"Name: {campaign.name} → {name}"] * (name != campaign.name)
    if not (told := told + list(amendments.differences(book.rules, setup, fields))):
        return
    if seen != version_of(campaign):
        raise Refused("Someone has changed the campaign since this was opened. Open it again.")
    campaign.name, campaign.setup = name, asdict(setup)
    campaign.save(update_fields=["name", "setup"])
    ledger.record(book, at.user, Entry.Kind.SETUP, Plan("; ".join(told)))


def _keys_in_use(book: Book) -> Iterator[str]:
    for line in book.lines:
        yield from (change.key for change in line.changes if change.kind in ("balance", "hold"))
    for one in (one for one in book.engagements if one.status != one.Status.CANCELLED):
        yield one.place
        yield from (key for side in (one.report or {}).get("spoils", ()) for key in side)


@transaction.atomic
def delete(at: CampaignAccess) -> None:
    at = at.confirm()
    at.require_organiser()
    if at.book.players:
        raise Refused("Players have joined, so the campaign is a record. End it instead.")
    at.campaign.delete()
