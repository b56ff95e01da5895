"""Every submitted list in one PDF: at once if there are few, and otherwise as a task."""

from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property

from django.core.exceptions import PermissionDenied

from builder.core.jobs import Busy
from builder.events.models import PlayerState, Submission
from builder.events.services.access import EventAccess, event_access
from builder.events.services.submissions import evaluate_submission
from builder.exports import packs, pdf
from builder.tasks import files
from builder.tasks import services as tasks
from builder.tasks.models import Task
from builder.tasks.work import Work
from rules.engine.limits import Refused, TooLarge

#: The most lists that are typeset within the request.
AT_ONCE = 8


def ask_for(access: EventAccess, page: pdf.Page) -> bytes | Task:
    access.require_organiser()
    if not access.sees_all:
        raise PermissionDenied("You chose to see verdicts only, so the pack waits for the reveal.")
    event, found = access.event, access.submissions().order_by("player_id", "format_id")
    found = found.filter(player__state=PlayerState.ENTERED)
    ids = list(found.values_list("pk", flat=True))
    if not ids:
        raise Refused("No list has been submitted yet.")
    if len(ids) <= AT_ONCE:
        with suppress(Busy):
            return packs.pack(event.name, [_sheet(one, page) for one in found])
    return tasks.start(
        Pack,
        f"{event.name}: PDF pack ({page.layout}, {page.paper.capitalize()})",
        {"event": event.pk, "submissions": ids, "page": asdict(page)},
        total=len(ids),
        owner=access.user,
        origin=event.get_absolute_url(),
    )


class Pack(Work):
    """Each step stores one sheet, and the last joins them. `position` lists those stored."""

    running = "Laying out the lists"
    ready = "The pack is ready"
    extension = "pdf"

    @cached_property
    def access(self) -> EventAccess | None:
        return event_access(self.task.owner, self.task.arguments["event"])

    def allowed(self) -> bool:
        return bool(self.access and self.access.organises and self.access.sees_all)

    def step(self) -> None:
        assert self.access
        task, stored = self.task, self.task.position
        if task.done < task.total:
            submission = Submission.objects.get(pk=task.arguments["submissions"][task.done])
            bookmark, sheet = _sheet(submission, pdf.Page(**task.arguments["page"]))
            stored = [*stored, (bookmark, files.write(task.pk, sheet))]
            self.record(done=task.done + 1, position=stored)
        else:
            sheets = ((bookmark, files.read(task.pk, file)) for bookmark, file in stored)
            self.finish(file=files.write(task.pk, packs.pack(self.access.event.name, sheets)))


def _sheet(submission: Submission, page: pdf.Page) -> tuple[str, bytes]:
    """With its bookmark. The limit on cards applies list by list."""
    player, event_format = submission.player, submission.format
    evaluated = evaluate_submission(submission)
    caption = f"{event_format.event} · {player} · {event_format} · {submission.status}"
    caption = " · ".join([caption, *submission.marks])
    try:
        sheet = pdf.write(evaluated, replace(page, caption=caption))
    except TooLarge:
        sheet = pdf.write(evaluated, replace(page, caption=caption, layout="summary"))
    return f"{player}: {event_format}", sheet
