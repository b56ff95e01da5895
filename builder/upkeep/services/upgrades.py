"""What a new release does to a store before and after it migrates."""

import logging
import sqlite3
import sys
from contextlib import closing
from importlib.metadata import version

from django.db import DatabaseError, connection

from builder.lists import queries, summaries
from builder.lists.models import FleetList
from builder.upkeep.models import Upgrade
from builder.upkeep.services.files import replacing, safety_copy

logger = logging.getLogger(__name__)


def copy_sqlite(applied: int) -> None:
    """Copies the database before it is migrated.

    The name holds no timestamp, so an upgrade that keeps failing reuses one file.
    """
    path = safety_copy(f"before-{version('battleline')}-at-{applied}.sqlite3")
    connection.ensure_connection()
    with (
        connection.wrap_database_errors,
        replacing(path) as part,
        closing(sqlite3.connect(part)) as copy,
    ):
        connection.connection.backup(copy)
    print(f"Upgrading the store. A copy of it as it was is in {path}", file=sys.stderr)


def finish(migrations: int, *, migrated: bool) -> None:
    """Recomputes every list's stored total and verdict, once per release.

    The Upgrade row is written last, so that the next start finishes an interrupted run.
    """
    release = {"version": version("battleline"), "migrations": migrations}
    if migrated:
        Upgrade.objects.all().delete()
    if not Upgrade.objects.filter(**release).exists():
        _summarise()
        Upgrade.objects.create(**release)


def _summarise() -> None:
    ids = list(FleetList.objects.order_by("ruleset_id").values_list("pk", flat=True))
    if not ids:
        return

    print(f"Checking every list with this release: {len(ids):,} to do.", file=sys.stderr)
    for list_id in ids:
        try:
            summaries.refresh(queries.heads().filter(fleet_list=list_id))
        except DatabaseError:
            raise
        except Exception:
            # One list must not keep the site from starting.
            logger.exception("List %s keeps its old summary.", list_id)
