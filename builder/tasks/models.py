import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone


def new_id() -> str:
    return secrets.token_hex(12)


class Task(models.Model):
    """Long work: who asked for it, how far it has come, and how it ended."""

    id = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)
    kind = models.CharField(max_length=200, help_text="The import path of its class of `Work`.")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="tasks"
    )
    arguments = models.JSONField(default=dict)
    key = models.CharField(max_length=64, help_text="A digest of the kind, owner and arguments.")
    title = models.TextField()
    origin = models.TextField(blank=True, help_text="The address of the page that started it.")

    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    position = models.JSONField(null=True, blank=True, help_text="Where its next step begins.")

    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True)
    address = models.TextField(blank=True, help_text="Of the page that it made, if any.")
    file = models.CharField(max_length=40, blank=True, help_text="The file that it made, if any.")

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["key"], condition=Q(finished_at=None), name="one_unfinished_task_per_key"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("task", args=[self.pk])

    @property
    def percent(self) -> int:
        return min(100 * self.done // max(self.total, 1), 99)


class Chunk(models.Model):
    """Part of a task's file. Files are rows so that every app server can read them."""

    #: No foreign key: an upload is stored before its task, and chunks are deleted after theirs.
    task = models.CharField(max_length=24)
    file = models.CharField(max_length=40)
    number = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    content = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["task", "file", "number"], name="one_chunk_per_number")
        ]

    def __str__(self) -> str:
        return f"Part {self.number} of {self.file}"
