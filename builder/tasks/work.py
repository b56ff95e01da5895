"""What a kind of task implements."""

from typing import Any, ClassVar

from django.db.models import QuerySet
from django.utils import timezone

from builder.tasks.models import Task


class Work:
    """A step may be cut short at any point, or run twice at once, and must be safe for both."""

    #: What the page says while the task runs, and once it has ended well.
    running: ClassVar[str] = ""
    ready: ClassVar[str] = ""
    #: Of the file that it makes, if any.
    extension: ClassVar[str] = ""

    def __init__(self, task: Task) -> None:
        self.task = task

    def allowed(self) -> bool:
        """Whether the task's owner may still have it done, and see its result."""
        return True

    def step(self) -> None:
        """Does the next piece, and ends with `record` or `finish`. It may raise Refused."""
        raise NotImplementedError

    def record(self, **progress: Any) -> None:
        """Does nothing if another run has moved the task on since this one read it."""
        if self._unfinished().filter(done=self.task.done).update(**progress):
            vars(self.task).update(progress)

    def finish(self, **result: str) -> bool:
        """False if the task has already ended, or was deleted."""
        return bool(self._unfinished().update(finished_at=timezone.now(), **result))

    def _unfinished(self) -> QuerySet[Task]:
        return Task.objects.filter(pk=self.task.pk, finished_at=None)
