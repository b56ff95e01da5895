from django.db import models
from django.db.models import Q

from builder.lists.models import Owned


class Collection(Owned):
    """Someone's miniatures for one game, under any of its rule sets."""

    game = models.CharField(max_length=100)
    counts = models.JSONField(default=dict, help_text="By entry key. No count is zero.")

    class Meta(Owned.Meta):
        constraints = [
            *Owned.Meta.constraints,
            models.UniqueConstraint(fields=["owner", "game"], name="one_collection_per_user"),
            models.UniqueConstraint(
                fields=["visitor", "game"],
                condition=~Q(visitor=""),
                name="one_collection_per_visitor",
            ),
        ]

    def __str__(self) -> str:
        return self.game


class AppliedKey(models.Model):
    """The idempotency key of an edit that a collection has had, so that a retry does nothing."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="keys", db_index=False)
    key = models.CharField(max_length=64)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["collection", "key"], name="one_edit_per_key")
        ]

    def __str__(self) -> str:
        return self.key
