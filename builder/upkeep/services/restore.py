"""Rebuilds the store from a backup in one transaction, which holds its migrations too."""

from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from builder.clubs import search_index
from builder.upkeep.services import archive, backup, tables
from builder.upkeep.services.files import safety_copy
from builder.upkeep.services.readiness import migration_names
from builder.upkeep.services.store import exclusive
from rules.engine.limits import Refused
from rules.models import RuleSet

#: The apps and models that have rows before anyone has used the store.
FURNITURE = {"auth.Permission", "contenttypes", "rules", "sessions", "upkeep"}
FURNITURE |= {"django_tasks_database", "tasks"}


def restore(path: Path, *, replace: bool = False) -> tuple[archive.Manifest, Path | None]:
    """Returns the backup's manifest, and the path of a backup of any data that it replaced."""
    with (
        archive.checked(path) as (zipped, manifest),
        exclusive(),
        # SQLite migrations need foreign keys off, which cannot be set inside a transaction.
        connection.constraint_checks_disabled(),
        transaction.atomic(),
    ):
        ours = _lock_tables()
        former = None
        if holds_data():
            if not replace:
                raise Refused(
                    "This store already holds data. To back that up and replace it, add --replace."
                )
            former = safety_copy(f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}.zip")
            backup.write(former)
        if _tables_fit(manifest):
            _empty(ours)
            _load(zipped, manifest)
        else:
            cascade = " CASCADE" if connection.vendor == "postgresql" else ""
            _execute([f"DROP TABLE {name}{cascade}" for name in ours])
            _migrate(set(manifest.migrations))
            _load(zipped, manifest)
            _migrate(None)
        # Nothing is left to migrate, but this adds any new permissions, and the search index.
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    return manifest, former


def holds_data() -> bool:
    return RuleSet.objects.filter(fingerprint="").exists() or any(
        model._base_manager.exists()
        for model in apps.get_models()
        if not {model._meta.app_label, model._meta.label} & FURNITURE
    )


def _lock_tables() -> list[str]:
    """Battleline's tables, quoted. The database may have others."""
    names = {*tables.at(MigrationRecorder(connection).applied_migrations()), *tables.LEFT_OUT}
    names |= {"django_migrations", str(settings.CACHES["default"]["LOCATION"])}
    quoted = [connection.ops.quote_name(name) for name in sorted(names)]
    if connection.vendor == "postgresql":
        _execute([f"LOCK TABLE {', '.join(quoted)}"])
    return quoted


def _tables_fit(manifest: archive.Manifest) -> bool:
    """Whether the tables can stay. That matters on SQLite, which remakes one to alter it."""
    theirs, ours = set(manifest.migrations), set(MigrationRecorder(connection).applied_migrations())
    return connection.vendor == "sqlite" and theirs == ours == migration_names()


def _empty(quoted: list[str]) -> None:
    # Without its triggers, the index is made anew after the rows are in.
    search_index.before_migrate()
    record = connection.ops.quote_name("django_migrations")
    _execute([f"DELETE FROM {name}" for name in quoted if name != record])


def _migrate(only: set[tables.Node] | None) -> None:
    def settle(action: str, *details: object) -> None:
        # PostgreSQL will not alter a table while checks on its rows are still deferred.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    leaves = executor.loader.graph.leaf_nodes()
    plan = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(leaves)
        if only is None or (migration.app_label, migration.name) in only
    ]
    executor.migrate(leaves, plan)


def _load(zipped: ZipFile, manifest: archive.Manifest) -> None:
    found = tables.at(manifest.migrations)
    # Empty the tables first: rows that data migrations just made are in the backup too.
    _execute([f"DELETE FROM {connection.ops.quote_name(name)}" for name in found])
    for name, part in manifest.parts.items():
        with zipped.open(archive.member(name)) as source:
            try:
                tables.fill(found[name], part.columns, source)
            except (*archive.DAMAGE, ValidationError) as error:
                raise Refused(f"It is damaged: a row of {name} is unreadable: {error}") from None
    connection.check_constraints()
    _execute(connection.ops.sequence_reset_sql(no_style(), list(found.values())))


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
