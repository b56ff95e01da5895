"""`make faults`: every scenario at full size. docs/faults.md describes them."""

import os
import secrets
import sys
import tempfile
import time
from pathlib import Path

from django.conf import settings

from tests.faults import accounts, clients, costs, long_work, scenarios
from tests.support import postgres
from tests.support.caddy import caddy
from tests.support.server import Server, Store

EDITS = 25


def run(title, scenario, *arguments):
    start = time.monotonic()
    print(f"{title}: {scenario(*arguments)} ({time.monotonic() - start:.0f} s)", flush=True)


def on_sqlite(folder):
    store = Store(folder / "sqlite", "", empty=True)
    run("SQLite, commands at once", scenarios.commands_together, store, 8)
    with Server(store) as server:
        run("SQLite, 20 writers", scenarios.many_writers, server, EDITS)
        run("SQLite, a slow submission", accounts.slow_submission, server)
        run("SQLite, a token revoked meanwhile", accounts.token_revoked_during_a_body, server)
        run("SQLite, server killed 3 times", scenarios.server_killed, server, EDITS, 3)
        run("SQLite, costly requests", costs.costly_requests, server, 50)
        run("SQLite, endless lists", costs.endless_lists, server, 500)
        run("SQLite, a long list's history", costs.long_history, server, 2000, 10)
        run("200 quiet clients", clients.edits_beside_quiet_clients, server, 200)
        run("200 quiet clients, left alone", clients.quiet_clients_dropped, server, 200)
        run("Slow transfers", clients.slow_transfers, server, 45)
        run("Cut requests", clients.cut_requests, store, server.port)
        with caddy(folder, server.port) as port:
            run("Cut requests, behind Caddy", clients.cut_requests, store, port)
        run("SQLite, killed during a pack", long_work.pack_and_server_killed, server, 128, 4)
        run("SQLite, account deleted", long_work.account_deleted, server, 2000)
        run("SQLite, upgraded", long_work.upgraded, server, 2000)
        run("SQLite, disk full", scenarios.disk_full, server, 3_000_000)
        run("SQLite, sign-in with the disk full", scenarios.sign_in_with_disk_full, server)
    run("A slow mail server", accounts.slow_mail_server, store)


def on_postgresql(folder):
    with postgres.Postgres(durable=True) as database:
        key = secrets.token_urlsafe(50)
        stores = [Store(folder / name, database.url, SECRET_KEY=key) for name in ("one", "two")]
        with scenarios.started_together(*stores) as (server, second):
            run("PostgreSQL, two servers", scenarios.two_servers, server, second)
            second.kill()
            run("PostgreSQL, 20 writers", scenarios.many_writers, server, EDITS)
            run("PostgreSQL, a slow submission", accounts.slow_submission, server)
            run("PostgreSQL, a reveal under way", accounts.reveal_under_way, server)
            run(
                "PostgreSQL, a list as its account goes",
                accounts.list_made_as_its_account_goes,
                server,
            )
            run(
                "PostgreSQL, a deletion during a write",
                accounts.account_goes_during_a_write,
                server,
            )
            run("PostgreSQL, server killed 3 times", scenarios.server_killed, server, EDITS, 3)
            run("PostgreSQL, a long list's history", costs.long_history, server, 2000, 10)
            run("PostgreSQL, stopped", scenarios.database_stopped, server, database, EDITS, 65)
            run("PostgreSQL, account deleted", long_work.account_deleted, server, 2000)
            pack = long_work.pack_and_server_killed
            run("PostgreSQL, a pack changes servers", pack, server, 32, 4, second)


def on_a_small_disk(folder):
    with (
        scenarios.small_disk(150) as disk,
        postgres.Postgres(durable=True, within=disk) as database,
        Server(Store(folder / "small", database.url)) as server,
    ):
        run("PostgreSQL, disk full", scenarios.database_disk_full, server, scenarios.filled(disk))


def main():
    settings.configure()  # For Django's encoder of uploads.
    with tempfile.TemporaryDirectory(prefix="battleline-faults-") as folder:
        on_sqlite(Path(folder))
        if not postgres.programs():
            sys.exit("The other scenarios need PostgreSQL, whose server is not installed.")
        on_postgresql(Path(folder))
        if os.geteuid():
            sys.exit("The last scenario needs root, to mount a small disk for PostgreSQL.")
        on_a_small_disk(Path(folder))


if __name__ == "__main__":
    main()
