from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from builder.battles.models import Battle
from builder.clubs.models import Club
from builder.games.emblems import Emblem, emblem_for
from builder.lists.models import FleetList, new_id
from rules import games, store
from rules.engine.campaign.changes import BATTLES, ENDED, Change
from rules.engine.campaign.changes import Entry as LedgerEntry
from rules.engine.campaign.rules import CampaignRules
from rules.engine.campaign.setup import Setup
from rules.models import RuleSet

FORMER_PLAYER = "A former player"


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="campaigns")
    ruleset = models.ForeignKey(RuleSet, models.PROTECT, related_name="campaigns")
    name = models.CharField(max_length=200)
    setup = models.JSONField(help_text="Its resources, places, starting settings and figures.")
    created_at = models.DateTimeField(default=timezone.now)

    # For pages that show many campaigns. Every entry works these out again from the ledger.
    turn = models.PositiveIntegerField(default=1)
    step = models.CharField(max_length=16, default=BATTLES)

    class Meta:
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    def read_rules(self) -> CampaignRules:
        evaluator = store.evaluator(self.ruleset)
        return games.campaign_for(evaluator)(evaluator, Setup.from_data(self.setup))

    @property
    def ended(self) -> bool:
        return self.step == ENDED

    @property
    def stage(self) -> str:
        """Such as “Turn 2: battles”."""
        turn = f"{games.turn_noun(self.ruleset.game.key)} {self.turn}"
        return f"Ended after {turn}" if self.ended else f"{turn.capitalize()}: {self.step}"


class Player(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="players")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="campaign_places"
    )
    title = models.TextField(help_text="The name of the list that the roster began as.")
    faction = models.TextField(blank=True, default="", help_text="Its key, for the emblem.")
    active = models.BooleanField(default=False, help_text="Worked out from the ledger.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_roster_each")]

    def __str__(self) -> str:
        return self.user.username if self.user else FORMER_PLAYER

    def get_absolute_url(self) -> str:
        return reverse("campaign-roster", args=[self.campaign_id, self.pk])

    @property
    def emblem(self) -> Emblem:
        return emblem_for(self.campaign.ruleset.game.key, self.faction)


class Engagement(models.Model):
    """One battle of a campaign, from its arranging to its report."""

    class Status(models.TextChoices):
        OPEN = "open"
        APPLIED = "applied"
        CANCELLED = "cancelled"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="engagements")
    turn = models.PositiveIntegerField()
    scenario = models.TextField(blank=True, default="", help_text="Its name.")
    place = models.CharField(max_length=40, blank=True, default="", help_text="What is at stake.")
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    battle = models.ForeignKey(
        Battle, models.PROTECT, null=True, blank=True, related_name="+", help_text="Table mode's."
    )
    report = models.JSONField(null=True, blank=True)
    version = models.PositiveIntegerField(default=0, help_text="Of the report.")
    key = models.CharField(max_length=64, help_text="Its arranger's idempotency key.")

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_arranging")]

    def __str__(self) -> str:
        return self.scenario or "Battle"

    def get_absolute_url(self) -> str:
        return reverse("campaign-battle", args=[self.campaign_id, self.pk])

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN


class Force(models.Model):
    """One side of an engagement. Side 0 attacks."""

    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="forces")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="forces")
    settings = models.JSONField(help_text="The list settings that the battle fixes.")
    draft = models.ForeignKey(
        FleetList,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="In the editor.",
    )
    document = models.JSONField(null=True, blank=True, help_text="The list file that was sent.")
    purchases = models.JSONField(default=list, blank=True, help_text="The ids of its lines.")
    brought = models.JSONField(default=dict, blank=True, help_text="Its ships, with their marks.")
    confirmed = models.BooleanField(default=False, help_text="Its player agrees with the report.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["engagement", "number"], name="two_forces")]

    def __str__(self) -> str:
        return f"Force {self.pk}"

    @property
    def sent(self) -> bool:
        return bool(self.purchases)


class Entry(models.Model):
    """A line of the ledger, which is only ever added to. `rules.engine.campaign` adds them up."""

    class Kind(models.TextChoices):
        SETUP = "setup"
        STEP = "step"
        JOINING = "joining"
        PRESENCE = "presence"
        ORDER = "order"
        BATTLE = "battle"
        AWARD = "award"
        REVERSAL = "reversal"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    turn = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=Kind)
    reason = models.TextField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="campaign_entries"
    )
    changes = models.JSONField(default=list, blank=True)
    reverses = models.PositiveIntegerField(null=True, blank=True, help_text="An entry's number.")
    engagement = models.ForeignKey(Engagement, models.RESTRICT, null=True, blank=True)
    key = models.CharField(max_length=64, help_text="Its author's idempotency key.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_ledger_number"),
            models.UniqueConstraint(fields=["campaign", "key"], name="one_ledger_key"),
            models.UniqueConstraint(fields=["campaign", "reverses"], name="one_reversal_per_entry"),
        ]

    def __str__(self) -> str:
        return self.reason

    def get_absolute_url(self) -> str:
        return reverse("campaign-entry", args=[self.campaign_id, self.number])

    @property
    def author_name(self) -> str:
        return self.author.username if self.author else FORMER_PLAYER

    @cached_property
    def line(self) -> LedgerEntry:
        made = tuple(Change(**change) for change in self.changes)
        return LedgerEntry(self.number, self.turn, made, self.reverses)
