"""The terms on which entries are taken: options, prices, constraints, scenarios and notes."""

from django.db import models
from django.db.models import F, Q

from rules.engine.catalogue import SOURCES
from rules.engine.verdict import SEVERITIES
from rules.models.rulesets import KeyedRow, Row


class Option(Row):
    key = models.CharField(max_length=100)
    label = models.CharField(max_length=200)
    type = models.CharField(max_length=20)
    match = models.JSONField(null=True, blank=True, help_text="Empty for a setting of the list.")
    choices = models.JSONField(default=list, blank=True)
    minimum = models.IntegerField(null=True, blank=True)
    maximum = models.IntegerField(null=True, blank=True)
    default = models.JSONField(null=True, blank=True)
    default_from = models.CharField(max_length=100, blank=True)
    required = models.BooleanField(default=False)
    initial = models.JSONField(null=True, blank=True)
    fixed = models.BooleanField(default=False)
    primary = models.BooleanField(default=False)
    personal = models.BooleanField(default=False)
    entered = models.BooleanField(default=False)
    house_rule = models.BooleanField(default=False)
    help = models.TextField(blank=True)

    class Meta(Row.Meta):
        constraints = [
            models.CheckConstraint(condition=Q(minimum__lte=F("maximum")), name="range_in_order")
        ]

    def __str__(self) -> str:
        return self.label


class Price(KeyedRow):
    label = models.CharField(max_length=200)
    match = models.JSONField(null=True, blank=True, help_text="Empty for a charge on the list.")
    amount = models.IntegerField(default=1)
    times = models.CharField(max_length=100, blank=True)
    by = models.CharField(max_length=100, blank=True)
    table = models.CharField(max_length=100, blank=True)
    per = models.CharField(max_length=100, blank=True, default="")
    when = models.JSONField(default=dict, blank=True)
    section = models.CharField(max_length=100, blank=True)
    after_minimum = models.BooleanField(default=False)
    source = models.CharField(max_length=20, choices=dict(SOURCES))


class Rate(Row):
    table = models.CharField(max_length=100)
    value = models.CharField(max_length=200)
    points = models.IntegerField()

    class Meta(Row.Meta):
        constraints = [
            models.UniqueConstraint(fields=["ruleset", "table", "value"], name="one_rate_per_value")
        ]

    def __str__(self) -> str:
        return f"{self.table}: {self.value}"


class Constraint(KeyedRow):
    kind = models.CharField(max_length=100)
    name = models.CharField(max_length=200)
    code = models.CharField(max_length=100, blank=True)
    severity = models.CharField(max_length=20, choices={s: s.title() for s in SEVERITIES})
    source = models.CharField(max_length=20, choices=dict(SOURCES))
    text = models.TextField(blank=True)
    when = models.JSONField(default=dict, blank=True)
    unless = models.JSONField(default=dict, blank=True)
    params = models.JSONField(default=dict, blank=True)

    class Meta(KeyedRow.Meta):
        constraints = [
            *KeyedRow.Meta.constraints,
            models.CheckConstraint(condition=Q(severity__in=SEVERITIES), name="known_severity"),
        ]


class Scenario(KeyedRow):
    name = models.CharField(max_length=200)
    settings = models.JSONField(default=dict, blank=True)
    attacking = models.BooleanField(default=False)
    source = models.CharField(max_length=20, choices=dict(SOURCES))
    text = models.TextField(blank=True)


class Note(Row):
    topic = models.CharField(max_length=200)
    source = models.CharField(max_length=20, choices=dict(SOURCES))
    text = models.TextField()
    when = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return self.topic
