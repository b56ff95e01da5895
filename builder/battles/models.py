from django.db import models
from django.urls import reverse
from django.utils import timezone

from builder.lists.models import Counted, Owned, new_id, new_token
from rules.engine.table import moves
from rules.models import RuleSet


class Battle(Counted):
    """Its owner invites the opponent, and it counts against their quota."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    name = models.TextField()
    updated_at = models.DateTimeField(default=timezone.now)
    version = models.PositiveIntegerField(default=0, help_text="Goes up with every change.")
    setup = models.PositiveIntegerField(
        default=0, help_text="The version of the last change that was not a move."
    )
    both_sides = models.BooleanField(default=False, help_text="Each player may change either side.")
    arranged = models.BooleanField(
        default=False, help_text="A tournament or a campaign has fixed its players and lists."
    )
    caption = models.TextField(blank=True, default="")
    link = models.TextField(blank=True, default="", help_text="The page that it was arranged on.")
    winner = models.PositiveSmallIntegerField(null=True, blank=True, help_text="None for a draw.")
    finished_at = models.DateTimeField(null=True, blank=True)
    report_token = models.CharField(max_length=32, blank=True, default="", db_index=True)

    class Meta(Owned.Meta):
        ordering = ["-updated_at", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.pk])


class Side(Owned):
    """Held by a user, a visitor or nobody. Playing and editing never touch each other's list."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides")
    number = models.PositiveSmallIntegerField(help_text="0 or 1.")
    player = models.TextField(blank=True, default="")
    token = models.CharField(
        max_length=32,
        blank=True,
        default=new_token,
        db_index=True,
        help_text="Of the link that takes this side. Empty once its player has left.",
    )
    title = models.TextField(blank=True, default="", help_text="The list's.")
    ruleset = models.ForeignKey(
        RuleSet, models.PROTECT, null=True, blank=True, related_name="sides"
    )
    document = models.JSONField(null=True, blank=True, help_text="A list file.")
    source = models.TextField(blank=True, default="", help_text="The list that it was copied from.")
    start = models.JSONField(default=list, blank=True, help_text="The marks that its units bring.")
    score = models.FloatField(null=True, blank=True, help_text="In the result.")
    confirmed = models.BooleanField(default=False)

    class Meta(Owned.Meta):
        ordering = ["number"]
        constraints = [
            *Owned.Meta.constraints,
            models.UniqueConstraint(fields=["battle", "number"], name="one_side_per_number"),
        ]

    def __str__(self) -> str:
        return self.player or self.title or f"Player {self.number + 1}"

    @property
    def held(self) -> bool:
        return bool(self.owner_id or self.visitor)

    @property
    def join_url(self) -> str:
        """Empty unless the side is free to take."""
        return reverse("join-battle", args=[self.token]) if self.token and not self.held else ""


class Move(models.Model):
    """A line of the log, which is only ever added to. `rules.engine.table.moves` explains it."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="moves")
    key = models.CharField(max_length=64, help_text="Its id, which its sender minted.")
    version = models.PositiveIntegerField(default=0, help_text="The battle's, when it arrived.")
    clock = models.BigIntegerField(default=0)
    side = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="None if it concerns both."
    )
    changes = models.JSONField(default=list, blank=True)
    stage = models.PositiveIntegerField(null=True, blank=True)
    undoes = models.CharField(max_length=64, blank=True, default="")
    by = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The side whose player made it."
    )
    summary = models.TextField()
    made_at = models.DateTimeField(
        null=True, blank=True, help_text="When it arrived. Release 0.1 kept no times."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["battle", "key"], name="one_move_per_key")]

    def __str__(self) -> str:
        return self.summary

    @property
    def played(self) -> moves.Move:
        changes = tuple(moves.Change(**change) for change in self.changes)
        return moves.Move(self.key, self.clock, self.side or 0, changes, self.stage, self.undoes)
