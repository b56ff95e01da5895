"""Runs queued tasks in the test's own process, with the library's worker."""

from unittest import mock

from django.core.management import call_command
from django_tasks_db.management.commands import db_worker
from django_tasks_db.models import DBTaskResult

from builder.tasks import services


def work(steps=None):
    """Takes every step, or only so many."""
    with (
        # Closing the connection would end the test's transaction.
        mock.patch.object(db_worker, "close_old_connections"),
        mock.patch.object(db_worker.Worker, "configure_signals"),
        mock.patch.object(services, "RUN_SECONDS", -1),
    ):
        options = {"batch": True, "startup_delay": False, "verbosity": 0}
        call_command("db_worker", max_tasks=steps, **options)
    assert not DBTaskResult.objects.failed()
