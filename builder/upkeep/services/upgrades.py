"""What a new release does to a store before and after it migrates."""

import logging
import sqlite3
import sys
from contextlib import closing
from importlib.metadata import version

from django.db import DatabaseError, connection, transaction
from django.forms import model_to_dict

from builder.clubs import search_index
from builder.lists import queries, summaries
from builder.lists.evaluation import evaluate_list
from builder.lists.models import FleetList
from builder.tasks import services as tasks
from builder.tasks.pacing import paced
from builder.tasks.work import Work
from builder.upkeep.models import Upgrade
from builder.upkeep.services import game_data
from builder.upkeep.services.files import replacing, safety_copy
from rules.engine.limits import Refused

logger = logging.getLogger(__name__)

#: The most lists that are checked before the command goes on, and in one step of a task.
AT_ONCE = 20
BATCH = 50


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
    """Has every list's summary recomputed, and game data indexed, once per release.

    The Upgrade row is written last, so that any start takes up what is unfinished.
    """
    release = {"version": version("battleline"), "migrations": migrations}
    if migrated:
        Upgrade.objects.all().delete()
    if Upgrade.objects.filter(**release).exists():
        return
    game_data.start_repacking()
    if (total := FleetList.objects.count()) > AT_ONCE:
        tasks.start(Refresh, "Checking every list", release, total=total)
    else:
        for list_id in FleetList.objects.values_list("pk", flat=True):
            _summarise(list_id)
        Upgrade.objects.create(**release)


class Refresh(Work):
    """Goes through the lists by id. `position` holds the last one done."""

    def step(self) -> None:
        task = self.task
        if task.arguments["version"] != version("battleline"):
            raise Refused("It is for another release.")
        left = FleetList.objects.filter(pk__gt=task.position or "").order_by("pk")
        if batch := list(left.values_list("pk", flat=True)[:BATCH]):
            for list_id in batch:
                _summarise(list_id)
            self.record(done=task.done + len(batch), position=batch[-1])
            return
        with transaction.atomic():
            if self.finish():
                Upgrade.objects.create(**task.arguments)


def index_libraries() -> None:
    """Makes the search index if it is missing, and leaves filling a large one to a task."""
    search_index.build()
    if highest := search_index.highest_unindexed():
        tasks.start(FillIndex, "Indexing the libraries", {}, total=highest)


class FillIndex(Work):
    def step(self) -> None:
        with paced():
            search_index.fill_some()
        if highest := search_index.highest_unindexed():
            self.record(done=max(self.task.total - highest, 0))
        else:
            self.finish()


def _summarise(list_id: str) -> None:
    """Most summaries stay as they were, and finding that out takes no lock."""
    try:
        if fleet_list := FleetList.objects.filter(pk=list_id).first():
            before = model_to_dict(fleet_list)
            summaries.summarise(fleet_list, evaluate_list(fleet_list))
            if model_to_dict(fleet_list) != before:
                with paced():
                    summaries.refresh(queries.heads().filter(fleet_list=list_id))
    except DatabaseError:
        raise
    except Exception:
        # One list must not keep the others from their turn.
        logger.exception("List %s keeps its old summary.", list_id)
