"""Many tabs on one list, each sending its edits as static/js/queue.js does."""

import http.client
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg

from tests.support.visitor import Visitor

WRITERS = 20
#: Seconds after which a scenario gives up.
PATIENCE = 240
NO_REPLY = 0


def rows(store, query):
    """Read from the database itself, so that the server is not its own witness."""
    if url := store.environment["DATABASE_URL"]:
        connection = psycopg.connect(url)
    else:
        connection = sqlite3.connect(store.folder / "data" / "battleline.sqlite3", timeout=20)
    with closing(connection):
        return connection.execute(query).fetchall()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.02)


class Writers:
    """Each writer raises the count of a ship of its own, so a loss cannot hide a double."""

    def __init__(self, server):
        self.store, self.visitor = server.store, Visitor(server.url)
        ships = [{"id": f"w{writer}", "entry": "narn/katoc"} for writer in range(WRITERS)]
        self.path = self.visitor.start(
            {"game": "acta", "settings": {"fleet": "narn"}, "selections": ships}
        )
        self.acknowledged, self.failures, self.stopped = [], [], False

    def tap(self, writer, number):
        """One try. Gives whether the edit was acknowledged."""
        form = {"op": "more", "id": f"w{writer}", "key": f"{writer}-{number}"}
        try:
            status, text = self.visitor.send(f"{self.path}edit/", form, {"HX-Request": "true"})
        except (OSError, http.client.HTTPException) as error:
            status, text = NO_REPLY, repr(error)
        if status == 200 and 'id="workspace"' in text:
            if (writer, number) not in self.acknowledged:
                self.acknowledged.append((writer, number))
            return True
        self.failures.append((status, text))
        return False

    def run(self, edits, meanwhile=lambda: None):
        """Every writer makes `edits` edits, while `meanwhile` does its damage."""
        deadline = time.monotonic() + PATIENCE

        def write(writer):
            for number in range(edits):
                # Now and then, behave as if the reply had been lost on the way.
                for _ in range(2 if (writer + number) % 5 == 0 else 1):
                    while not self.tap(writer, number):
                        assert not self.stopped
                        assert time.monotonic() < deadline, self.failures[-1]
                        time.sleep(0.25)

        with ThreadPoolExecutor(WRITERS) as pool:
            running = [pool.submit(write, writer) for writer in range(WRITERS)]
            try:
                meanwhile()
                for one in running:
                    one.result()
            finally:
                self.stopped = True
        assert len(self.acknowledged) == WRITERS * edits

    def wait_for(self, edits):
        wait_until(lambda: len(self.acknowledged) >= edits)

    def statuses(self):
        return Counter(status for status, _ in self.failures)

    def check(self):
        """The list and its history hold each acknowledged edit once, and nothing else."""
        made = Counter(f"w{writer}" for writer, _ in self.acknowledged)
        selections = self.visitor.document(self.path)["selections"]
        assert {one["id"]: one["count"] for one in selections} == {
            f"w{writer}": 1 + made[f"w{writer}"] for writer in range(WRITERS)
        }
        history = rows(
            self.store,
            "SELECT number FROM lists_revision "
            f"WHERE fleet_list_id = '{self.path.split('/')[2]}' AND number > 1 ORDER BY number",
        )
        assert [number for (number,) in history] == list(range(2, len(self.acknowledged) + 2))
        if not self.store.environment["DATABASE_URL"]:
            assert rows(self.store, "PRAGMA integrity_check") == [("ok",)]
        failed = ", ".join(f"{n} x {s or 'no reply'}" for s, n in sorted(self.statuses().items()))
        return f"{len(self.acknowledged):,} edits, each stored once; failed tries: {failed or 0}"
