"""Quick versions of the scenarios. They share a store, because making one takes a while."""

import resource

import pytest

from tests.faults import scenarios
from tests.support.server import Server, Store

pytestmark = pytest.mark.sqlite


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return Store(tmp_path_factory.mktemp("faults"))


@pytest.fixture(scope="module")
def server(store):
    with Server(store) as server:
        yield server


def test_commands_that_start_at_once_on_an_empty_store_all_succeed(store):
    assert not (store.folder / "data").exists()
    scenarios.commands_together(store, 3)


def test_twenty_writers_lose_no_edit_and_double_none(server):
    scenarios.many_writers(server, 2)


def test_a_killed_server_loses_no_acknowledged_edit(server):
    scenarios.server_killed(server, 3, times=1)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_gives_a_clear_error_and_leaves_the_store_intact(server):
    scenarios.disk_full(server, 300_000)
