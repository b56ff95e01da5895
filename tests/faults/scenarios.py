"""Each scenario asserts what must hold, and gives a line that says what happened."""

import json
import os
import resource
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.faults.writers import NO_REPLY, WRITERS, Writers, rows, wait_until
from tests.support.server import Server
from tests.support.visitor import PASSWORD, Visitor

LIST = {"game": "acta", "settings": {"fleet": "narn"}, "selections": [{"entry": "narn/katoc"}]}
#: The seconds that a server may take to save again once its database is back.
RECOVERY = 20


def many_writers(server, edits):
    writers = Writers(server)
    writers.run(edits)
    assert not writers.failures
    return writers.check()


def server_killed(server, edits, times):
    writers = Writers(server)

    def kill():
        for time_ in range(1, times + 1):
            writers.wait_for(WRITERS * edits * time_ // (times + 2))
            server.kill()
            server.start()
            server.wait()

    writers.run(edits, kill)
    assert set(writers.statuses()) == {NO_REPLY}
    return writers.check()


def database_stopped(server, postgres, edits, outage):
    writers, process, recovery = Writers(server), server.process, []

    def stop():
        writers.wait_for(WRITERS * edits // 3)
        postgres.stop()
        try:
            wait_until(lambda: writers.failures)
            time.sleep(outage)
        finally:
            postgres.start()
        back = time.monotonic()
        writers.wait_for(len(writers.acknowledged) + 1)
        recovery.append(time.monotonic() - back)

    writers.run(edits, stop)
    assert server.process is process
    assert process.poll() is None
    assert set(writers.statuses()) == {503}
    assert all("The database did not answer" in text for _, text in writers.failures)
    assert recovery[0] < RECOVERY, recovery
    return f"{writers.check()}; saving again {recovery[0]:.1f} s after the database was back"


@contextmanager
def little_room(server, size):
    """The server's processes cannot write past `size` bytes in any file. Needs Linux."""

    def limit(size):
        for pid in (int(entry.name) for entry in Path("/proc").glob("[0-9]*")):
            with suppress(ProcessLookupError):
                if os.getpgid(pid) == server.process.pid:
                    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, hard))

    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    limit(size)
    try:
        yield
    finally:
        limit(soft)


def disk_full(server, room):
    """On SQLite. `room` is how far its write-ahead log may grow."""
    writers, number = Writers(server), 0
    assert rows(server.store, "PRAGMA wal_checkpoint(TRUNCATE)")[0][0] == 0
    with little_room(server, room):
        while writers.tap(number % WRITERS, number):
            number += 1
            assert number < 5000, "The disk never filled."
        assert number > 0
        upload = ("large.json", b" " * (room + 3_000_000))
        for status, text in (writers.failures[0], writers.visitor.upload("/import/", upload)):
            assert status == 507, text
            assert "disk is full" in text
        writers.check()  # Lists can still be read.
    assert writers.tap(number % WRITERS, number)
    return writers.check()


@contextmanager
def small_disk(megabytes):
    """A folder on a file system of its own. Needs Linux and root."""
    with tempfile.TemporaryDirectory(prefix="battleline-disk-") as folder:
        options = f"size={megabytes}m,mode=755"
        subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", folder], check=True)
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", folder], check=True)


@contextmanager
def filled(disk):
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(65536))
    try:
        yield
    finally:
        (disk / "filler").unlink()


def database_disk_full(server, no_room):
    """On PostgreSQL, which can store no more while the context `no_room` is open."""
    writers, number = Writers(server), 0
    with no_room:
        while writers.tap(number % WRITERS, number):
            number += 1
            assert number < 5000, "The disk never filled."
        status, text = writers.failures[0]
        assert (status, "disk is full" in text) == (507, True), text
        writers.check()  # Lists can still be read.
    assert writers.tap(number % WRITERS, number)
    return writers.check()


def sign_in_with_disk_full(server):
    Visitor(server.url).sign_up("owner")
    owner, form = Visitor(server.url), {"login": "owner", "password": PASSWORD}
    with little_room(server, 0):
        status, text = owner.send("/account/sign-in/", form)
    assert (status, "disk is full" in text) == (507, True)
    assert owner.post("/account/sign-in/", form) == "/lists/"
    return "507, and no blame on the password"


@contextmanager
def started_together(*stores):
    with ExitStack() as stack:
        servers = [Server(store) for store in stores]
        for server in servers:
            server.start()
            stack.callback(server.kill)
        for server in servers:
            server.wait()
        yield servers


def two_servers(first, second):
    """They have data folders of their own, and share only the database and SECRET_KEY."""
    _loaded_once(first.store)
    owner = Visitor(first.url)
    owner.sign_up("owner")
    path = owner.start(LIST)
    edit = {"op": "more", "id": owner.document(path)["selections"][0]["id"], "key": "one tap"}
    for server in (second, first):
        owner.url = server.url
        assert "owner" in owner.get("/account/").decode()
        owner.edit(path, **edit)
        assert owner.document(path)["selections"][0]["count"] == 2

    def sign_in(server, password):
        form = {"login": "owner", "password": password}
        return Visitor(server.url).send("/account/sign-in/", form)[1]

    for server in (first, second, first, second, first):
        assert "password is wrong" in sign_in(server, "a wrong guess")
    for server in (second, first):
        assert "Too many wrong passwords" in sign_in(server, PASSWORD)
    return "one session, one retry key and one sign-in limit on both"


def restore_beside(server, store):
    """`store` is the server's, perhaps seen from another machine."""
    Visitor(server.url).start(LIST)
    assert store.run("backup", "now.zip").returncode == 0
    refusal = store.run("restore", "now.zip").stderr
    assert refusal.startswith("now.zip: This store already holds data")
    assert "Warning" not in refusal
    # Its own backup, so that the server's memory of the store stays true.
    result = store.run("restore", "now.zip", "--replace")
    assert (result.returncode, "a server is running" in result.stderr) == (0, True)


def commands_together(store, commands):
    (store.folder / "list.json").write_text(json.dumps(LIST))
    with ThreadPoolExecutor(commands) as pool:
        results = list(pool.map(lambda _: store.run("check", "list.json"), range(commands)))
    assert [(one.returncode, one.stderr) for one in results] == [(0, "")] * commands
    _loaded_once(store)
    return f"{commands} commands succeeded; each rule set was loaded once"


def _loaded_once(store):
    loaded = rows(store, "SELECT COUNT(*) FROM rules_ruleset GROUP BY key, digest")
    assert set(loaded) == {(1,)}
