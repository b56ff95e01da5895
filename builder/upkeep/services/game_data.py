"""Packs uploaded game data afresh after an upgrade, so that no player's request has to."""

import logging

from django.db import DatabaseError

from builder.tasks import services as tasks
from builder.tasks.work import Work
from rules import store
from rules.models import RuleSet

logger = logging.getLogger(__name__)


def start_repacking() -> None:
    if total := RuleSet.objects.filter(data_files__isnull=False).count():
        tasks.start(Repack, "Indexing the game data", {}, total=total)


class Repack(Work):
    """One rule set a step, newest first. `position` holds the id of the last one done."""

    def step(self) -> None:
        left = RuleSet.objects.filter(data_files__isnull=False)
        if self.task.position:
            left = left.filter(pk__lt=self.task.position)
        if (ruleset := left.order_by("-pk").first()) is None:
            self.finish()
            return
        try:
            store.repack(ruleset)
        except DatabaseError:
            raise
        except Exception:
            # One game must not keep the others from their turn.
            logger.exception("The data of rule set %s was not indexed.", ruleset.pk)
        self.record(done=self.task.done + 1, position=ruleset.pk)
