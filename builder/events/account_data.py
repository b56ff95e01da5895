"""An account's places at events: exported and deleted."""

from builder.accounts.models import User
from builder.accounts.registry import AccountData, Files
from builder.events import registry
from builder.events.models import Submission
from builder.lists.account_data import revision_file
from builder.tasks import services as tasks


def export(user: User) -> Files:
    found = Submission.objects.filter(player__user=user).select_related("format__event", "revision")
    rows = [
        {
            "event": one.format.event.name,
            "format": one.format.name,
            "file": revision_file(one.revision.fleet_list_id, one.revision.number),
            "status": one.status,
            "note": one.note,
            "at": one.submitted_at,
        }
        for one in found
    ]
    yield "submissions.json", rows


def delete(user: User) -> None:
    """Submitted lists are part of the event's record, so they stay, without the player's name."""
    for player in user.players.filter(submissions=None):
        if not registry.has_record(player):
            player.delete()
    packs = [player.event.get_absolute_url() for player in user.players.select_related("event")]
    tasks.withdraw(packs, "This pack named a player who has left the site. Make it again.")
    user.players.update(user=None, name="")


ACCOUNT_DATA = AccountData(export, delete, close=delete)
