import os
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.management.color import supports_color
from django.db import connection

from builder.config.server import workers
from builder.config.server.banner import banner
from builder.upkeep.services import servers

MOST_WORKERS = 8


class Command(BaseCommand):
    help = "Serves Battleline."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in.")
        parser.add_argument("--workers", type=int, metavar="N", help="Server processes.")

    def handle(self, *args: str, **options: Any) -> None:
        host, port = options["host"], options["port"]
        # A client's connection stays with one worker, so their loads are uneven. Two workers per
        # core keep every core busy.
        usual = min(2 * settings.CORES, MOST_WORKERS) if connection.vendor == "postgresql" else 1
        count = 1 if os.name == "nt" else max(options["workers"] or usual, 1)
        try:
            sockets = workers.listen(host, port, count)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try --port.") from None
        # A worker must not inherit this process's connections.
        connection.close()
        if hasattr(connection, "close_pool"):
            connection.close_pool()
        address, port, *_ = sockets[0].getsockname()
        self.stdout.write(banner(address, port, coloured=supports_color()))
        self.stdout.flush()
        with servers.announced(port):
            workers.run(sockets)
