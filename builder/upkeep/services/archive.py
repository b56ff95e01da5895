"""The backup file: a zip of `manifest.json`, and of `tables/NAME.jsonl` for each table."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from pydantic import BaseModel, Field

from builder.upkeep.services import tables
from rules.engine.limits import Refused

FORMAT = "battleline-backup"
VERSION = 1
MANIFEST = "manifest.json"
#: What reading a damaged or foreign zip can raise.
DAMAGE = (BadZipFile, EOFError, KeyError, RuntimeError, TypeError, ValueError, zlib.error)


class Part(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: str = FORMAT
    version: int = VERSION
    release: str
    made_at: datetime
    migrations: list[tables.Node] = Field(min_length=1)
    parts: dict[str, Part] = {}

    @property
    def contents(self) -> str:
        named = {"accounts": "accounts_user", "clubs": "clubs_club", "lists": "lists_fleetlist"}
        counts = {word: self.parts[name].rows for word, name in named.items() if name in self.parts}
        counts["rows in all"] = sum(part.rows for part in self.parts.values())
        return ", ".join(f"{word}: {count:,}" for word, count in counts.items())


def member(table: str) -> str:
    return f"tables/{table}.jsonl"


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return bool(json.loads(archive.read(MANIFEST))["format"] == FORMAT)
    except DAMAGE:
        return False


@contextmanager
def checked(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """The backup, once all of it has been read and found whole, and not too new."""
    if not is_backup(path):
        raise Refused("It is not a Battleline backup, or it was cut short.")
    with ZipFile(path) as archive:
        try:
            manifest = _manifest(archive)
            _check_parts(archive, manifest)
        except Refused:
            raise
        except DAMAGE as error:
            raise Refused(f"It is damaged: {error}") from None
        yield archive, manifest


def _manifest(archive: ZipFile) -> Manifest:
    given, ours = json.loads(archive.read(MANIFEST)), version("battleline")
    if given["version"] > VERSION or _numbers(given["release"]) > _numbers(ours):
        raise Refused(f"It is from a newer Battleline ({given['release']}). Upgrade first.")
    return Manifest.model_validate(given)


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]


def _check_parts(archive: ZipFile, manifest: Manifest) -> None:
    expected = tables.at(manifest.migrations)
    if odd := expected.keys() ^ manifest.parts.keys():
        raise ValueError(f"its tables do not match its migrations, as with {min(odd)}.")
    for name, part in manifest.parts.items():
        if sorted(part.columns) != sorted(tables.fields(expected[name])):
            raise ValueError(f"{name} has the wrong columns.")
        # Reading to the end also checks the zip's checksum.
        with archive.open(member(name)) as source:
            rows = sum(block.count(b"\n") for block in iter(lambda: source.read(1 << 20), b""))
        if rows != part.rows:
            raise ValueError(f"{name} should have {part.rows:,} rows, and has {rows:,}.")
