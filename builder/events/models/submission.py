from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from builder.events.models.format import Format
from builder.events.models.player import Player
from builder.lists.models import Revision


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
