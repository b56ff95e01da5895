"""The real command and the real server, on a store of their own."""

import os
import shutil
import signal
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from tests.support import prepared
from tests.support.postgres import free_port, new_database
from tests.support.prepared import ROOT


class Store:
    """Uses PostgreSQL when the tests do, unless `database_url` says otherwise.

    A new one is a copy of the prepared database. With `empty`, its first command has to make it.
    """

    def __init__(self, folder, database_url=None, program=None, *, empty=False, **environment):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        if database_url is None:
            shared = os.environ.get("TEST_DATABASE_URL")
            make = new_database if empty else prepared.postgresql_copy
            database_url = make(shared) if shared else ""
        if not (empty or database_url or (self.folder / "data").exists()):
            (self.folder / "data").mkdir(mode=0o700)
            shutil.copy(prepared.sqlite_file(), self.folder / "data" / "battleline.sqlite3")
        self.program = program or [sys.executable, ROOT / "manage.py"]
        self.environment = {
            **{k: v for k, v in os.environ.items() if not k.startswith(("BATTLELINE_", "DJANGO_"))},
            "BATTLELINE_DATA": str(self.folder / "data"),
            "DATABASE_URL": database_url,
            **environment,
        }

    def run(self, *arguments, **options):
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=300,
            **options,
        )


class Server:
    def __init__(self, store, *arguments, workers=2):
        """On PostgreSQL it has `workers` processes, or with None as many as a host would get."""
        if workers and store.environment["DATABASE_URL"]:
            arguments = ("--workers", str(workers), *arguments)
        self.store, self.arguments, self.port = store, arguments, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = store.folder / f"server-{self.port}.log"

    def __enter__(self):
        self.start()
        self.wait()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.store.program, "serve", "--port", str(self.port), *self.arguments],
                env=self.store.environment,
                cwd=self.store.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def wait(self):
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                urllib.request.urlopen(f"{self.url}/healthz", timeout=5).close()
            except OSError:
                time.sleep(0.1)
            else:
                return
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
