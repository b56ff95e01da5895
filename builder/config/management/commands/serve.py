import os
import socket
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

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
        try:
            # Check that the port is free. Granian sets SO_REUSEPORT, so a second server would
            # start without an error and take half the requests.
            family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
            family = socket.AF_INET if host == "localhost" else family
            with socket.create_server((host, port), family=family) as probe:
                address = probe.getsockname()
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try --port.") from None
        # A client's connection stays with one worker, so their loads are uneven. Two workers per
        # core keep every core busy.
        usual = (
            min(2 * (os.cpu_count() or 1), MOST_WORKERS) if connection.vendor == "postgresql" else 1
        )
        workers = 1 if os.name == "nt" else max(options["workers"] or usual, 1)
        # A worker must not inherit this process's connections.
        connection.close()
        if hasattr(connection, "close_pool"):
            connection.close_pool()
        self.stdout.write(f"Battleline is at http://{host}:{port}/ (data in {settings.DATA})")
        self.stdout.flush()
        Granian(
            "builder.config.wsgi:application",
            address=str(address[0]),
            port=port,
            interface=Interfaces.WSGI,
            workers=workers,
            blocking_threads=settings.THREADS,
            websockets=False,
            log_level=LogLevels.warning,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
        ).serve()
