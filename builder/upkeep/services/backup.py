"""Writes the whole store, as it was at one moment, while others go on writing to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from builder.upkeep.services import archive, tables
from builder.upkeep.services.files import writing
from rules.engine.limits import Refused


def write(path: Path) -> archive.Manifest:
    path = path.resolve()
    if path.exists() and not (path.is_file() and archive.is_backup(path)):
        raise Refused("It exists and is not a backup, so it stays. Choose another name.")
    with writing(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as zipped, _snapshot():
        manifest = archive.Manifest(
            release=version("battleline"),
            made_at=timezone.now(),
            migrations=sorted(MigrationRecorder(connection).applied_migrations()),
        )
        try:
            found = tables.at(manifest.migrations)
        except Refused as refusal:
            raise Refused(f"The store cannot be backed up. {refusal}") from None
        for name, table in sorted(found.items()):
            manifest.parts[name] = archive.Part(columns=list(tables.fields(table)), rows=0)
            with zipped.open(archive.member(name), "w", force_zip64=True) as target:
                for line in tables.lines(table):
                    target.write(line)
                    manifest.parts[name].rows += 1
        zipped.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.in_atomic_block:
        # Called during a restore, whose transaction already keeps all writers out.
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # Not `atomic`, which begins IMMEDIATE and so would hold up every edit.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
