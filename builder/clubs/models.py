from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from builder.lists.models import FleetList, new_id, new_token
from rules.models import RuleSet


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    name = models.CharField(max_length=200)
    invitation = models.CharField(
        max_length=40, blank=True, db_index=True, default=new_token, help_text="Empty if revoked."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])


class Role(models.TextChoices):
    OWNER = "owner"
    ORGANISER = "organiser"
    MEMBER = "member"


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.club}"

    @property
    def organises(self) -> bool:
        return self.role in (Role.OWNER, Role.ORGANISER)

    @property
    def owns(self) -> bool:
        return self.role == Role.OWNER


class Listing(models.Model):
    """A list in a club's library. Members see its current revision."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="listings", db_index=False)
    fleet_list = models.ForeignKey(FleetList, models.CASCADE, related_name="listings")
    with_notes = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["club", "-id"], name="library_order")]
        constraints = [models.UniqueConstraint(fields=["club", "fleet_list"], name="one_listing")]

    def __str__(self) -> str:
        return f"{self.fleet_list} in {self.club}"

    def get_absolute_url(self) -> str:
        return reverse("listing", args=[self.club_id, self.fleet_list_id])


class Comment(models.Model):
    """Not tied to the Listing, so that it returns if a withdrawn list is shared again."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="comments")
    fleet_list = models.ForeignKey(FleetList, models.CASCADE, related_name="comments")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="comments")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text[:50]


class ClubRuleSet(models.Model):
    """Records which club owns a private rule set, draft or published."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="rulesets")
    ruleset = models.OneToOneField(RuleSet, models.CASCADE, related_name="holder")

    def __str__(self) -> str:
        return f"{self.ruleset} of {self.club}"
