"""`make faults`: every scenario at full size. docs/faults.md describes them."""

import secrets
import sys
import tempfile
import time
from pathlib import Path

from django.conf import settings

from tests.faults import scenarios
from tests.support import postgres
from tests.support.server import Server, Store

EDITS = 25


def run(title, scenario, *arguments):
    start = time.monotonic()
    print(f"{title}: {scenario(*arguments)} ({time.monotonic() - start:.0f} s)", flush=True)


def on_sqlite(folder):
    store = Store(folder / "sqlite", "")
    run("SQLite, commands at once", scenarios.commands_together, store, 8)
    with Server(store) as server:
        run("SQLite, 20 writers", scenarios.many_writers, server, EDITS)
        run("SQLite, server killed 3 times", scenarios.server_killed, server, EDITS, 3)
        run("SQLite, disk full", scenarios.disk_full, server, 3_000_000)
        run("SQLite, sign-in with the disk full", scenarios.sign_in_with_disk_full, server)


def on_postgresql(folder):
    with postgres.Postgres(durable=True) as database:
        key = secrets.token_urlsafe(50)
        stores = [Store(folder / name, database.url, SECRET_KEY=key) for name in ("one", "two")]
        with scenarios.started_together(*stores) as (server, second):
            run("PostgreSQL, two servers", scenarios.two_servers, server, second)
            second.kill()
            run("PostgreSQL, 20 writers", scenarios.many_writers, server, EDITS)
            run("PostgreSQL, server killed 3 times", scenarios.server_killed, server, EDITS, 3)
            run("PostgreSQL, stopped", scenarios.database_stopped, server, database, EDITS, 65)


def main():
    settings.configure()  # For Django's encoder of uploads.
    with tempfile.TemporaryDirectory(prefix="battleline-faults-") as folder:
        on_sqlite(Path(folder))
        if not postgres.programs():
            sys.exit("The other scenarios need PostgreSQL, whose server is not installed.")
        on_postgresql(Path(folder))


if __name__ == "__main__":
    main()
