import hashlib
import json
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from builder.clubs.models import Club
from builder.lists.models import Revision, new_id
from rules.engine.protocol import Restrictions
from rules.engine.restrictions import Extras
from rules.models import RuleSet

TIME_FORMAT = "%d %b %Y, %H:%M"


class PublicPage(models.TextChoices):
    """Each shows all that the one before it does."""

    NONE = "none", "None: for members and guests only"
    EVENT = "event", "The event, its details and sign-up"
    PLAYERS = "players", "Also players, pairings and standings"
    LISTS = "lists", "Also the lists, once revealed"


class Event(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    club = models.ForeignKey(Club, models.PROTECT, related_name="events")
    name = models.CharField(max_length=200)
    details = models.TextField(blank=True)
    ruleset = models.ForeignKey(RuleSet, models.PROTECT, related_name="events")
    deadline = models.DateTimeField()
    time_zone = models.CharField(max_length=64)
    revealed_at = models.DateTimeField(null=True, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)
    place = models.CharField(max_length=200, blank=True)
    cap = models.PositiveIntegerField(null=True, blank=True, help_text="More players than it wait.")
    sign_up_open = models.BooleanField(default=True)
    public = models.BooleanField(default=False, help_text="It has a page that anyone may read.")
    public_players = models.BooleanField(default=False, help_text="Names, pairings and standings.")
    public_lists = models.BooleanField(default=False, help_text="Once they are revealed.")

    class Meta:
        ordering = ["-deadline", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    def local(self, time: datetime) -> str:
        return f"{time.astimezone(ZoneInfo(self.time_zone)):{TIME_FORMAT}} ({self.time_zone})"

    @property
    def local_deadline(self) -> str:
        return self.local(self.deadline)

    @property
    def local_date(self) -> str:
        if self.starts_at is None or self.ends_at is None:
            return self.local(self.starts_at) if self.starts_at else ""
        start, end = (
            t.astimezone(ZoneInfo(self.time_zone)) for t in (self.starts_at, self.ends_at)
        )
        until = format(end, "%H:%M" if start.date() == end.date() else TIME_FORMAT)
        return f"{start:{TIME_FORMAT}} to {until} ({self.time_zone})"

    @property
    def public_page(self) -> str:
        if not (self.public and self.public_players):
            return PublicPage.EVENT if self.public else PublicPage.NONE
        return PublicPage.LISTS if self.public_lists else PublicPage.PLAYERS

    @public_page.setter
    def public_page(self, value: str) -> None:
        self.public, self.public_lists = value != PublicPage.NONE, value == PublicPage.LISTS
        self.public_players = value in (PublicPage.PLAYERS, PublicPage.LISTS)

    @property
    def started(self) -> bool:
        return self.starts_at is not None and timezone.now() >= self.starts_at

    @property
    def over(self) -> bool:
        """Without an end, an event lasts a day. Without a date, it lasts until the reveal."""
        if self.starts_at is None:
            return self.revealed_at is not None
        return timezone.now() > (self.ends_at or self.starts_at + timedelta(days=1))

    @property
    def closed(self) -> bool:
        return self.revealed_at is not None or timezone.now() > self.deadline


class Format(models.Model):
    """The settings and restrictions for one list. Each player submits one list per format."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="formats")
    name = models.CharField(max_length=200)
    settings = models.JSONField(default=dict, help_text="The locked ones. Null locks one as unset.")
    extras = models.JSONField(default=dict, help_text="Restrictions beyond the rule set's.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        vars(self).pop("restrictions", None)

    @cached_property
    def restrictions(self) -> Restrictions:
        extras = Extras.model_validate(self.extras)
        return Restrictions(self.name, self.settings, extras.constraints(), extras.banned_factions)

    @property
    def digest(self) -> str:
        """Changes with what decides a verdict, and not with the name or the order of ticks."""
        extras = Extras.model_validate(self.extras)
        quotas = {
            repr((one.minimum, one.maximum, sorted(set(one.kinds)), sorted(set(one.levels))))
            for one in extras.quotas
            if one.minimum or one.maximum is not None
        }
        sets = map(sorted, ({*extras.banned_factions}, {*extras.banned_entries}, quotas))
        terms = json.dumps([self.settings, extras.entered_service_by, *sets], sort_keys=True)
        return hashlib.sha256(terms.encode()).hexdigest()[:16]


class PlayerState(models.TextChoices):
    ENTERED = "entered"
    WAITING = "waiting"
    WITHDRAWN = "withdrawn"
    #: Withdrawn by an organiser, so only an organiser can enter them again.
    REMOVED = "removed"
    #: An organiser who does not play. The row holds their `verdicts_only`.
    ORGANISING = "organising"


class PlayerQuerySet(models.QuerySet["Player"]):
    def taking_part(self) -> Self:
        return self.filter(state=PlayerState.ENTERED)

    def waiting(self) -> Self:
        """First in line first."""
        return self.filter(state=PlayerState.WAITING).order_by("signed_up_at", "pk")


class Player(models.Model):
    """An entrant in an event: a user, or just a name for someone with no account."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="players")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="players"
    )
    name = models.CharField(max_length=200, blank=True)
    guest = models.BooleanField(default=False, help_text="Admitted to this event, not the club.")
    may_be_late = models.BooleanField(default=False)
    verdicts_only = models.BooleanField(default=False, help_text="For an organiser who plays.")
    state = models.CharField(max_length=20, choices=PlayerState, default=PlayerState.ENTERED)
    team = models.CharField(max_length=200, blank=True, help_text="Their own club or team.")
    signed_up_at = models.DateTimeField(default=timezone.now)
    promoted_at = models.DateTimeField(null=True, blank=True, help_text="From the waiting list.")
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    checked_in_at = models.DateTimeField(null=True, blank=True)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="one_place_per_user")]

    def __str__(self) -> str:
        return self.user.username if self.user else self.name or "Anonymous"

    @property
    def takes_part(self) -> bool:
        return self.state == PlayerState.ENTERED

    @property
    def signed_up(self) -> bool:
        return self.state in (PlayerState.ENTERED, PlayerState.WAITING)


class Status(models.TextChoices):
    SUBMITTED = "submitted"
    ACCEPTED = "accepted"
    RETURNED = "returned"
    REPLACED = "replaced"


class Submission(models.Model):
    player = models.ForeignKey(Player, models.PROTECT, related_name="submissions")
    format = models.ForeignKey(Format, models.PROTECT, related_name="submissions")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="submissions")
    status = models.CharField(max_length=20, choices=Status, default=Status.SUBMITTED)
    note = models.TextField(blank=True, help_text="From the organiser to the player.")
    submitted_at = models.DateTimeField(default=timezone.now)
    reviewed_at = models.DateTimeField(null=True, blank=True, help_text="Accepted or returned.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "format"], condition=~Q(status="replaced"), name="one_submission"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.format}"

    def get_absolute_url(self) -> str:
        return reverse("submission", args=[self.format.event_id, self.pk])

    @property
    def late(self) -> bool:
        return self.submitted_at > self.format.event.deadline

    @property
    def after_reveal(self) -> bool:
        revealed_at = self.format.event.revealed_at
        return revealed_at is not None and self.submitted_at > revealed_at

    @property
    def marks(self) -> list[str]:
        """What every page and sheet that names the list says of when it came."""
        return ["Late"] * self.late + ["Changed after the reveal"] * self.after_reveal
