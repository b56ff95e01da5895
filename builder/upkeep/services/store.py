"""Makes an empty or older store ready, safely even if several processes start at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from builder.upkeep.services import upgrades
from builder.upkeep.services.files import remove_unfinished_copies
from builder.upkeep.services.readiness import migration_names
from rules import store

ADVISORY_LOCK = 0xBA771E


def prepare() -> None:
    with exclusive():
        remove_unfinished_copies()
        known, applied = migration_names(), MigrationRecorder(connection).applied_migrations()
        if plan := known - set(applied):
            if applied and connection.vendor == "sqlite":
                upgrades.copy_sqlite(len(applied))
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        upgrades.index_libraries()
        store.load_bundled(settings.ASSETS / "fixtures")
        upgrades.finish(len(known), migrated=bool(plan))


@contextmanager
def exclusive() -> Iterator[None]:
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA / "store.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
