from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import dateformat, timezone

from builder.clubs.models import Club
from builder.lists.models import new_id
from rules.models import RuleSet

TIME_FORMAT = "j M Y, H:i"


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
        there = time.astimezone(ZoneInfo(self.time_zone))
        return f"{dateformat.format(there, TIME_FORMAT)} ({self.time_zone})"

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
        until = dateformat.format(end, "H:i" if start.date() == end.date() else TIME_FORMAT)
        return f"{dateformat.format(start, TIME_FORMAT)} to {until} ({self.time_zone})"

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
    def ended(self) -> bool:
        """Without an end, an event lasts a day."""
        end = self.ends_at or (self.starts_at and self.starts_at + timedelta(days=1))
        return end is not None and timezone.now() > end

    @property
    def over(self) -> bool:
        """For an event without a date, the reveal is the last thing known to happen."""
        return self.ended if self.starts_at else self.revealed_at is not None

    @property
    def closed(self) -> bool:
        return self.revealed_at is not None or timezone.now() > self.deadline
