import json
import secrets
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from pydantic import TypeAdapter

from builder.games.emblems import Emblem, emblem_for
from builder.lists import patches
from rules.engine import listfile
from rules.engine.profile import DepartedEntry
from rules.engine.roster import Roster, Selection
from rules.models import RuleSet

ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
DEPARTED = TypeAdapter(dict[str, DepartedEntry], config={"defer_build": True})
#: Matches the lists that are `FleetList.unchecked`.
UNCHECKED = Q(ruleset=None) & ~Q(faction="")


def new_id() -> str:
    return "".join(secrets.choice(ID_LETTERS) for _ in range(12))


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Owned(models.Model):
    """Belongs to a user, or else to a visitor."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="%(class)ss"
    )
    visitor = models.CharField(max_length=64, blank=True, db_index=True)

    class Meta:
        abstract = True
        constraints: ClassVar[list[models.BaseConstraint]] = [
            models.CheckConstraint(
                condition=Q(owner__isnull=True) | Q(visitor=""), name="%(class)s_has_one_owner"
            )
        ]


class Counted(Owned):
    """Counts against its owner's quota."""

    stored_bytes = models.BigIntegerField(
        null=True, blank=True, help_text="Leaves out what was stored before there were quotas."
    )

    class Meta(Owned.Meta):
        abstract = True


class Folder(Owned):
    """A heading under which its owner files lists. Nobody else sees it."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    name = models.TextField()
    key = models.TextField(help_text="The name without case, which no other of its owner's has.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta(Owned.Meta):
        ordering = ["key"]
        constraints = [
            *Owned.Meta.constraints,
            models.UniqueConstraint(fields=["owner", "key"], name="one_folder_name_per_user"),
            models.UniqueConstraint(
                fields=["visitor", "key"],
                condition=~Q(visitor=""),
                name="one_folder_name_per_visitor",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('lists')}?folder={self.pk}"


class FleetList(Counted):
    """A list's identity. Its content is its newest Revision."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    head = models.PositiveIntegerField(default=0, help_text="The number of the newest revision.")
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)
    binned_at = models.DateTimeField(null=True, blank=True)
    folder = models.ForeignKey(Folder, models.SET_NULL, null=True, blank=True, related_name="lists")
    grouping = models.CharField(
        max_length=16, blank=True, default="", help_text="How the editor groups its rows."
    )

    # Tells a tab's own edits from those that it has not seen. See `edits.Context.missed_edits`.
    tab = models.CharField(
        max_length=64, blank=True, default="", help_text="The browser tab that made the last edit."
    )
    tab_since = models.PositiveIntegerField(
        default=0, help_text="That tab made every revision after this one."
    )

    # For pages that show many lists. Every write works these out again from the whole list.
    ruleset = models.ForeignKey(
        RuleSet, models.PROTECT, null=True, blank=True, related_name="lists"
    )
    name = models.TextField()
    headline = models.TextField()
    faction = models.TextField(blank=True, default="", help_text="Its key, for the emblem.")
    legal = models.BooleanField(default=False)
    empty = models.BooleanField(default=False)
    total = models.TextField()
    terms = models.TextField(blank=True)
    size = models.FloatField(default=0, help_text="The points limit, or else the total.")
    keywords = models.TextField(blank=True)
    headline_words = models.TextField(blank=True)
    entry_words = models.TextField(blank=True)

    class Meta(Owned.Meta):
        verbose_name = "list"
        ordering = ["-updated_at", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("editor", args=[self.pk])

    @property
    def unchecked(self) -> bool:
        """It is a saved roster without its data. No other list has a faction and no rule set."""
        return self.ruleset_id is None and bool(self.faction)

    @property
    def emblem(self) -> Emblem:
        return emblem_for(self.ruleset.game.key if self.ruleset else "", self.faction)


class Baseline(models.Model):
    """A long list's file at one moment. Revisions near it store only how they differ."""

    fleet_list = models.ForeignKey(FleetList, models.CASCADE, related_name="baselines")
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"Baseline {self.pk}"

    @cached_property
    def content(self) -> bytes:
        return patches.apply(bytes(self.packed))


class Revision(models.Model):
    """The whole list after one edit. Its content never changes."""

    fleet_list = models.ForeignKey(
        FleetList, models.CASCADE, related_name="revisions", db_index=False
    )
    number = models.PositiveIntegerField()
    ruleset = models.ForeignKey(
        RuleSet, models.PROTECT, null=True, blank=True, related_name="revisions"
    )
    #: The event format that the list is being built against.
    format = models.ForeignKey(
        "events.Format", models.SET_NULL, null=True, blank=True, related_name="revisions"
    )
    overlay = models.CharField(
        max_length=40, blank=True, default="", db_default="", help_text="See `overlays.py`."
    )
    # Read these three through `document`.
    whole = models.JSONField(db_column="document", help_text="A list file, or only its player.")
    baseline = models.ForeignKey(
        Baseline, models.DO_NOTHING, null=True, blank=True, related_name="+", db_index=False
    )
    patch = models.BinaryField(null=True, blank=True)
    departed = models.JSONField(
        null=True, blank=True, help_text="The last names and stats of entries that its rules lack."
    )
    summary = models.TextField()
    #: What Undo would take back. After an undo or a redo, that differs from `summary`.
    action = models.TextField()
    undo_to = models.PositiveIntegerField(null=True, blank=True)
    redo_to = models.PositiveIntegerField(null=True, blank=True)
    printed = models.BooleanField(default=False, help_text="A printed revision is kept for good.")
    #: The sender's idempotency key.
    key = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(
                fields=["fleet_list", "number"], name="one_revision_per_number"
            ),
            models.UniqueConstraint(fields=["fleet_list", "key"], name="one_revision_per_key"),
        ]
        indexes = [
            models.Index(
                fields=["baseline"], condition=Q(baseline__isnull=False), name="patched_revisions"
            )
        ]

    def __str__(self) -> str:
        return f"Revision {self.number}"

    @property
    def document(self) -> dict[str, Any]:
        """The list file."""
        document: dict[str, Any] = self.whole
        if self.patch is not None and self.baseline:
            document = json.loads(patches.apply(bytes(self.patch), self.baseline.content))
        return document

    @document.setter
    def document(self, document: dict[str, Any]) -> None:
        self.whole, self.baseline, self.patch = document, None, None

    @cached_property
    def roster(self) -> Roster:
        roster = listfile.restore(self.document)
        if self.departed:
            return replace(roster, departed=DEPARTED.validate_python(self.departed))
        return roster


class Share(models.Model):
    """A read-only link to the current list, or to one revision. Deleting it revokes it."""

    token = models.CharField(max_length=40, unique=True, default=new_token)
    fleet_list = models.ForeignKey(FleetList, models.CASCADE, related_name="shares")
    revision = models.ForeignKey(
        Revision, models.RESTRICT, null=True, blank=True, related_name="shares"
    )
    with_notes = models.BooleanField(default=False)
    #: Set on the link in a printed QR code. Revoking the parent link revokes this one too.
    parent = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="printed"
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["parent", "revision"], name="one_printed_link_per_revision"
            )
        ]

    def __str__(self) -> str:
        return f"Link {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("shared", args=[self.token])


class Design(Counted):
    """A selection that is saved for use in other lists."""

    game = models.CharField(max_length=200)
    name = models.TextField()
    document = models.JSONField(help_text="A selection, as in a list file.")

    class Meta(Owned.Meta):
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def selection(self) -> Selection:
        return listfile.restore_selection(self.document)


class OwnPrice(Owned):
    """The last price that a player entered for something. Lists hold their own copies of it."""

    game = models.CharField(max_length=200)
    key = models.CharField(max_length=16, help_text="Stands for what the price is for.")
    document = models.JSONField(help_text="A selection with just that price and its figures.")

    class Meta(Owned.Meta):
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.selection.name or self.selection.entry

    @property
    def selection(self) -> Selection:
        return listfile.restore_selection(self.document)
