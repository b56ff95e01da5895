"""Finishing a tournament, and the placings that its club then keeps."""

from collections import Counter

from django.db import transaction
from django.utils import timezone

from builder.events.models import Event
from builder.events.services.access import EventAccess
from builder.tournaments.models import Placing, Tournament
from builder.tournaments.services.conflicts import OpenResults
from builder.tournaments.services.progress import Progress
from rules.engine.limits import Refused


@transaction.atomic
def finish(access: EventAccess) -> None:
    access.confirm_organiser()
    progress = Progress(access.event)
    if progress.tournament.finished_at:
        return
    if progress.draft:
        raise Refused(f"{progress.draft} is still a draft. Publish or discard it first.")
    if not progress.rounds:
        raise Refused("No round has been played.")
    if progress.open_games:
        raise OpenResults(progress.open_games)
    progress.tournament.finished_at = timezone.now()
    progress.tournament.save()
    renew(access.event)


@transaction.atomic
def reopen(access: EventAccess) -> None:
    access.confirm_organiser()
    Tournament.objects.filter(event=access.event).update(finished_at=None)
    Placing.objects.filter(player__event=access.event).delete()


def renew(event: Event) -> None:
    """Call it under the lock, after anything that may change a finished tournament's standings."""
    progress = Progress(event)
    if not progress.tournament.finished_at:
        return
    signs = Counter(
        (row.record.player, award.sign)
        for row in progress.standings
        for _, award in row.record.rounds
    )
    # The standings leave out the games of the cut, which belong in a player's record.
    for game in progress.games_in(*(one for one in progress.published if one.slots)):
        if game.result:
            signs.update(
                (one, 1 if one == game.played.winner else -1) for one in game.played.players
            )
    Placing.objects.filter(player__event=event).delete()
    Placing.objects.bulk_create(
        Placing(
            player_id=row.record.player,
            place=row.place,
            out_of=len(progress.standings),
            wins=signs[row.record.player, 1],
            draws=signs[row.record.player, 0],
            losses=signs[row.record.player, -1],
        )
        for row in progress.standings
    )
