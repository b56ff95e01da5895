"""Setting an event up and running it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, TypedDict, Unpack
from zoneinfo import available_timezones

from django.conf import settings
from django.db import transaction
from django.db.models import ProtectedError, Q, QuerySet
from django.utils import timezone
from pydantic import ValidationError

from builder.accounts.viewer import Viewer
from builder.clubs.models import Club, Membership
from builder.clubs.services.members import checked_name, confirm, require_organiser
from builder.core.counts import require_room
from builder.events import registry
from builder.events.models import Event, Format, Status
from builder.events.services import places
from builder.events.services.access import EventAccess
from builder.games.services import visible
from builder.lists import queries, summaries
from builder.lists.evaluation import EvaluatedList, pinned
from rules import store
from rules.engine.limits import Refused
from rules.engine.restrictions import Extras
from rules.engine.roster import Roster, Value, check_limits
from rules.engine.text import check_text
from rules.models import RuleSet

TIME_ZONES = sorted(available_timezones() - {"localtime", "Factory"})
MOST_FORMATS = 20
PARTS = {
    "banned_factions": "Banned fleets",
    "banned_entries": "Banned units",
    "entered_service_by": "In service by",
    "quotas": "Limits on numbers",
}


def rulesets_for(club: Club) -> QuerySet[RuleSet]:
    """Public rule sets and the club's own. Its members could not see another club's."""
    return visible(Viewer(host=True)).filter(Q(public=True) | Q(holder__club=club))


class Description(TypedDict, total=False):
    name: str
    details: str
    time_zone: str
    starts_at: datetime | None
    ends_at: datetime | None
    #: None stands for the start.
    deadline: datetime | None
    place: str
    cap: int | None
    sign_up_open: bool
    public_page: str


@transaction.atomic
def create(actor: Membership, ruleset: RuleSet, **description: Unpack[Description]) -> Event:
    require_organiser(confirm(actor))
    if not rulesets_for(actor.club).filter(pk=ruleset.pk).exists():
        raise Refused("That rule set is not available to this club.")
    refusal = "A club can have {}. Delete one that has no submissions first."
    require_room(actor.club.events.all(), settings.LIMITS.events, "event", refusal)
    return _describe(Event(club=actor.club, ruleset=ruleset), description)


@transaction.atomic
def update(access: EventAccess, **description: Unpack[Description]) -> Event:
    """Changes what is given. A higher cap lets those who wait in; a lower one puts nobody out."""
    access.confirm_organiser()
    places.promote(_describe(access.event, description))
    return access.event


def _describe(event: Event, description: Description) -> Event:
    for field, value in description.items():
        setattr(event, field, value)
    event.name, event.place = checked_name(event.name, "The event's name"), event.place.strip()
    check_text(event.details, "The details text", settings.LIMITS.notes)
    check_text(event.place, "The place", 200)
    if event.time_zone not in TIME_ZONES:
        raise Refused("The time zone must be one such as Europe/London.")
    if (deadline := event.deadline or event.starts_at) is None:
        raise Refused("Say when the event starts, or when its lists are due.")
    event.deadline = deadline
    for noun, time in (("start", event.starts_at), ("end", event.ends_at), ("deadline", deadline)):
        if time and not 2000 <= time.year <= 2999:
            raise Refused(f"The {noun}'s year must be from 2000 to 2999.")
    if event.ends_at and not (event.starts_at and event.starts_at < event.ends_at):
        raise Refused("The event must start before it ends.")
    if event.cap is not None and not 1 <= event.cap <= settings.LIMITS.players:
        raise Refused(f"The number of places must be from 1 to {settings.LIMITS.players:,}.")
    event.save()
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
    before = event_format.digest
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
    vars(event_format).pop("restrictions", None)
    if event_format.digest != before:
        # What was accepted under the old terms needs another look.
        accepted = event_format.submissions.filter(status=Status.ACCEPTED)
        accepted.update(status=Status.SUBMITTED, reviewed_at=None)
    summaries.refresh(queries.heads().filter(format=event_format))
    return event_format


def _checked_extras(given: Mapping[str, Any], ruleset: RuleSet) -> Extras:
    try:
        extras = Extras.model_validate(given)
    except ValidationError as error:
        raise Refused(_in_words(error)) from None
    facets = store.evaluator(ruleset).reference.facets
    named = [("factions", extras.banned_factions), ("entries", extras.banned_entries)]
    named += [(part, getattr(q, part)) for q in extras.quotas for part in ("kinds", "levels")]
    for part, keys in named:
        for key in set(keys) - set(facets[part]):
            raise Refused(f"“{key}” is not among the {part} of {ruleset.name}.")
    return extras


def _in_words(error: ValidationError) -> str:
    """The first fault, under the name that the format's page gives its part."""
    fault = error.errors()[0]
    part, *inner = fault["loc"] or ("",)
    place = PARTS.get(str(part), "The restrictions")
    if part == "quotas" and inner:
        place = f"Limit on numbers {int(inner[0]) + 1}"
    return f"{place}: {fault['msg'].removeprefix('Value error, ')}."


@transaction.atomic
def delete(access: EventAccess, doomed: Event | Format) -> None:
    """Delete the event, or one of its formats, unless lists were handed in."""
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
def reveal(access: EventAccess) -> None:
    """Opens all lists to all players. That closes submissions, and ends any leave to be late."""
    access.confirm_organiser()
    if access.event.revealed_at is None:
        access.event.revealed_at = timezone.now()
        access.event.save(update_fields=["revealed_at"])
        access.event.players.update(may_be_late=False)
