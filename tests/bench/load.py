"""Players who edit every two seconds through the real server, on loopback, for a set time."""

import http.client
import os
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from django.conf import settings

from tests.bench.pages import create, editing
from tests.bench.timing import signed_in
from tests.support.lists import fleet
from tests.support.samples import SHIPS
from tests.support.server import Server, Store

PACE = 2
#: Each player prints about every two minutes.
PDF_CHANCE = 1 / 60
WARM_UP = 6
TARGET = 3


class Reply(NamedTuple):
    status_code: int
    ms: float
    content: bytes


class Player:
    """A signed-in user with a 10-entry list, and a connection that is kept alive."""

    def __init__(self, number, port):
        user, client = signed_in(f"player{number}")
        self.url, roster = create(user, fleet("army-of-light", *SHIPS, points=13))
        self.dice, self.edits = random.Random(number), 0
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        cookie = f"sessionid={client.cookies['sessionid'].value}; csrftoken={'t' * 32}"
        self.headers = {"Cookie": cookie, "X-CSRFToken": "t" * 32, "Accept-Encoding": "gzip"}
        self.edit = editing(self, self.url, roster.selections, seed=number)

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, body, kind, headers):
        return self.send("POST", path, body, {"Content-Type": kind, **headers})

    def send(self, method, path, body=None, headers=None):
        started = time.perf_counter()
        try:
            self.connection.request(method, path, body, {**self.headers, **(headers or {})})
            reply = self.connection.getresponse()
            content = reply.read()
        except (OSError, http.client.HTTPException):
            self.connection.close()
            return Reply(0, 0, b"")
        return Reply(reply.status, (time.perf_counter() - started) * 1000, content)

    def tap(self):
        self.edits += 1
        return self.edit(self.edits)[:2]

    def play(self, start, seconds):
        results, due = [], start + self.dice.uniform(0, PACE)
        while due < start + seconds:
            time.sleep(max(due - time.monotonic(), 0))
            results.append(("edit", due - start, *self.tap()))
            if self.dice.random() < PDF_CHANCE:
                results.append(("pdf", due - start, *self.get(f"{self.url}sheet/?as=pdf")[:2]))
            due += PACE * self.dice.uniform(0.9, 1.1)
        return results


def main(options):
    url = os.environ["TEST_DATABASE_URL"]
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Store(folder, url, SECRET_KEY=settings.SECRET_KEY), workers=None) as server,
    ):
        players = [Player(number, server.port) for number in range(options.players)]
        alone = []
        for number in range(300):
            alone.append(players[number % 10].tap()[1])
            time.sleep(0.02)
        start = time.monotonic() + 0.5
        with ThreadPoolExecutor(len(players)) as pool:
            runs = pool.map(lambda player: player.play(start, WARM_UP + options.seconds), players)
            results = [result for run in runs for result in run]
    unloaded, errors = (
        statistics.median(alone[100:]),
        sum(status != 200 for _, _, status, _ in results),
    )
    edits, pdfs = (
        [ms for kind, at, _, ms in results if kind == which and at > WARM_UP]
        for which in ("edit", "pdf")
    )
    p95 = statistics.quantiles(edits, n=20)[-1]
    print(
        f"{len(players)} players for {options.seconds} s: "
        f"{len(edits):,} edits, {len(pdfs)} PDFs, {errors} errors"
    )
    print(f"An edit, unloaded: median {unloaded:.1f} ms")
    print(f"Under load: median {statistics.median(edits):.1f} ms, 95th percentile {p95:.1f} ms")
    print(f"That is {p95 / unloaded:.1f}x the unloaded edit (target {TARGET}x)")
    return not errors and p95 <= TARGET * unloaded
