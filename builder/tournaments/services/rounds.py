"""A round once it is paired: its scenario and clock, publishing it, and taking it back."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from builder.events.models import Format
from builder.events.services.access import EventAccess
from builder.lists.models import new_id
from builder.tournaments import limits, notices
from builder.tournaments.models import Round
from builder.tournaments.services import annulment
from builder.tournaments.services.conflicts import Stale
from builder.tournaments.services.progress import require_under_way
from rules.engine.limits import Refused
from rules.engine.text import check_text

CLOCK_ACTIONS = ("start", "pause", "reset")


def locked(access: EventAccess, number: int) -> Round:
    """Every change of a round starts with this, inside its transaction."""
    access.confirm_organiser()
    require_under_way(access.event)
    found = access.event.rounds.filter(number=number).first()
    if found is None:
        raise Stale(f"Round {number} has been discarded meanwhile.")
    return found


def require_seen(current: Round, seen: str) -> None:
    if current.version != seen:
        raise Stale(f"{current} has been changed meanwhile. Look at it, and then try again.")


def save(changed: Round) -> None:
    changed.version = new_id()
    changed.save()


@transaction.atomic
def describe(
    access: EventAccess, number: int, seen: str, scenario: str, minutes: int, format: Format | None
) -> str:
    """With a `format`, everyone plays their list for it. Gives the version now seen."""
    found, scenario = locked(access, number), " ".join(scenario.split())
    check_text(scenario, "The scenario", min(settings.LIMITS.name, 200))
    if not 1 <= minutes <= limits.MINUTES:
        raise Refused(f"A round lasts from 1 to {limits.MINUTES:,} minutes.")
    if format and not access.event.formats.filter(pk=format.pk).exists():
        raise Refused("This event has no such format.")
    if (found.scenario, found.minutes, found.format) != (scenario, minutes, format):
        require_seen(found, seen)
        found.scenario, found.minutes, found.format = scenario, minutes, format
        save(found)
        return found.version
    return seen


@transaction.atomic
def publish(access: EventAccess, number: int, seen: str) -> None:
    found = locked(access, number)
    if not found.published_at:
        require_seen(found, seen)
        if not found.pairings.exists():
            raise Refused("Nobody is paired in this round.")
        found.published_at = timezone.now()
        save(found)
        notices.published(found)


@transaction.atomic
def discard(access: EventAccess, number: int, seen: str) -> None:
    """A draft, or the last round if no result stands in it."""
    found = locked(access, number)
    require_seen(found, seen)
    if access.event.rounds.filter(number__gt=number).exists():
        raise Refused("Only the last round can be discarded.")
    annulment.unpair(found.pairings.all())
    notices.discarded(found)
    found.delete()


@transaction.atomic
def set_clock(access: EventAccess, number: int, action: str, seen: str) -> None:
    """Asking for what is already so does nothing."""
    found = locked(access, number)
    if not found.published_at:
        raise Refused("Publish the round before you start its clock.")
    running = found.clock_started_at is not None
    if {"start": running, "pause": not running, "reset": not found.time_used}[action]:
        return
    require_seen(found, seen)
    found.clock_used = timedelta() if action == "reset" else found.time_used
    found.clock_started_at = timezone.now() if action == "start" else None
    save(found)


@transaction.atomic
def show_lists(access: EventAccess, number: int) -> None:
    found = locked(access, number)
    found.lists_shown = True
    found.save(update_fields=["lists_shown"])
