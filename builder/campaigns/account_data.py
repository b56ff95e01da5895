"""An account's places in campaigns: exported and deleted."""

from typing import Any

from builder.accounts.models import User
from builder.accounts.registry import AccountData, Files
from builder.campaigns.models import Campaign
from builder.campaigns.services import players
from builder.campaigns.services.book import Book
from builder.clubs.services import members
from rules.engine import listfile


def export(user: User) -> Files:
    ids = {
        *user.campaign_places.values_list("campaign", flat=True),
        *user.campaign_entries.values_list("campaign", flat=True),
    }
    found = Campaign.objects.filter(pk__in=ids).select_related("club", "ruleset__game")
    yield "campaigns.json", [_exported(Book(one), user) for one in found]


def delete(user: User) -> None:
    """A roster and its ledger are the other players' record too, so they stay, without the name."""
    for member in members.memberships(user):
        members.lock(member.club_id)
        players.leave_with_club(member)
    user.campaign_places.update(user=None)
    user.campaign_entries.update(author=None)


def _exported(book: Book, user: User) -> dict[str, Any]:
    """The entries that the user made or that concern their fleet, with its part of each."""
    own = next((one.pk for one in book.players.values() if one.user_id == user.pk), -1)
    fleet, ledger = book.state.fleets.get(own), []
    for entry in book.entries:
        source = book.entry(entry.reverses) if entry.reverses else entry
        if entry.author == user or any(one.player == own for one in source.line.changes):
            facts = {key: getattr(entry, key) for key in ("number", "turn", "reason", "reverses")}
            changes = [one for one in entry.changes if one.get("player") == own]
            ledger.append({**facts, "at": entry.created_at, "changes": changes})
    battles = [
        {"turn": one.turn, "name": book.title_of(one), "side": force.number, "report": one.report}
        for one in book.engagements
        for force in one.forces.all()
        if force.player_id == own
    ]
    return {
        "name": book.campaign.name,
        "club": book.campaign.club.name,
        "roster": fleet and listfile.dump(book.rules.roster(fleet)),
        "balances": fleet and dict(fleet.balances),
        "ledger": ledger,
        "battles": battles,
    }


ACCOUNT_DATA = AccountData(export, delete, close=delete)
