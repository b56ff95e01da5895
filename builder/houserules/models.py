from django.conf import settings
from django.db import models

from builder.clubs.models import Membership
from rules.models import RuleSet


class PlayerRuleSet(models.Model):
    """Records which player owns a private rule set that is no club's."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="rulesets")
    ruleset = models.OneToOneField(RuleSet, models.CASCADE, related_name="keeper")

    def __str__(self) -> str:
        return f"{self.ruleset} of {self.user}"


class Origin(models.Model):
    """Where a club's rule set came from, so that its changes can be worked out."""

    ruleset = models.OneToOneField(RuleSet, models.CASCADE, related_name="origin")
    base = models.ForeignKey(
        RuleSet,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="What its first version was copied from.",
    )
    parent = models.ForeignKey(
        RuleSet,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="What this version was copied from.",
    )

    def __str__(self) -> str:
        return f"The origin of {self.ruleset}"


class Announcement(models.Model):
    """A published version whose changes a member has not yet read."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    ruleset = models.ForeignKey(RuleSet, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.ruleset} for {self.member}"
