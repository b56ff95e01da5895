"""Quick versions of the scenarios. They share a store, because making one takes a while."""

import resource
import shutil
import sys

import pytest

from tests.faults import accounts, clients, costs, long_work, scenarios
from tests.support.caddy import caddy
from tests.support.server import Server, Store

pytestmark = pytest.mark.sqlite
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return Store(tmp_path_factory.mktemp("faults"), empty=True, BATTLELINE_MAX_VISITOR_LISTS="3")


@pytest.fixture(scope="module")
def server(store):
    with Server(store) as server:
        yield server


def test_commands_that_start_at_once_on_an_empty_store_all_succeed(store):
    assert not (store.folder / "data").exists()
    scenarios.commands_together(store, 3)


def test_twenty_writers_lose_no_edit_and_double_none(server):
    scenarios.many_writers(server, 2)


def test_a_submission_that_arrives_slowly_does_not_land_after_the_reveal(server):
    accounts.slow_submission(server)


def test_a_token_that_is_revoked_while_a_body_arrives_is_refused(server):
    accounts.token_revoked_during_a_body(server)


def test_the_reset_page_does_not_wait_for_the_mail_to_be_taken(store):
    accounts.slow_mail_server(store)


def test_a_killed_server_loses_no_acknowledged_edit(server):
    scenarios.server_killed(server, 3, times=1)


def test_a_pack_is_finished_after_its_server_is_killed(server):
    long_work.pack_and_server_killed(server, 3, 3)


def test_costly_requests_keep_no_edit_from_being_stored(server):
    costs.costly_requests(server, 2)


def test_one_visitor_cannot_make_lists_without_end(server):
    costs.endless_lists(server, 3)


def test_a_long_lists_revisions_are_small(server):
    costs.long_history(server, 200, 2)


@linux
def test_edits_are_answered_beside_200_quiet_clients(server):
    clients.edits_beside_quiet_clients(server, 200)


def test_a_cut_request_is_refused_and_stores_nothing(server):
    assert clients.cut_requests(server.store, server.port) == {400}


@pytest.mark.skipif(not shutil.which("caddy"), reason="needs Caddy")
def test_a_cut_request_is_refused_behind_the_guides_caddyfile(server, tmp_path):
    with caddy(tmp_path, server.port) as port:
        clients.cut_requests(server.store, port)


@linux
def test_quiet_clients_are_dropped_but_slow_ones_are_served_and_the_server_stops_cleanly(store):
    with Server(Store(store.folder, BATTLELINE_CLIENT_WAIT="3")) as server:
        clients.quiet_clients_dropped(server, 12)
        clients.slow_transfers(server, 4)
        with clients.quiet(server.port, 6):
            server.process.terminate()
            assert server.process.wait(60) == 0


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ("GET /healthz?q=Vórchan HTTP/1.1\r\nHost: localhost\r\n\r\n", 200),
        ("GET /healthz HTTP/1.1\r\nCookie: " + "x" * (128 * 1024 - 30), 431),
        (
            "POST /import/ HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
            "Content-Length: 99000000\r\n\r\n",
            413,
        ),
    ],
    ids=["letters as curl sends them", "endless headers", "asking before a huge upload"],
)
def test_an_unusual_request_is_answered(server, request_, status):
    with clients.connect(server.port) as client:
        client.sendall(request_.encode())
        assert clients.reply_to(client)[0] == status


def test_a_restore_warns_of_a_running_server(server):
    scenarios.restore_beside(server, server.store)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_gives_a_clear_error_and_leaves_the_store_intact(server):
    scenarios.disk_full(server, 300_000)
