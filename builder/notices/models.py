import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Notice(models.Model):
    """Something that one user is told once. `kinds.visible` says whether they may still see it."""

    # Notices are written under a club's lock. A constraint would wait for the user's row, which
    # an account's deletion holds while it waits for that club.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices", db_constraint=False
    )
    kind = models.CharField(max_length=40)
    subject = models.CharField(max_length=64, help_text="The id of where it happened.")
    item = models.BigIntegerField(default=0, help_text="The id or number of what happened there.")
    text = models.TextField()
    detail = models.TextField(blank=True)
    address = models.TextField(help_text="Of the page that it is about.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    unread = models.BooleanField(default=True)
    mail_at = models.DateTimeField(null=True, blank=True, help_text="Set while an e-mail is owed.")

    class Meta:
        ordering = ["-pk"]
        indexes = [
            models.Index(fields=["user"], condition=Q(unread=True), name="unread_notices"),
            models.Index(fields=["mail_at"], condition=Q(mail_at__isnull=False), name="owed_mail"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "subject", "item", "user"], name="one_notice_per_item"
            )
        ]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return reverse("notice", args=[self.pk])


class Subscription(models.Model):
    """A user's wish for notices by e-mail. Its tokens go only to the address, never to a page."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="subscription"
    )
    address = models.EmailField()
    confirmed = models.BooleanField(default=False, help_text="By the link that was sent there.")
    active = models.BooleanField(default=True)
    confirm_token = models.CharField(max_length=40, unique=True, default=new_token)
    stop_token = models.CharField(max_length=40, unique=True, default=new_token)

    def __str__(self) -> str:
        return self.address
