from django.db import models
from django.utils import timezone


class Upgrade(models.Model):
    """Records that this release has recomputed every list's stored total and verdict."""

    version = models.CharField(max_length=100)
    migrations = models.PositiveIntegerField(help_text="How many the release has.")
    finished_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.version


class Visit(models.Model):
    """The last day on which a visitor who has lists opened any page."""

    visitor = models.CharField(primary_key=True, max_length=64)
    day = models.DateField()

    def __str__(self) -> str:
        return f"Visit on {self.day}"
