"""Setting an event up and running it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.db import transaction
from django.db.models import ProtectedError, Q, QuerySet
from django.utils import timezone
from pydantic import ValidationError

from builder.accounts.models import User
from builder.accounts.viewer import Viewer
from builder.clubs.models import Club, Membership
from builder.clubs.services.members import checked_name, confirm, require_organiser
from builder.core.counts import require_room
from builder.events import registry
from builder.events.models import Event, Format, Player, PlayerState, Status
from builder.events.services.access import EventAccess
from builder.games.services import visible
from builder.lists import queries, summaries
from builder.lists.evaluation import EvaluatedList, pinned
from rules import store
from rules.engine.checks import first_fault
from rules.engine.limits import Refused
from rules.engine.restrictions import Extras
from rules.engine.roster import Roster, Value, check_limits
from rules.engine.text import check_text
from rules.models import RuleSet

TIME_ZONES = sorted(available_timezones() - {"localtime", "Factory"})
MOST_FORMATS = 20


def rulesets_for(club: Club) -> QuerySet[RuleSet]:
    """Public rule sets and the club's own. Its members could not see another club's."""
    return visible(Viewer(host=True)).filter(Q(public=True) | Q(holder__club=club))


@transaction.atomic
def create(
    actor: Membership,
    ruleset: RuleSet,
    *,
    name: str,
    deadline: datetime,
    time_zone: str,
    details: str = "",
) -> Event:
    require_organiser(confirm(actor))
    if not rulesets_for(actor.club).filter(pk=ruleset.pk).exists():
        raise Refused("That rule set is not available to this club.")
    refusal = "A club can have {}. Delete one that has no submissions first."
    require_room(actor.club.events.all(), settings.LIMITS.events, "event", refusal)
    return _describe(Event(club=actor.club, ruleset=ruleset), name, deadline, time_zone, details)


@transaction.atomic
def update(
    access: EventAccess, *, name: str, deadline: datetime, time_zone: str, details: str = ""
) -> Event:
    access.confirm_organiser()
    return _describe(access.event, name, deadline, time_zone, details)


def _describe(event: Event, name: str, deadline: datetime, time_zone: str, details: str) -> Event:
    check_text(details, "The details text", settings.LIMITS.notes)
    if time_zone not in TIME_ZONES:
        raise Refused("The time zone must be one such as Europe/London.")
    if not 2000 <= deadline.year <= 2999:
        raise Refused("The deadline's year must be from 2000 to 2999.")
    event.name, event.details = checked_name(name, "The event's name"), details
    event.deadline, event.time_zone = deadline, time_zone
    described = ["name", "details", "deadline", "time_zone"]
    event.save(update_fields=None if event._state.adding else described)
    return event


def blank(event: Event, values: Mapping[str, Value] | None = None) -> EvaluatedList:
    """An empty list under the event's rules."""
    return pinned(Roster(event.ruleset.game.key, settings=values or {}), event.ruleset)


@transaction.atomic
def save_format(
    access: EventAccess,
    event_format: Format | None,
    *,
    name: str,
    values: Mapping[str, Value],
    extras: Mapping[str, Any],
) -> Format:
    """Creates or changes a format.

    The settings in `values` are locked. So are the rest, at their defaults, except personal ones
    such as the fleet.
    """
    access.confirm_organiser(event_format)
    event = access.event
    if event_format is None and event.formats.count() >= MOST_FORMATS:
        raise Refused(f"An event can have at most {MOST_FORMATS} formats.")
    trial = blank(event, values)
    check_limits(trial.roster, settings.LIMITS)
    for problem in trial.verdict.errors:
        if problem.code == "invalid-setting" and problem.setting in values:
            raise Refused(f"{problem.message} {problem.remedy}")
    fields = trial.evaluation.fields(None)
    event_format = event_format or Format(event=event)
    event_format.name = checked_name(name, "The format's name")
    event_format.settings = {f.key: f.value for f in fields if f.key in values or not f.personal}
    checked = _checked_extras(extras, event.ruleset)
    for field in fields:
        if field.key in event_format.settings and field.value in checked.banned_factions:
            raise Refused(
                f"{field.label} is locked to one that is banned, so no list could be legal."
            )
    event_format.extras = checked.model_dump(mode="json")
    event_format.save()
    # What was accepted under the old terms needs another look.
    event_format.submissions.filter(status=Status.ACCEPTED).update(status=Status.SUBMITTED)
    summaries.refresh(queries.heads().filter(format=event_format))
    return event_format


def _checked_extras(given: Mapping[str, Any], ruleset: RuleSet) -> Extras:
    try:
        extras = Extras.model_validate(given)
    except ValidationError as error:
        raise Refused(f"The restrictions cannot be used. {first_fault(error)}") from None
    facets = store.evaluator(ruleset).reference.facets
    named = [("factions", extras.banned_factions), ("entries", extras.banned_entries)]
    named += [(part, getattr(q, part)) for q in extras.quotas for part in ("kinds", "levels")]
    for part, keys in named:
        for key in set(keys) - set(facets[part]):
            raise Refused(f"“{key}” is not among the {part} of {ruleset.name}.")
    return extras


@transaction.atomic
def delete(access: EventAccess, doomed: Event | Format | Player) -> None:
    """Delete the event, or one of its formats or players, unless lists were handed in."""
    access.confirm_organiser(None if isinstance(doomed, Event) else doomed)
    if isinstance(doomed, Event):
        for callback in registry.on_event_deletion:
            callback(doomed)
    building = list(queries.heads().filter(format__event=access.event).values_list("pk", flat=True))
    try:
        doomed.delete()
    except ProtectedError:
        raise Refused(f"{doomed} has submissions, which are a record, so it stays.") from None
    summaries.refresh(queries.heads().filter(pk__in=building, format=None))


@transaction.atomic
def admit(access: EventAccess, username: str) -> Player:
    """Adds a user as a player. One who is not in the club becomes a guest of this event."""
    access.confirm_organiser()
    found = User.objects.named(checked_name(username, "The username"))
    if not found:
        raise Refused(f"Nobody here has the username “{username}”.")
    if len(found) > 1:
        raise Refused(f"Spell the username exactly: {' or '.join(map(str, found))}.")
    user = found[0]
    guest = not user.memberships.filter(club=access.event.club_id).exists()
    return place(access.event, {"user": user}, guest=guest)


@transaction.atomic
def add_named(access: EventAccess, name: str) -> Player:
    """Adds a player who has no account."""
    access.confirm_organiser()
    return place(access.event, {"user": None, "name": checked_name(name, "The player's name")})


def place(event: Event, who: Mapping[str, Any], **changes: bool) -> Player:
    """That player with these changes, added if they are new. The club must be locked."""
    if not event.players.filter(**who).exists():
        refusal = "An event can have {}. An organiser must remove one first."
        require_room(event.players.all(), settings.LIMITS.players, "player", refusal)
    return event.players.update_or_create(**who, defaults=changes)[0]


@transaction.atomic
def dismiss(access: EventAccess, player: Player) -> None:
    """Take a player off the event. A guest who has submitted loses access, and the record stays."""
    access.confirm_organiser(player)
    for callback in registry.on_withdrawal:
        callback(player)
    if registry.has_record(player):
        Player.objects.filter(pk=player.pk).update(guest=False, state=PlayerState.REMOVED)
    else:
        delete(access, player)


@transaction.atomic
def allow_late(access: EventAccess, player: Player, *, allowed: bool) -> None:
    access.confirm_organiser(player)
    Player.objects.filter(pk=player.pk).update(may_be_late=allowed)


@transaction.atomic
def reveal(access: EventAccess) -> None:
    """Open all lists to all players. That also closes submissions."""
    access.confirm_organiser()
    access.event.revealed_at = access.event.revealed_at or timezone.now()
    access.event.save(update_fields=["revealed_at"])
