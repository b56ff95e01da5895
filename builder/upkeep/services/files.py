"""Writes backups and safety copies atomically, and readable only by their owner."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings


def safety_copy(name: str) -> Path:
    folder: Path = settings.DATA / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / name


def remove_unfinished_copies() -> None:
    """Those that a killed command was writing. Call it with the store held, as they are made."""
    for part in (settings.DATA / "backups").glob(".before-*.part*"):
        part.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """Like `replacing`, but the file has no name while it is filled, so a kill leaves nothing."""
    with tempfile.TemporaryFile(dir=path.parent) as unnamed:
        yield unnamed
        unnamed.seek(0)
        with replacing(path) as part, part.open("wb") as named:
            shutil.copyfileobj(unnamed, named)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a file of mode 600 to fill, which then takes the place of `path`."""
    handle, name = tempfile.mkstemp(".part", f".{path.name}.", path.parent)
    os.close(handle)
    part = Path(name)
    try:
        yield part
        with part.open("rb+") as written:
            os.fsync(written.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
