"""A database that is migrated and holds the bundled rules. It is made once, and then copied."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import psycopg
from filelock import FileLock

from tests.support.postgres import new_database

ROOT = Path(__file__).resolve().parents[2]
KEPT = ROOT / ".pytest_cache" / "prepared"
#: A change to any of these makes it anew.
SOURCES = (
    "builder/**/migrations/*.py",
    "builder/config/settings.py",
    "constraints.txt",
    "fixtures/**/*.yaml",
    "rules/**/*.py",
    "tests/support/prepared.py",
)
#: Starts Django in a process of its own, and spares the collector as the command does.
SET_UP = "import gc, django; gc.set_threshold(50_000); django.setup(); gc.freeze()"
PREPARE = f"""
{SET_UP}
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from rules import store
call_command("migrate", verbosity=0, skip_checks=True)
store.load_bundled(settings.ASSETS / "fixtures")
connection.close()
"""


@cache
def _name():
    digest = hashlib.sha256()
    for path in sorted(path for pattern in SOURCES for path in ROOT.glob(pattern)):
        digest.update(bytes(path.relative_to(ROOT)) + path.read_bytes())
    return f"prepared_{digest.hexdigest()[:16]}"


def _prepare(folder, database_url=""):
    environment = {
        **{k: v for k, v in os.environ.items() if not k.startswith("BATTLELINE_")},
        "DJANGO_SETTINGS_MODULE": "builder.config.settings",
        "BATTLELINE_DATA": folder,
        "DATABASE_URL": database_url,
    }
    subprocess.run([sys.executable, "-c", PREPARE], env=environment, cwd=ROOT, check=True)


def sqlite_file():
    """The file to copy. It is kept between runs."""
    KEPT.mkdir(parents=True, exist_ok=True)
    path = KEPT / f"{_name()}.sqlite3"
    with FileLock(KEPT / "lock"):
        if not path.exists():
            with tempfile.TemporaryDirectory(dir=KEPT) as folder:
                _prepare(folder)
                for older in KEPT.glob("*.sqlite3"):
                    older.unlink()
                shutil.move(Path(folder, "battleline.sqlite3"), path)
    return path


def postgresql_copy(url):
    """Makes a copy beside the database at `url`, and gives its address."""
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("SELECT pg_advisory_lock(1)")
        if not connection.execute("SELECT FROM pg_database WHERE datname = %s", [_name()]).rowcount:
            made = new_database(url)
            with tempfile.TemporaryDirectory() as folder:
                _prepare(folder, made)
            connection.execute(f"ALTER DATABASE {made.rpartition('/')[2]} RENAME TO {_name()}")
        return new_database(url, template=_name())
