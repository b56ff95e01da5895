"""The secret key that is made on first use."""

import os
import secrets
from pathlib import Path

from django.conf import settings
from django.db import connection


def stored_secret(path: Path) -> str:
    if path.exists() and (secret := path.read_text().strip()):
        return secret
    from filelock import FileLock  # Slow to import.

    with FileLock(path.with_suffix(".lock")):
        if not path.exists() or not path.read_text().strip():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def share_secret() -> None:
    """Makes all servers on one PostgreSQL database use the first one's key, unless one is set."""
    if connection.vendor != "postgresql" or os.environ.get("SECRET_KEY"):
        return
    with connection.cursor() as cursor:
        offer = "INSERT INTO battleline_secret VALUES (1, %s) ON CONFLICT DO NOTHING"
        cursor.execute(offer, [settings.SECRET_KEY])
        cursor.execute("SELECT value FROM battleline_secret")
        # The environment hands it on to the server's worker processes.
        settings.SECRET_KEY = os.environ["SECRET_KEY"] = cursor.fetchone()[0]
