import gc
import os

import hypothesis
import pytest
from django.conf import settings

from rules import games, store

games.import_all()

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

#: Slow tests in which the database plays little part. Others cover their queries on PostgreSQL.
ONE_DATABASE = tuple(
    f"tests/builder/{start}"
    for start in (
        "advice/",
        "api/test_schema.py",
        "battles/test_calculators.py",
        "collection/test_spreadsheet.py",
        "config/test_command.py",
        "config/test_makefile.py",
        "config/test_server.py",
        "editor/test_long_lists.py",
        "editor/test_picker.py",
        "exports/",
        "games/",
        "imports/",
        "houserules/test_effects.py",
        "houserules/test_forms.py",
        "houserules/test_gamesheet.py",
        "houserules/test_spreadsheets.py",
        "houserules/test_versions.py",
        "test_costs.py",
        "test_limits.py",
    )
)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        store.load_bundled(settings.ASSETS / "fixtures")


def pytest_configure(config):
    config.addinivalue_line("markers", "postgresql: runs only with TEST_DATABASE_URL")
    config.addinivalue_line("markers", "sqlite: runs only without TEST_DATABASE_URL")


def pytest_collection_modifyitems(config, items):
    """A test of the other database belongs to the other run, so it is no skip."""
    other = "sqlite" if os.environ.get("TEST_DATABASE_URL") else "postgresql"
    for item in items:
        # The engine is plain Python, so one run of its tests is enough.
        plain = item.nodeid.startswith("tests/rules/") and "db" not in item.fixturenames
        once = item.nodeid.startswith(ONE_DATABASE) and not item.get_closest_marker("postgresql")
        if plain or once:
            item.add_marker("sqlite")
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]


def pytest_collection_finish():
    """What has been imported stays, so the collector need not go through it again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No skip is allowed: {report.longrepr}"
    return report
