"""Dropping out, coming back, and a table that is kept for someone."""

from django.db import transaction
from django.utils import timezone

from builder.events.models import Player
from builder.events.services.access import EventAccess
from builder.tournaments import limits
from builder.tournaments.models import Entrant
from builder.tournaments.services.progress import Progress, require_under_way
from rules.engine.limits import Refused


@transaction.atomic
def set_dropped(access: EventAccess, player: Player, dropped: bool) -> None:
    """From the next round on. Games that are already published stand, as do their results."""
    access.confirm(player)
    if player.user_id != access.user.pk:
        access.require_organiser()
    require_under_way(access.event)
    if not player.takes_part:
        raise Refused(f"{player} is not taking part in this event.")
    if not dropped and access.organises and player in Progress(access.event).not_checked_in:
        Player.objects.filter(pk=player.pk).update(checked_in_at=timezone.now())
    Entrant.objects.update_or_create(player=player, defaults={"dropped": dropped})


@transaction.atomic
def fix_table(access: EventAccess, player: Player, table: int | None) -> None:
    access.confirm_organiser(player)
    if table is not None:
        check_table(table)
        others = Entrant.objects.filter(player__event=access.event).exclude(player=player)
        if holder := others.filter(fixed_table=table).first():
            raise Refused(f"Table {table} is already kept for {holder}.")
    Entrant.objects.update_or_create(player=player, defaults={"fixed_table": table})


def check_table(table: int) -> None:
    if not 1 <= table <= limits.TABLES:
        raise Refused(f"A table's number is from 1 to {limits.TABLES}.")
