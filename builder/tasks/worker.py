"""The process that the supervisor starts. It ends with the last task, or with the server."""

import os
import sys
import threading

import django
from django.core.management import call_command


def work(name: str) -> None:
    options = {"batch": True, "startup_delay": False, "reload": False, "verbosity": 0}
    call_command("db_worker", worker_id=name, **options)


def _end_with_server() -> None:
    """The server holds the other end of this pipe, which closes however the server ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    django.setup()
    threading.Thread(target=_end_with_server, daemon=True).start()
    work(sys.argv[1])
