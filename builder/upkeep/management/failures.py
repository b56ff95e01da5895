from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management.base import CommandError
from django.db import DatabaseError

from rules.engine.limits import Refused


@contextmanager
def reported(path: Path, outcome: str) -> Iterator[None]:
    """Turns a failure into a CommandError that gives its cause, and the state it left behind."""
    try:
        yield
    except (Refused, OSError, DatabaseError) as error:
        cause = str(getattr(error, "strerror", None) or error).rstrip(".")
        raise CommandError(f"{path}: {cause}. {outcome}", returncode=2) from None
