from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from builder.upkeep.management.failures import reported
from builder.upkeep.services import servers
from builder.upkeep.services.restore import restore
from builder.upkeep.services.store import prepare

RUNNING = (
    "Warning: a server is running on this store. Restart it now: "
    "until then it may judge and show lists by what it remembers of the old store."
)


class Command(BaseCommand):
    help = "Fills the store from a backup. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="Back up the store's data, then replace it."
        )

    def handle(self, *args: str, **options: Any) -> None:
        path = options["file"]
        with reported(path, "The store is unchanged."):
            manifest, former = restore(path, replace=options["replace"])
        if former:
            self.stdout.write(f"The store as it was is in {former}")
        made = f"{manifest.made_at:%d %b %Y, %H:%M} UTC"
        self.stdout.write(f"Restored the backup of {made} ({manifest.contents})")
        with reported(path, "It is restored, and the next start will finish upgrading it."):
            if servers.any_running():
                self.stderr.write(RUNNING)
            prepare()
