import gc
import os
import sqlite3
from contextlib import closing

import hypothesis
import pytest
from django.db import connection

from rules import games
from tests.support import prepared

games.import_all()

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

#: The tests of locks, transactions, searches and storage, which run on PostgreSQL too. With
#: ALL_ON_POSTGRESQL set, so does every test that has a database.
BOTH_DATABASES = (
    "tests/builder/accounts/test_sign_in.py",
    "tests/builder/api/test_lists.py",
    "tests/builder/campaigns/test_retries.py",
    "tests/builder/clubs/",
    "tests/builder/editor/test_conflicts.py",
    "tests/builder/editor/test_replies.py",
    "tests/builder/events/",
    "tests/builder/notices/test_notices.py::test_a_comment_is_news",
    "tests/builder/notices/test_notices.py::test_notices_are_bounded",
    "tests/builder/profile/",
    "tests/builder/tasks/",
    "tests/builder/test_counts.py",
    "tests/builder/test_interleaving.py",
    "tests/builder/test_quotas.py",
    "tests/builder/tournaments/test_rounds.py",
    "tests/builder/tournaments/test_club.py",
    "tests/builder/tournaments/test_two_organisers.py",
    "tests/builder/upkeep/",
    "tests/released/",
)
#: Too slow for CI's fifteen minutes. On PostgreSQL, these too need ALL_ON_POSTGRESQL.
SLOW_ON_POSTGRESQL = (
    "test_generated_requests_find_no_server_error_and_no_mismatch",
    "test_nonsense_in_any_field_of_any_form_is_no_server_error",
    "test_an_older_backup_restores_and_is_then_replaced_only_on_request",
    "test_a_backup_restores_every_row_and_takes_new_ones",
)


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker):
    """The tests' database is a copy of the prepared one. On SQLite it is in memory."""
    if url := os.environ.get("TEST_DATABASE_URL"):
        connection.settings_dict["NAME"] = prepared.postgresql_copy(url).rpartition("/")[2]
        return
    connection.settings_dict["NAME"] = "file:tests?mode=memory&cache=shared"
    with django_db_blocker.unblock(), closing(sqlite3.connect(prepared.sqlite_file())) as source:
        connection.ensure_connection()
        source.backup(connection.connection)


def pytest_configure(config):
    config.addinivalue_line("markers", "postgresql: runs only with TEST_DATABASE_URL")
    config.addinivalue_line("markers", "sqlite: runs only without TEST_DATABASE_URL")


def pytest_collection_modifyitems(config, items):
    """A test of the other database belongs to the other run, so it is no skip."""
    other = "sqlite" if os.environ.get("TEST_DATABASE_URL") else "postgresql"
    for item in items:
        # The engine is plain Python, so one run of its tests is enough.
        plain = item.nodeid.startswith("tests/rules/") and "db" not in item.fixturenames
        both = item.nodeid.startswith(BOTH_DATABASES) or os.environ.get("ALL_ON_POSTGRESQL")
        slow = item.name.startswith(SLOW_ON_POSTGRESQL) and not os.environ.get("ALL_ON_POSTGRESQL")
        if slow or ((plain or not both) and not item.get_closest_marker("postgresql")):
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
