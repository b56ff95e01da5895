"""An account's places at events: exported and deleted."""

from builder.accounts.models import User
from builder.accounts.registry import AccountData, Files
from builder.clubs.services import members
from builder.events import registry
from builder.events.models import Event, PlayerState, Submission
from builder.events.services import places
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
    columns = "event__name", "state", "team", "signed_up_at", "checked_in_at"
    keys = "event", "state", "team", "signed_up_at", "checked_in_at"
    yield (
        "events.json",
        [dict(zip(keys, row, strict=True)) for row in user.players.values_list(*columns)],
    )


def delete(user: User) -> None:
    """Submitted lists are part of the event's record, so they stay, without the player's name."""
    for player in user.players.select_related("event").order_by("event__club"):
        members.lock(player.event.club_id)
        event = Event.objects.filter(pk=player.event_id).first()
        if event is None or not event.players.filter(pk=player.pk).exists():
            continue
        player.refresh_from_db()
        recorded = registry.has_record(player)
        if player.signed_up and (not recorded or (event.starts_at and not event.over)):
            places.give_up(event, player, PlayerState.WITHDRAWN, forced=True)
        if not registry.has_record(player):
            player.delete()
    packs = [player.event.get_absolute_url() for player in user.players.select_related("event")]
    tasks.withdraw(packs, "This pack named a player who has left the site. Make it again.")
    user.players.update(user=None, name="", team="", guest=False)


ACCOUNT_DATA = AccountData(export, delete, close=delete)
