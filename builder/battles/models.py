from django.db import models
from django.urls import reverse
from django.utils import timezone

from builder.lists.models import Counted, Owned, new_id
from rules.models import RuleSet


class Battle(Counted):
    """Holds its own copy of the list, so that playing and editing never touch each other."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    name = models.TextField()
    ruleset = models.ForeignKey(
        RuleSet, models.PROTECT, null=True, blank=True, related_name="battles"
    )
    document = models.JSONField(help_text="A list file.")
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta(Owned.Meta):
        ordering = ["-updated_at", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.pk])


class Move(models.Model):
    """The whole state after one tap."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="moves")
    state = models.JSONField(default=dict)
    summary = models.TextField()
    #: The sender's idempotency key.
    key = models.CharField(max_length=64, blank=True)
    tab = models.CharField(
        max_length=64, blank=True, default="", help_text="The browser tab that made it."
    )
    #: False for an undo, and for a move that was undone.
    standing = models.BooleanField(default=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.summary
