"""A user's own place at an event."""

from django.db import transaction
from django.http import Http404

from builder.accounts.models import User
from builder.clubs.services import members
from builder.events.models import Event, Player, PlayerState
from builder.events.services import places
from builder.events.services.access import EventAccess, event_access, public_event
from rules.engine.limits import Refused


def obstacle(event: Event, player: Player | None, access: EventAccess | None) -> str:
    """Why that user cannot sign up, or an empty string. A stranger has no `access`."""
    if (player and player.signed_up) or (access and access.organises):
        return ""
    if player and player.state == PlayerState.REMOVED:
        return "An organiser took you off this event. Only they can enter you again."
    # A place opens the revealed lists, which the organiser may have kept from the public.
    too_late = not (access and access.member) and event.revealed_at is not None
    if too_late or event.ended or not event.sign_up_open:
        return "Sign-up is closed. An organiser can still enter you."
    return ""


@transaction.atomic
def sign_up(user: User, found: Event, team: str | None = None) -> Player:
    """Takes a place, or waits for one. Someone from outside the club becomes a guest."""
    members.lock(found.club_id)
    access = event_access(user, found.pk)
    event = access.event if access else public_event(found.pk)
    if event is None:
        raise Http404
    return take_place(event, user, access, team)


def take_place(
    event: Event, user: User, access: EventAccess | None, team: str | None = None
) -> Player:
    """The club must be locked."""
    player = places.row(event, {"user": user})
    if reason := obstacle(event, player, access):
        raise Refused(reason)
    if team is not None:
        player.team = places.checked_team(team)
    player.guest = not (access and access.member)
    return places.take(event, player)


@transaction.atomic
def withdraw(access: EventAccess) -> None:
    """The user's lists leave the event with them, and come back if they sign up again."""
    access.confirm()
    if access.player and access.player.signed_up:
        if access.event.ended:
            raise Refused("The event is over, so its players stay in its record.")
        places.give_up(access.event, access.player, PlayerState.WITHDRAWN)


@transaction.atomic
def set_verdicts_only(access: EventAccess, *, verdicts_only: bool) -> None:
    """Hides the lists from an organiser, or shows them. That does not make them a player."""
    access.confirm_organiser()
    access.player = places.row(access.event, {"user": access.user})
    access.player.verdicts_only = verdicts_only
    access.player.save()
