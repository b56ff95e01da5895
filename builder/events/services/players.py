"""What an organiser does with an event's players."""

from django.db import transaction
from django.utils import timezone

from builder.accounts.models import User
from builder.clubs.services.members import checked_name
from builder.events import notices, registry
from builder.events.models import Player, PlayerState
from builder.events.pasted_names import read_names
from builder.events.services import departures, places
from builder.events.services.access import EventAccess
from rules.engine.limits import Refused


@transaction.atomic
def admit(access: EventAccess, username: str, team: str = "") -> Player:
    """Adds a user as a player. One who is not in the club becomes a guest of this event."""
    access.confirm_organiser()
    found = User.objects.named(checked_name(username, "The username"))
    if not found:
        raise Refused(f"Nobody here has the username “{username}”.")
    if len(found) > 1:
        raise Refused(f"Spell the username exactly: {' or '.join(map(str, found))}.")
    player = places.row(access.event, {"user": found[0]})
    player.team = places.checked_team(team) or player.team
    return places.take(access.event, _with_access(player))


@transaction.atomic
def add_named(access: EventAccess, name: str, team: str = "") -> Player:
    """Adds a player who has no account. The same name and team are the same player."""
    access.confirm_organiser()
    return places.take(access.event, _named(access, name, team))


@transaction.atomic
def add_pasted(access: EventAccess, text: str) -> tuple[list[Player], list[Player]]:
    """Adds all of the names or none. Gives those added, and those who were there already."""
    access.confirm_organiser()
    added: list[Player] = []
    known: list[Player] = []
    for number, name, team in read_names(text):
        try:
            player = _named(access, name, team)
        except Refused as refusal:
            raise type(refusal)(f"Line {number}: {refusal}") from None
        (known if player.signed_up else added).append(player)
        places.take(access.event, player)
    return added, known


def _named(access: EventAccess, name: str, team: str) -> Player:
    name, team = checked_name(name, "The player's name"), places.checked_team(team)
    return places.row(access.event, {"user": None, "name": name, "team": team})


def _with_access(player: Player) -> Player:
    if player.user:
        player.guest = not player.user.memberships.filter(club=player.event.club_id).exists()
    return player


@transaction.atomic
def describe(access: EventAccess, player: Player, *, team: str, name: str | None = None) -> None:
    access.confirm_organiser(player)
    if name is not None:
        if not player.name:
            raise Refused("Only a player without an account can be renamed.")
        player.name = checked_name(name, "The player's name")
    player.team = places.checked_team(team)
    player.save(update_fields=["name", "team"])


@transaction.atomic
def give_place(access: EventAccess, player: Player) -> None:
    """Enters someone who waits or has left, even past the cap."""
    access.confirm_organiser(player)
    if player.state == PlayerState.WAITING:
        player.promoted_at = timezone.now()
        notices.promoted(access.event, [player.user_id])
    player.state, player.withdrawn_at = PlayerState.ENTERED, None
    _with_access(player).save()


@transaction.atomic
def dismiss(access: EventAccess, player: Player) -> None:
    """Takes a player and their lists off the event. A guest loses access, and any record stays."""
    access.confirm_organiser(player)
    was_guest, player.guest = player.guest, False
    places.give_up(access.event, player, PlayerState.REMOVED)
    if was_guest and player.user and not player.user.memberships.filter(club=access.event.club_id):
        departures.release_lists(player.user, [access.event.pk])
    # Without their row, they could sign up again from the public page, or see hidden lists.
    remembered = player.user_id and (access.event.public or player.verdicts_only)
    if not (remembered or registry.has_record(player)):
        Player.objects.filter(pk=player.pk).delete()


@transaction.atomic
def check_in(access: EventAccess, player: Player, *, present: bool) -> None:
    access.confirm_organiser(player)
    if present and not player.takes_part:
        raise Refused(f"{player} has no place. Give them one first.")
    player.checked_in_at = (player.checked_in_at or timezone.now()) if present else None
    player.save(update_fields=["checked_in_at"])


@transaction.atomic
def allow_late(access: EventAccess, player: Player, *, allowed: bool) -> None:
    access.confirm_organiser(player)
    player.may_be_late = allowed
    player.save(update_fields=["may_be_late"])
