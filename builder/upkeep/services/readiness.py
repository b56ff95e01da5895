"""What a store lacks, found without a lock or a write."""

from importlib import import_module
from pathlib import Path

from django.apps import AppConfig, apps
from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from rules import store


def rules_are_ready() -> bool:
    applied = MigrationRecorder(connection).applied_migrations()
    return migration_names() <= set(applied) and not store.unloaded(settings.ASSETS / "fixtures")


def migration_names() -> set[tuple[str, str]]:
    """From the files' names, since importing them would slow every command."""
    return {
        (app.label, path.stem)
        for app in apps.get_app_configs()
        for path in _migrations_folder(app).glob("[0-9]*.py")
    }


def _migrations_folder(app: AppConfig) -> Path:
    if module := settings.MIGRATION_MODULES.get(app.label):
        return Path(import_module(module).__path__[0])
    return Path(app.path, "migrations")
