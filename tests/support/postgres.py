"""A throwaway PostgreSQL on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def programs():
    """The folder that holds initdb, or None."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    return Path(found).resolve().parent if found else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def new_database(url, template="template1"):
    """Makes a database beside the one at `url`, and gives its address."""
    name = f"store_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{url.rpartition('/')[0]}/{name}"


class Postgres:
    def __init__(self, durable=False, within=None):
        self.durable, self.within = durable, within
        self.port = free_port()
        self.url = f"postgres://battleline@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="battleline-pg-", dir=self.within))
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "battleline", "-A", "trust", "-E", "UTF8", "--locale=C", "-N")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}" + ("" if self.durable else " -F")
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self):
        """As a crash would: at once, with no checkpoint."""
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )
