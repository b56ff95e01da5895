from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from builder.upkeep.management.failures import reported
from builder.upkeep.services import backup


class Command(BaseCommand):
    help = "Writes the whole store to one file. The server can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: str, **options: Any) -> None:
        with reported(options["file"], "No backup was made."):
            manifest = backup.write(options["file"])
        self.stdout.write(f"Wrote {options['file']} ({manifest.contents})")
