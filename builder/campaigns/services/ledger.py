"""The one way into a campaign's ledger."""

import secrets
from typing import Any

from django.conf import settings

from builder.accounts.models import User
from builder.campaigns import notices
from builder.campaigns.models import Engagement, Entry
from builder.campaigns.services.book import Book
from builder.core.counts import require_room
from rules.engine.campaign.changes import ENDED
from rules.engine.campaign.orders import Plan
from rules.engine.limits import TooLarge

#: Of all rosters, with those whose enlisting was reversed: every page reads them all.
MOST_SHIPS = 5_000
#: Someone can always leave, and a campaign can always end.
ALWAYS_FIT = (Entry.Kind.PRESENCE, Entry.Kind.STEP)


def record(
    book: Book, author: User | None, kind: str, plan: Plan, key: str = "", **links: Any
) -> Entry:
    """The caller holds the lock, under which `book` was read."""
    campaign = book.campaign
    if not (kind in ALWAYS_FIT and _winds_down(plan)):
        refusal = "A campaign's ledger can have {}. End it, and start another."
        require_room(campaign.entries.all(), settings.LIMITS.ledger_lines, "line", refusal)
    enlists = any(change.kind == "enlist" for change in plan.changes)
    if enlists and len(book.state.ships) + len(book.state.struck) >= MOST_SHIPS:
        raise TooLarge(f"Once {MOST_SHIPS:,} ships or units have joined a campaign, no more can.")
    steps = (change.amount for change in plan.changes if change.kind == "step")
    entry = Entry.objects.create(
        campaign=campaign,
        number=len(book.entries) + 1,
        turn=next(steps, book.state.turn),
        kind=kind,
        reason=plan.reason,
        author=author,
        changes=[change.as_data() for change in plan.changes],
        key=key or secrets.token_hex(16),
        **links,
    )
    book.add(entry)
    _summarise(book, author)
    return entry


def _winds_down(plan: Plan) -> bool:
    first = plan.changes[0]
    return first.key == ENDED or (first.kind == "active" and not first.amount)


def _summarise(book: Book, author: User | None) -> None:
    campaign, state = book.campaign, book.state
    for player in book.players.values():
        active = player.pk in state.fleets and state.fleets[player.pk].active
        if player.active != active:
            player.active = active
            player.save(update_fields=["active"])
            if not active:
                waiting = campaign.engagements.filter(status="open", forces__player=player)
                for engagement in waiting:
                    cancel(engagement)
    if (campaign.turn, campaign.step) != (state.turn, state.step):
        campaign.turn, campaign.step = state.turn, state.step
        campaign.save(update_fields=["turn", "step"])
        notices.step_taken(campaign, author)


def cancel(engagement: Engagement) -> None:
    engagement.status = Engagement.Status.CANCELLED
    engagement.save(update_fields=["status"])
    users = engagement.forces.values_list("player__user", flat=True)
    notices.battle_news(engagement, users, f"{engagement} is called off")
