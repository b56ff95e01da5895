"""Starts tasks, and takes their steps. django-tasks queues each task's next run."""

import json
import logging
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any

import django_tasks
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce, Now
from django.utils import timezone
from django.utils.module_loading import import_string

from builder.accounts.models import User
from builder.accounts.viewer import digest
from builder.core.jobs import Busy
from builder.tasks import files
from builder.tasks.models import Chunk, Task, new_id
from builder.tasks.work import Work
from rules.engine.limits import Refused, TooLarge

logger = logging.getLogger(__name__)

#: Seconds after which a run goes to the back of the queue, so that tasks take turns.
RUN_SECONDS = 3.0
#: How long a result is kept.
KEPT = timedelta(days=1)
#: Of one account: the most unfinished tasks, and the most results that are kept.
MOST_TASKS = 10
FAILED = "The server could not finish this. Try again, and tell the host if it fails again."


def start(
    kind: type[Work],
    title: str,
    arguments: Mapping[str, Any],
    *,
    total: int,
    owner: User | None = None,
    origin: str = "",
    inputs: Mapping[str, bytes] | None = None,
) -> Task:
    """The same work, asked for again before it has ended, gives the same task.

    `inputs` are stored as files, and the task's `position` pairs their names with those files.
    """
    path = f"{kind.__module__}.{kind.__qualname__}"
    key = digest(json.dumps([path, owner and owner.pk, arguments], sort_keys=True))
    unfinished = Task.objects.filter(finished_at=None)
    if same := unfinished.filter(key=key).first():
        return same
    if owner and unfinished.filter(owner=owner).count() >= MOST_TASKS:
        raise TooLarge(f"You have {MOST_TASKS} packs and uploads under way. Let one finish first.")
    task_id = new_id()
    stored = [(name, files.write(task_id, content)) for name, content in (inputs or {}).items()]
    details: dict[str, Any] = {"id": task_id, "kind": path, "owner": owner, "arguments": arguments}
    details |= {"title": title, "origin": origin, "total": total}
    with transaction.atomic():
        task, new = Task.objects.get_or_create(
            key=key, finished_at=None, defaults={**details, "position": stored}
        )
        if new:
            run.enqueue(task.pk)
        if owner:
            older = owner.tasks.exclude(finished_at=None)[MOST_TASKS - 1 :]
            Task.objects.filter(pk__in=[one.pk for one in older]).delete()
    return task


def current() -> QuerySet[Task]:
    return Task.objects.filter(Q(finished_at=None) | Q(finished_at__gt=timezone.now() - KEPT))


def started_at(owner: User, origin: str) -> list[Task]:
    """The owner's tasks from one page, so that closing a tab loses none."""
    return list(current().filter(owner=owner, origin=origin).defer("arguments", "position"))


def work_of(task: Task) -> Work:
    kind: type[Work] = import_string(task.kind)
    return kind(task)


@django_tasks.task()
def run(task_id: str) -> None:
    deadline = time.monotonic() + RUN_SECONDS
    while task := Task.objects.filter(pk=task_id, finished_at=None).first():
        _step(task)
        if time.monotonic() > deadline:
            run.enqueue(task_id)
            return
    kept = Task.objects.filter(pk=task_id).values("file")
    files.delete(Chunk.objects.filter(task=task_id).exclude(file__in=kept))


def _step(task: Task) -> None:
    try:
        work = work_of(task)
        if not work.allowed():
            raise Refused("You are no longer allowed to do this.")
        with suppress(Busy):
            work.step()
    except Refused as refusal:
        fail(task.pk, str(refusal))
    except (OperationalError, InterfaceError):
        raise  # The supervisor queues the run again.
    except Exception:
        if fail(task.pk):
            logger.exception("A task failed: %s", task.kind)


def fail(task_id: str, reason: str = FAILED) -> bool:
    # A reason may quote an uploaded file, and hold what the database cannot.
    reason = reason.replace("\0", "").encode(errors="replace").decode()
    return Work(Task(pk=task_id)).finish(error=reason)


def withdraw(origins: Iterable[str], reason: str) -> None:
    """Ends the tasks that were started at these pages, and takes back their results."""
    Task.objects.filter(origin__in=origins).update(
        error=reason, file="", position=[], finished_at=Coalesce("finished_at", Now())
    )


def tidy() -> None:
    """Deletes old results, and files that no task needs. It writes only if there are any."""
    if old := list(Task.objects.exclude(pk__in=current()).values_list("pk", flat=True)):
        Task.objects.filter(pk__in=old).delete()
    # A younger chunk may be of an upload whose task is about to be made.
    settled = Chunk.objects.filter(created_at__lt=timezone.now() - timedelta(minutes=30))
    files.delete(settled.exclude(task__in=Task.objects.filter(error="").values("pk")))
