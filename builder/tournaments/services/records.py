"""What an event must know of its tournament before it lets a player or itself go."""

from django.db.models import Q

from builder.events.models import Event, Player
from builder.tournaments.models import AnnulledGame, Pairing
from builder.tournaments.services import annulment
from rules.engine.limits import Refused


def is_paired(player: Player) -> bool:
    theirs = Q(first=player) | Q(second=player)
    return Pairing.objects.filter(theirs).exists() or AnnulledGame.objects.filter(theirs).exists()


def before_event_deletion(event: Event) -> None:
    if event.rounds.exclude(published_at=None).exists():
        raise Refused(f"{event} has published rounds, which are a record, so it stays.")
    annulment.unpair(Pairing.objects.filter(round__event=event))
    annulment.delete_games_at(event)
