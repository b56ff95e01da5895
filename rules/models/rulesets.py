from typing import ClassVar

from django.db import models
from django.db.models import Q

from rules.engine.roster import RuleSetRef


class Game(models.Model):
    key = models.CharField(max_length=100, unique=True)
    name = models.CharField(max_length=200)
    summary = models.CharField(max_length=200, blank=True)
    accent = models.CharField(max_length=20)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class RuleSet(models.Model):
    """One version of a game's rules. A draft until it is published, and then never changed."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="rulesets")
    key = models.CharField(max_length=100)
    version = models.PositiveIntegerField()
    name = models.CharField(max_length=200)
    based_on = models.TextField(blank=True)
    credits = models.TextField(blank=True)
    digest = models.CharField(max_length=64, db_index=True)
    public = models.BooleanField(default=False)
    fingerprint = models.CharField(
        max_length=64, blank=True, help_text="Of the bundled files that it was loaded from."
    )
    published_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["game_id", "key", "-version"]
        constraints = [
            models.UniqueConstraint(fields=["key", "version"], name="one_ruleset_per_version"),
            models.CheckConstraint(
                condition=Q(public=False) | Q(published_at__isnull=False), name="no_public_draft"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name}, version {self.version}"

    @property
    def ref(self) -> RuleSetRef:
        return RuleSetRef(self.key, self.version, self.digest)


class Row(models.Model):
    """A part of a rule set. Rows keep the order in which they were written."""

    ruleset = models.ForeignKey(RuleSet, models.CASCADE, related_name="%(class)s_rows")

    class Meta:
        abstract = True
        ordering = ["pk"]


class KeyedRow(Row):
    key = models.CharField(max_length=100)

    class Meta(Row.Meta):
        abstract = True
        constraints: ClassVar[list[models.BaseConstraint]] = [
            models.UniqueConstraint(fields=["ruleset", "key"], name="one_%(class)s_per_key")
        ]

    def __str__(self) -> str:
        return self.key
