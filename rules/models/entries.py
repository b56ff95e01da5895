from django.db import models
from django.db.models import F, Q

from rules.engine.catalogue import CONFIDENCE
from rules.models.rulesets import KeyedRow, Row


class Faction(KeyedRow):
    name = models.CharField(max_length=200)
    initiative = models.SmallIntegerField(null=True, blank=True)


class Stat(Row):
    """A figure that the game's entries have, or its weapons."""

    key = models.CharField(max_length=100)
    label = models.CharField(max_length=200)
    of = models.CharField(max_length=20, choices={"entry": "Entry", "weapon": "Weapon"})
    type = models.CharField(max_length=20)
    minimum = models.IntegerField(null=True, blank=True)
    maximum = models.IntegerField(null=True, blank=True)
    at_most = models.CharField(max_length=100, blank=True)
    track = models.BooleanField(default=False)

    class Meta(Row.Meta):
        constraints = [
            models.UniqueConstraint(fields=["ruleset", "of", "key"], name="one_stat_per_key")
        ]

    def __str__(self) -> str:
        return self.label


class Entry(KeyedRow):
    """A ship, wing, unit or other thing that a list can hold."""

    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=100)
    faction = models.ForeignKey(Faction, models.CASCADE, null=True, blank=True)
    group = models.CharField(max_length=200, blank=True)
    variant_of = models.ForeignKey("self", models.CASCADE, null=True, blank=True)
    level = models.CharField(max_length=100, blank=True)
    cost = models.IntegerField(default=0)
    min_cost = models.IntegerField(null=True, blank=True)
    per_purchase = models.PositiveSmallIntegerField(default=1)
    service_from = models.PositiveSmallIntegerField(null=True, blank=True)
    service_to = models.PositiveSmallIntegerField(null=True, blank=True)
    stats = models.JSONField(default=dict, blank=True, help_text="By the key of each stat.")
    traits = models.JSONField(default=list, blank=True)
    tags = models.JSONField(default=list, blank=True)
    details = models.JSONField(default=list, blank=True)
    abilities = models.JSONField(default=list, blank=True)
    presets = models.JSONField(default=dict, blank=True)
    confidence = models.CharField(max_length=20, blank=True, choices=dict(CONFIDENCE))
    note = models.TextField(blank=True)

    class Meta(KeyedRow.Meta):
        verbose_name_plural = "entries"
        constraints = [
            *KeyedRow.Meta.constraints,
            models.CheckConstraint(
                condition=Q(per_purchase__gte=1), name="purchase_buys_something"
            ),
            models.CheckConstraint(
                condition=Q(service_from__lte=F("service_to")), name="service_dates_in_order"
            ),
        ]


class Weapon(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="weapons")
    name = models.CharField(max_length=200)
    range = models.PositiveSmallIntegerField(null=True, blank=True)
    arc = models.CharField(max_length=200, blank=True)
    dice = models.PositiveSmallIntegerField(null=True, blank=True)
    traits = models.JSONField(default=list, blank=True)
    ordnance = models.BooleanField(default=False)
    stats = models.JSONField(default=dict, blank=True, help_text="By the key of each stat.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Craft(models.Model):
    carrier = models.ForeignKey(Entry, models.CASCADE, related_name="craft")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    flights = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "craft"
        constraints = [
            models.CheckConstraint(condition=Q(flights__gte=1), name="craft_has_flights")
        ]

    def __str__(self) -> str:
        return f"{self.flights} flights"
