"""Quick versions of the scenarios, on a PostgreSQL of their own, since one of them stops it."""

import secrets
from contextlib import contextmanager

import psycopg
import pytest

from tests.faults import accounts, long_work, scenarios
from tests.support.postgres import Postgres
from tests.support.server import Store

pytestmark = pytest.mark.postgresql


@pytest.fixture(scope="module")
def database():
    with Postgres() as database:
        yield database


@pytest.fixture(scope="module")
def servers(database, tmp_path_factory):
    key = secrets.token_urlsafe(50)
    stores = [Store(tmp_path_factory.mktemp(name), database.url, SECRET_KEY=key) for name in "ab"]
    with scenarios.started_together(*stores) as servers:
        yield servers


def test_two_servers_start_at_once_and_share_users_and_rate_limits(servers):
    scenarios.two_servers(*servers)


def test_twenty_writers_lose_no_edit_and_double_none(servers):
    scenarios.many_writers(servers[0], 2)


def test_a_submission_waits_for_a_reveal_that_is_under_way_and_is_refused(servers):
    accounts.reveal_under_way(servers[0])


def test_a_killed_server_loses_no_acknowledged_edit(servers):
    scenarios.server_killed(servers[0], 3, times=1)


def test_deleting_an_account_fails_no_edit(servers):
    long_work.account_deleted(servers[0], 25)


def test_a_list_that_is_made_as_its_account_goes_is_refused(servers):
    accounts.list_made_as_its_account_goes(servers[0])


@pytest.mark.parametrize("deadlock", [False, True])
def test_a_write_that_is_under_way_does_not_stop_an_accounts_deletion(servers, deadlock):
    accounts.account_goes_during_a_write(servers[0], deadlock)


@contextmanager
def no_room(url):
    """Raises what a full disk does, as a server set to German words it. `make faults` fills one."""
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS "
            "$$BEGIN RAISE disk_full USING MESSAGE = 'Kein Speicherplatz mehr'; END$$; "
            "CREATE TRIGGER no_room BEFORE INSERT ON lists_revision EXECUTE FUNCTION no_room()"
        )
        try:
            yield
        finally:
            connection.execute("DROP FUNCTION no_room CASCADE")


def test_a_full_disk_is_named_and_saving_works_once_there_is_room(servers, database):
    scenarios.database_disk_full(servers[0], no_room(database.url))


def test_a_restore_sees_a_server_that_has_another_data_folder(servers, database, tmp_path):
    scenarios.restore_beside(servers[0], Store(tmp_path, database.url))


def test_the_server_recovers_by_itself_when_the_database_comes_back(servers, database):
    scenarios.database_stopped(servers[0], database, 3, outage=0)
