"""A thread of the server, which starts a worker whenever tasks wait.

django-tasks' worker takes SQLite's write lock each time it looks for work, so it runs only while
there is some, and its memory goes back when it ends. It also leaves a killed worker's run marked as
running for ever, so this thread renews a lease on its worker's run, and queues lapsed ones again.
"""

import logging
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone
from django_tasks import TaskResultStatus as Status
from django_tasks_db.models import DBTaskResult
from filelock import FileLock

from builder.accounts.viewer import digest
from builder.tasks import services

logger = logging.getLogger(__name__)

POLL_SECONDS = 1
CHORE_SECONDS = 600
#: A run whose server has been silent for this long is given to another.
LEASE = timedelta(seconds=30)
#: A run that has died this often, perhaps for lack of memory, fails its task.
MOST_TRIES = 5


def start(*chores: Callable[[], None]) -> None:
    """`chores` are called now, and then every ten minutes."""
    supervisor = Supervisor((services.tidy, *chores))
    threading.Thread(target=supervisor.watch, name="tasks", daemon=True).start()


class Supervisor:
    def __init__(self, chores: Sequence[Callable[[], None]] = ()) -> None:
        self.chores, self.chores_due = chores, 0.0
        #: The same after a restart, so that a server takes up its own runs without waiting.
        self.name = digest(f"{socket.gethostname()} {settings.DATA}")
        self.worker: subprocess.Popen[bytes] | None = None

    def watch(self) -> None:
        # One of a server's processes supervises. If it dies, another gets the lock.
        with FileLock(settings.DATA / "tasks.lock").acquire(poll_interval=POLL_SECONDS):
            failing = False
            while True:
                try:
                    self.look()
                    failing = False
                except Exception as error:
                    if not failing:
                        logger.error("Tasks are waiting, because of this: %r", error)
                    failing = True
                close_old_connections()
                time.sleep(POLL_SECONDS)

    def look(self) -> None:
        if time.monotonic() > self.chores_due:
            self.chores_due = time.monotonic() + CHORE_SECONDS
            for chore in self.chores:
                chore()
        if self.worker and self.worker.poll() is not None:
            self.worker.communicate()
            self.worker = None
        # With nothing to do, this read of an empty table is all that happens.
        if runs := list(DBTaskResult.objects.order_by()):
            for run in runs:
                self.review(run)
            if not self.worker and DBTaskResult.objects.ready().exists():
                self.worker = self.spawn()

    def review(self, run: DBTaskResult) -> None:  # type: ignore[type-arg]
        now = timezone.now()
        row = DBTaskResult.objects.filter(pk=run.pk, status=run.status, started_at=run.started_at)
        silence = now - (run.started_at or now)
        ours = run.status == Status.RUNNING and run.worker_ids[-1] == self.name
        if run.status == Status.SUCCESSFUL:
            row.delete()
        elif ours and self.worker:
            if silence > LEASE / 6:
                row.update(started_at=now)
        elif ours or (run.status != Status.READY and silence > LEASE):
            if len(run.worker_ids) < MOST_TRIES:
                row.update(status=Status.READY)
            else:
                logger.error("A task was given up after %s tries. %s", MOST_TRIES, run.traceback)
                services.fail(*run.args_kwargs["args"])
                row.delete()

    def spawn(self) -> subprocess.Popen[bytes]:
        # In a checkout that is not installed, only this path leads the worker to our code.
        paths = [str(Path(__file__).resolve().parents[2]), os.environ.get("PYTHONPATH", "")]
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "builder.tasks.worker", self.name],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))},
            stdin=subprocess.PIPE,
        )
