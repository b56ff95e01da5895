from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from builder.battles.models import Battle
from builder.events.models import Event, Format, Player, Submission
from builder.lists.models import new_id
from builder.tournaments.engine import knockout
from builder.tournaments.engine.scoring import Band, Outcome, Result, Scoring
from builder.tournaments.engine.tie_breaks import TieBreak

POINTS: dict[str, Any] = {"max_digits": 4, "decimal_places": 1}
VICTORY_POINTS: dict[str, Any] = {"max_digits": 12, "decimal_places": 2}


class System(models.TextChoices):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin", "Round robin"


def usual_tie_breaks() -> list[str]:
    return [one.value for one in TieBreak]


class Tournament(models.Model):
    """How an event is paired and scored. An event without this row has the defaults."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="tournament")
    system = models.CharField(max_length=20, choices=System, default=System.SWISS)
    win = models.DecimalField(**POINTS, default=Decimal(3))
    draw = models.DecimalField(**POINTS, default=Decimal(1))
    loss = models.DecimalField(**POINTS, default=Decimal(0))
    bands = models.JSONField(default=list, blank=True, help_text="[margin, winner, loser] as text.")
    bye_points = models.DecimalField(**POINTS, null=True, blank=True)
    bye_victory_points = models.DecimalField(**VICTORY_POINTS, default=Decimal(0))
    tie_breaks = models.JSONField(default=usual_tie_breaks, blank=True)
    tables = models.PositiveSmallIntegerField(null=True, blank=True, help_text="In the hall.")
    minutes = models.PositiveSmallIntegerField(default=120, help_text="Of a new round.")
    finished_at = models.DateTimeField(null=True, blank=True)
    version = models.PositiveIntegerField(default=0, help_text="Goes up when the rules change.")

    def __str__(self) -> str:
        return str(self.event)

    @property
    def scoring(self) -> Scoring:
        bands = tuple(Band(*map(Decimal, band)) for band in self.bands)
        return Scoring(
            self.win, self.draw, self.loss, bands, self.bye_points, self.bye_victory_points
        )


class Entrant(models.Model):
    """What the pairing must know of a player. Most players need no such row."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="entrant")
    dropped = models.BooleanField(default=False)
    fixed_table = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return str(self.player)


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    seed = models.PositiveIntegerField(help_text="Decides between equally good pairings.")
    slots = models.PositiveSmallIntegerField(
        default=0, help_text="In the cut, how many games it has room for. Otherwise 0."
    )
    scenario = models.CharField(max_length=200, blank=True)
    format = models.ForeignKey(
        Format, models.SET_NULL, null=True, blank=True, help_text="None lets each player choose."
    )
    lists_shown = models.BooleanField(default=False, help_text="Though not both have chosen.")
    minutes = models.PositiveSmallIntegerField()
    clock_used = models.DurationField(default=timedelta, help_text="Until it was last paused.")
    clock_started_at = models.DateTimeField(null=True, blank=True, help_text="While it runs.")
    paired_at = models.DateTimeField(default=timezone.now)
    published_at = models.DateTimeField(null=True, blank=True, help_text="None for a draft.")
    version = models.CharField(max_length=12, default=new_id, help_text="New with each change.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_each")]

    def __str__(self) -> str:
        return knockout.name(self.slots) if self.slots else f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.event_id, self.number])

    @property
    def time_used(self) -> timedelta:
        now = timezone.now()
        return self.clock_used + (now - (self.clock_started_at or now))

    @property
    def seconds_left(self) -> float:
        return max(self.minutes * 60 - self.time_used.total_seconds(), 0)


class Pairing(models.Model):
    """Its players never change. Pairing them otherwise makes a new row, with a new address."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    slot = models.PositiveSmallIntegerField(default=0, help_text="In the bracket of a cut.")
    table = models.PositiveSmallIntegerField(null=True, blank=True, help_text="None for a bye.")
    first = models.ForeignKey(Player, models.PROTECT, related_name="first_in")
    second = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="second_in"
    )
    first_choice = models.ForeignKey(
        Submission, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    second_choice = models.ForeignKey(
        Submission, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    battle = models.ForeignKey(Battle, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        ordering = [F("table").asc(nulls_last=True), "pk"]
        constraints = [models.CheckConstraint(condition=~Q(first=F("second")), name="two_players")]

    def __str__(self) -> str:
        return f"{self.first} v {self.second}" if self.second else f"{self.first} has a bye"

    def get_absolute_url(self) -> str:
        return reverse("pairing", args=[self.round.event_id, self.pk])

    @property
    def players(self) -> list[Player]:
        return [self.first, self.second] if self.second else [self.first]

    def side_of(self, player: Player | None) -> int | None:
        ids = [self.first_id, self.second_id]
        return ids.index(player.pk) if player and player.pk in ids else None


class AnnulledGame(models.Model):
    """Keeps the log and the battle of a game that was unpaired. It counts for nothing."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="annulled_games")
    round_number = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField(null=True, blank=True)
    first = models.ForeignKey(Player, models.PROTECT, related_name="+")
    second = models.ForeignKey(Player, models.PROTECT, related_name="+")
    battle = models.ForeignKey(Battle, models.PROTECT, null=True, blank=True, related_name="+")
    annulled_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.first} v {self.second}"

    @property
    def players(self) -> list[Player]:
        return [self.first, self.second]


class Report(models.Model):
    """A line of a game's log, which is only ever added to."""

    pairing = models.ForeignKey(
        Pairing, models.PROTECT, null=True, blank=True, related_name="reports"
    )
    annulled_game = models.ForeignKey(
        AnnulledGame, models.PROTECT, null=True, blank=True, related_name="reports"
    )
    side = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="0 or 1 for a player's. None for an organiser's."
    )
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    outcome = models.CharField(
        max_length=20,
        choices=[(one.value, one.value) for one in Outcome],
        blank=True,
        help_text="Empty if an organiser cleared the result.",
    )
    first_score = models.DecimalField(**VICTORY_POINTS, default=Decimal(0))
    second_score = models.DecimalField(**VICTORY_POINTS, default=Decimal(0))
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(pairing__isnull=False, annulled_game__isnull=True)
                | Q(pairing__isnull=True, annulled_game__isnull=False),
                name="report_of_one_game",
            )
        ]

    def __str__(self) -> str:
        return f"{self.pairing or self.annulled_game}: {self.outcome}"

    @property
    def result(self) -> Result | None:
        scores = self.first_score, self.second_score
        return Result(Outcome(self.outcome), scores) if self.outcome else None


class Placing(models.Model):
    """A copy of a finished tournament's standings, for the club's page. A correction renews it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="placing")
    place = models.PositiveIntegerField()
    out_of = models.PositiveIntegerField()
    wins = models.PositiveSmallIntegerField()
    draws = models.PositiveSmallIntegerField()
    losses = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.player}: {self.place}"
