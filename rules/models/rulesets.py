from typing import ClassVar

from django.db import models
from django.db.models import Q

from rules.engine.roster import RuleSetRef


class Game(models.Model):
    key = models.CharField(max_length=100)
    scope = models.CharField(
        max_length=100,
        blank=True,
        default="",
        help_text="For uploaded data, whose it is. No one else sees the name that it gives a game.",
    )
    name = models.CharField(max_length=200)
    summary = models.CharField(max_length=200, blank=True)
    accent = models.CharField(max_length=20)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["key", "scope"], name="one_game_per_scope")]

    def __str__(self) -> str:
        return self.name


class RuleSet(models.Model):
    """One version of a game's rules. A draft until it is published, and then never changed."""

    class Format(models.TextChoices):
        BATTLELINE = "battleline", "Battleline"
        BATTLESCRIBE = "battlescribe", "BattleScribe"

    game = models.ForeignKey(Game, models.PROTECT, related_name="rulesets")
    key = models.CharField(max_length=100)
    version = models.PositiveIntegerField()
    name = models.CharField(max_length=200)
    format = models.CharField(max_length=20, choices=Format, default=Format.BATTLELINE)
    game_details = models.JSONField(
        default=dict, blank=True, help_text="The game's name, summary and accent in this version."
    )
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

    @property
    def has_rows(self) -> bool:
        """Whether its content is rows that can be edited, and not another program's `DataFiles`."""
        return self.format == self.Format.BATTLELINE


class DataFiles(models.Model):
    """The whole content of a rule set in another program's format."""

    ruleset = models.OneToOneField(RuleSet, models.CASCADE, related_name="data_files")
    revisions = models.JSONField(help_text="Of the game system and of each catalogue, by id.")
    packed = models.BinaryField(help_text="The documents, as compressed JSON.")

    class Meta:
        verbose_name_plural = "data files"

    def __str__(self) -> str:
        return f"The data of {self.ruleset}"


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
