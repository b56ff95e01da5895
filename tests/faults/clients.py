"""Scenarios of clients on a bad connection. `port` is the server's, or that of a proxy to it."""

import http.client
import json
import socket
import statistics
import time
import urllib.request
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.faults.scenarios import LIST
from tests.faults.writers import rows
from tests.support.visitor import Visitor

FLEET = {**LIST, "selections": [{"id": "a", "entry": "narn/katoc"}]}
FORM = "application/x-www-form-urlencoded"
POST = b"POST /api/v1/check/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900000\r\n\r\n"
LARGE_FILE = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
#: What each kind of client sends at first, and then again and again.
QUIET = {
    "silent from the start": (b"", b""),
    "silent in the headers": (POST[:40], b""),
    "silent in the body": (POST + b" " * 300_000, b""),
    "dripping headers": (POST[:40], b"x"),
    "dripping a body": (POST, b" "),
    "never reading": (f"GET {LARGE_FILE} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode(), b""),
}
ESTABLISHED = "01"


def connect(port):
    client = socket.socket()
    # As over Wi-Fi, where the system cannot take in a whole large reply.
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8192)
    client.settimeout(60)
    client.connect(("127.0.0.1", port))
    return client


def reply_to(client):
    reply = http.client.HTTPResponse(client)
    reply.begin()
    return reply.status, reply.read().decode()


def held(port):
    """The ports of the clients whose connections the server has open. Needs Linux."""
    table = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    return {
        int(remote[-4:], 16)
        for _, local, remote, state, *_ in table
        if int(local[-4:], 16) == port and state == ESTABLISHED
    }


@contextmanager
def quiet(port, count):
    """Gives a function that lets the dripping ones drip, and counts those not yet dropped."""

    def left():
        for client, drip in drips.items():
            with suppress(OSError):
                client.send(drip)
        return len(ports & held(port))

    with ExitStack() as stack:
        drips = {}
        for first, drip in islice(cycle(QUIET.values()), count):
            client = stack.enter_context(connect(port))
            client.sendall(first)
            drips[client] = drip
        ports = {client.getsockname()[1] for client in drips}
        yield left


def edits_beside_quiet_clients(server, count):
    visitor = Visitor(server.url)
    path = visitor.start(FLEET)

    def edits():
        times = []
        for _ in range(5):
            start = time.monotonic()
            visitor.edit(path, op="more", id="a")
            times.append(time.monotonic() - start)
        return f"{statistics.median(times) * 1000:.0f} ms"

    alone = edits()
    with quiet(server.port, count) as left:
        beside = edits()
        assert left() == count  # So the edits did not wait for any to be dropped.
    assert visitor.document(path)["selections"][0]["count"] == 11
    return f"an edit took {beside} beside them, and {alone} alone"


def quiet_clients_dropped(server, count):
    start = time.monotonic()
    with quiet(server.port, count) as left:
        while left():
            assert time.monotonic() < start + 90, "Some were never dropped."
            time.sleep(0.3)
    assert "Exception in ASGI" not in server.log.read_text()
    return f"all {count} dropped"


def head(visitor, path, kind, framing):
    cookies = {cookie.name: cookie.value for cookie in visitor.cookies}
    return (
        f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {kind}\r\n{framing}\r\n"
        f"Cookie: {'; '.join(map('='.join, cookies.items()))}\r\n"
        f"X-CSRFToken: {cookies['csrftoken']}\r\n\r\n"
    ).encode()


def upload(padding):
    file = SimpleUploadedFile("list.json", json.dumps(LIST).encode() + b" " * padding)
    return encode_multipart(BOUNDARY, {"file": file})


def cut_requests(store, port):
    """Each request would be valid without its last bytes. Gives the statuses that refused it."""
    visitor = Visitor(f"http://127.0.0.1:{port}")
    path = visitor.start(FLEET)
    note = urlencode({"op": "update", "id": "a", "notes": "Hold the left flank"}).encode()
    add = urlencode({"op": "add", "entry": "narn/katoc", "key": "one-tap-of-many"}).encode()
    bodies = [(f"{path}edit/", FORM, note), (f"{path}edit/", FORM, add)]
    bodies.append(("/import/", MULTIPART_CONTENT, upload(400_000)))
    count, statuses = "SELECT COUNT(*) FROM lists_revision", set()
    [(before,)] = rows(store, count)
    for target, kind, body in bodies:
        whole = head(visitor, target, kind, f"Content-Length: {len(body)}") + body
        chunked = head(visitor, target, kind, "Transfer-Encoding: chunked")
        for request in (whole, chunked + b"%x\r\n" % len(body) + body):
            with connect(port) as client:
                client.sendall(request[:-4])
            with connect(port) as client:
                client.sendall(request[:-4])
                client.shutdown(socket.SHUT_WR)
                statuses.add(reply_to(client)[0])
        assert rows(store, count) == [(before,)]
        with connect(port) as client:
            client.sendall(whole)
            assert reply_to(client)[0] in (200, 302)
        before += 1
        assert rows(store, count) == [(before,)]
    with connect(port) as client:
        client.sendall(head(visitor, "/api/v1/check/", "application/json", "Content-Length: 9"))
        client.shutdown(socket.SHUT_WR)
        status, text = reply_to(client)
    assert status == 502 or "Only part" in json.loads(text)["error"]
    assert statuses <= {400, 502}
    return statuses


def slow_transfers(server, seconds):
    """An upload and a download that each take `seconds`, which is more than the server's wait."""
    visitor, body, steps = Visitor(server.url), upload(900_000), 10 * seconds
    with urllib.request.urlopen(server.url + LARGE_FILE) as reply:
        whole = reply.read()
    with connect(server.port) as sender, connect(server.port) as reader:
        sender.sendall(head(visitor, "/import/", MULTIPART_CONTENT, f"Content-Length: {len(body)}"))
        reader.sendall(QUIET["never reading"][0])
        download, received = http.client.HTTPResponse(reader), b""
        download.begin()
        for step in range(steps):
            time.sleep(0.1)
            sender.sendall(body[len(body) * step // steps : len(body) * (step + 1) // steps])
            received += download.read(len(whole) // steps + 1)
        assert (reply_to(sender)[0], received == whole) == (302, True)
    return f"{len(body):,} bytes up and {len(whole):,} down in {seconds} s"
