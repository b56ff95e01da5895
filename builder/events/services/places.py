"""Who has a place at an event, and who waits for one. The club must be locked for each write."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from builder.core.counts import require_room
from builder.events import notices, registry
from builder.events.models import Event, Player, PlayerState
from builder.tasks import services as tasks
from rules.engine.limits import Refused
from rules.engine.text import check_text


def free(event: Event) -> int | None:
    """None without a cap."""
    return None if event.cap is None else max(event.cap - event.players.taking_part().count(), 0)


def is_full(event: Event) -> bool:
    """Whether a newcomer would wait. Nobody passes those who already do."""
    return event.cap is not None and (free(event) == 0 or event.players.waiting().exists())


def position(player: Player) -> int:
    """On the waiting list, from 1. It is 0 for a player who is not on it."""
    if player.state != PlayerState.WAITING:
        return 0
    line = list(player.event.players.waiting().values_list("pk", flat=True))
    return line.index(player.pk) + 1 if player.pk in line else 0


def checked_team(team: str) -> str:
    team = " ".join(team.split())
    check_text(team, "The club or team", min(settings.LIMITS.name, 200))
    return team


def row(event: Event, who: Mapping[str, Any]) -> Player:
    """That player. A new one is not saved yet, and has no place."""
    if found := event.players.filter(**who).first():
        return found
    refusal = "An event can have {}. An organiser must remove one first."
    require_room(event.players.all(), settings.LIMITS.players, "player", refusal)
    return Player(event=event, state=PlayerState.ORGANISING, **who)


def take(event: Event, player: Player) -> Player:
    """Saves the player with a place, or last on the waiting list. One who has either keeps it."""
    if not player.signed_up:
        player.state = PlayerState.WAITING if is_full(event) else PlayerState.ENTERED
        player.signed_up_at, player.withdrawn_at, player.promoted_at = timezone.now(), None, None
    player.save()
    return player


def give_up(event: Event, player: Player, state: PlayerState, *, forced: bool = False) -> None:
    """Frees the player's place for the next in line. No app can refuse it if it is `forced`."""
    if player.takes_part:
        for callback in registry.on_withdrawal:
            with suppress(*[Refused] * forced), transaction.atomic():
                callback(player)
        if player.submissions.exists():
            reason = "This pack held the list of a player who is no longer playing. Make it again."
            tasks.withdraw([event.get_absolute_url()], reason)
    player.state, player.withdrawn_at = state, timezone.now()
    player.checked_in_at, player.promoted_at, player.may_be_late = None, None, False
    player.save()
    notices.left(event, player.user_id)
    promote(event)


def promote(event: Event) -> None:
    """Fills the free places. Once the event has started, only an organiser knows who is there."""
    if not event.started:
        first = list(event.players.waiting().values_list("pk", flat=True)[: free(event)])
        promoted = event.players.filter(pk__in=first)
        promoted.update(state=PlayerState.ENTERED, promoted_at=timezone.now())
        notices.promoted(event, promoted.values_list("user", flat=True))
