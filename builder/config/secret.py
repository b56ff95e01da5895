"""The secret key that is made on first use."""

import secrets
from pathlib import Path

from filelock import FileLock


def stored_secret(path: Path) -> str:
    with FileLock(path.with_suffix(".lock")):
        if not path.exists() or not path.read_text().strip():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
