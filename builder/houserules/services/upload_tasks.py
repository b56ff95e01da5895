"""An upload of game data: read at once if it is small, and otherwise as a task."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from builder.clubs.services.members import checked_name, memberships
from builder.core.jobs import Busy
from builder.houserules import owners
from builder.houserules.owners import Author, Player
from builder.houserules.services import uploads
from builder.tasks import files
from builder.tasks import services as tasks
from builder.tasks.models import Task
from builder.tasks.work import Work
from rules import archives
from rules.engine.text import counted
from rules.models import RuleSet

#: The most bytes, unpacked, that are read within the request.
AT_ONCE = 300_000


def ask_for(member: Author, contents: Mapping[str, bytes], name: str = "") -> list[RuleSet] | Task:
    owners.require_editor(member)
    name = name and checked_name(name, "The name")
    if archives.unpacked_size(contents, settings.LIMITS) <= AT_ONCE:
        with suppress(Busy):
            return uploads.upload(member, contents, name)
    digests = [hashlib.sha256(content).hexdigest() for content in contents.values()]
    return tasks.start(
        Upload,
        f"Upload of {name or _called(contents)}",
        {"club": member.club_id, "name": name, "digests": digests},
        total=100,
        owner=member.user,
        origin=reverse("house-upload", args=[member.club_id]),
        inputs=contents,
    )


def _called(contents: Mapping[str, bytes]) -> str:
    """The first file's name, and how many others there are."""
    first, *others = contents
    shown = "".join(filter(str.isprintable, first)).strip()[-80:] or "game data"
    return f"{shown} and {counted(len(others), 'other file')}" if others else shown


class Upload(Work):
    """One step, since the files are checked against each other."""

    running = "Reading and checking the files"
    ready = "The draft is ready to check"

    def author(self) -> Author | None:
        user, club_id = self.task.owner, self.task.arguments["club"]
        assert user
        return memberships(user).filter(club=club_id).first() if club_id else Player(user)

    def allowed(self) -> bool:
        return bool((author := self.author()) and author.organises)

    def report(self, text: str, share: float) -> None:
        if (done := int(99 * share)) > self.task.done:
            self.record(done=done)

    def step(self) -> None:
        task = self.task
        contents = {name: files.read(task.pk, file) for name, file in task.position}
        packages = uploads.read(contents, self.report)
        with transaction.atomic():
            # Reading takes a while, in which the uploader may have lost their place in the club.
            if not ((author := self.author()) and author.organises):
                return
            drafts = uploads.save(author, packages, task.arguments["name"])
            if not self.finish(address=uploads.address_of(author, drafts)):
                transaction.set_rollback(True)
