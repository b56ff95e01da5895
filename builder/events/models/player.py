from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from builder.events.models.event import Event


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
        return self.user.username if self.user else self.name or "A former player"

    @property
    def takes_part(self) -> bool:
        return self.state == PlayerState.ENTERED

    @property
    def signed_up(self) -> bool:
        return self.state in (PlayerState.ENTERED, PlayerState.WAITING)
