from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management.base import CommandError
from django.db import DatabaseError

from rules.engine.limits import Refused


@contextmanager
def reported(path: Path, outcome: str) -> Iterator[None]:
    """Ends the command with the cause, and with what became of the file or the store."""
    try:
        yield
    except (Refused, OSError, DatabaseError) as error:
        cause = str(getattr(error, "strerror", None) or error).rstrip(".")
        raise CommandError(f"{path}: {cause}. {outcome}", returncode=2) from None
