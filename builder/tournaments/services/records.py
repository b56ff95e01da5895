"""What an event must know of its tournament before it lets a player or itself go."""

from django.db.models import Q

from builder.events.models import Event, Player
from builder.tournaments.models import Pairing
from builder.tournaments.services.rounds import delete_pairings
from rules.engine.limits import Refused


def is_paired(player: Player) -> bool:
    return Pairing.objects.filter(Q(first=player) | Q(second=player)).exists()


def before_event_deletion(event: Event) -> None:
    if event.rounds.exclude(published_at=None).exists():
        raise Refused(f"{event} has published rounds, which are a record, so it stays.")
    delete_pairings(Pairing.objects.filter(round__event=event))
