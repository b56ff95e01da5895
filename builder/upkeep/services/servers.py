"""Whether a server is running on this store."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

#: What a server's connections are called in PostgreSQL, where other machines can see them.
NAME = "battleline serve"


@contextmanager
def announced(port: int) -> Iterator[None]:
    """Marks this process as a server. The lock goes with it, even if it is killed."""
    os.environ["PGAPPNAME"] = NAME
    lock = FileLock(settings.DATA / f"server-{port}.lock")
    # A server on the same port of another address may hold it, which says the same thing.
    with suppress(Timeout):
        lock.acquire(timeout=1)
    try:
        yield
    finally:
        lock.release()


def any_running() -> bool:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity "
                "WHERE datname = current_database() AND application_name = %s",
                [NAME],
            )
            return cursor.fetchone() is not None
    try:
        for path in settings.DATA.glob("server-*.lock"):
            with FileLock(path, blocking=False):
                pass
    except Timeout:
        return True
    return False
