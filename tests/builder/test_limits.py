"""Each limit, by command, page and API, in real processes whose memory is capped."""

import http.client
import io
import json
import os
import re
import struct
import sys
import zipfile
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from rules.archives import zipped
from rules.engine.limits import MB
from tests.faults.writers import rows
from tests.support import datafiles
from tests.support.lists import fleet, pick
from tests.support.server import ROOT, Server, Store
from tests.support.visitor import Visitor

# No limit depends on the database, so one run is enough.
pytestmark = pytest.mark.sqlite

MEMORY = 700 * MB
CAPPED = f"""
import os, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY}, {MEMORY}))
os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
"""
JSON = {"Content-Type": "application/json"}
SHIP = "narn/katoc"


def narn(*selections, **more):
    return json.dumps(fleet("narn", *selections, **more)).encode()


def nested(depth):
    return pick(SHIP, 1, nested(depth - 1)) if depth > 1 else pick(SHIP)


def bomb(name, megabytes):
    archive = zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open(name, "w") as part:
        for _ in range(megabytes):
            part.write(b" " * MB)
    return packed.getvalue()


def crowded(parts):
    """A zip whose directory lists one empty file again and again."""
    one = zipped({"a.cat": b""})
    start, end = one.index(b"PK\1\2"), one.index(b"PK\5\6")
    directory = one[start:end] * parts
    ending = struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 1, 1, len(directory), start, 0)
    return one[:start] + directory + ending


LISTS = {
    "size": (narn() + b" " * MB, "1 MB"),
    "selections": (narn(*[SHIP] * 2001), "2,000 lines"),
    "count": (narn(pick(SHIP, 1001)), "limit of 1,000"),
    "nesting": (narn(nested(17)), "16 deep"),
    "brackets": (b'{"selections":' + b"[" * 200_000, "nested too deeply"),
    "copies": (narn(pick(SHIP, 1000, pick(SHIP, 1000, pick(SHIP, 1000)))), "10,000 copies"),
    "name": (narn(name="x" * 201), "limit is 200"),
    "notes": (narn(pick(SHIP, notes="x" * 20_001)), "limit is 20,000"),
}
RULE_SETS = {
    "unpacked": (lambda: [("data.zip", bomb("a.cat", 101))], "100 MB"),
    "files": (lambda: [("data.zip", zipped({f"{n}.cat": b"" for n in range(501)}))], "500"),
    "directory": (lambda: [("data.zip", crowded(1_900_000))], "500"),
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    program = [sys.executable, "-c", CAPPED, ROOT / "manage.py"]
    return Store(tmp_path_factory.mktemp("limits"), program=program, OPENBLAS_NUM_THREADS="1")


@pytest.fixture(scope="module")
def site(store):
    with Server(store) as server:
        owner = Visitor(server.url)
        owner.sign_up("owner")
        club = owner.post("/clubs/new/", {"name": "Tuesday Club"}).split("/")[2]
        page = owner.send("/account/tokens/", {"name": "limits"})[1]
        yield SimpleNamespace(
            owner=owner,
            upload=f"/clubs/{club}/rules/upload/",
            api={**JSON, "Authorization": f"Bearer {token_in(page)}"},
            cards=owner.start(fleet("narn", {**pick(SHIP, 301), "id": "a"})),
        )


def token_in(page):
    return page.partition('id="copy-token" value="')[2].partition('"')[0]


@pytest.fixture
def nothing_stored(site, store):
    query = "SELECT (SELECT COUNT(*) FROM lists_revision), (SELECT COUNT(*) FROM rules_ruleset)"
    before = rows(store, query)
    yield
    assert rows(store, query) == before


def refused(reply, limit):
    status, text = reply
    assert status in (400, 411, 413, 422), text[-2000:]
    said = re.findall(r'(?:id="cause"|role="alert")>([^<]*)', text) or [json.loads(text)["error"]]
    assert limit in said[0]


@pytest.mark.parametrize("case", LISTS)
def test_the_page_and_the_api_refuse_a_list_past_a_limit(site, nothing_stored, case):
    data, limit = LISTS[case]
    refused(site.owner.upload("/import/", ("list.json", data)), limit)
    refused(site.owner.send("/import/", {"text": data}), limit)
    refused(site.owner.send("/api/v1/check/", data, JSON), limit)
    refused(site.owner.send("/api/v1/lists/", data, site.api), limit)


def test_the_command_refuses_a_list_past_a_limit(store, nothing_stored):
    cases = {**LISTS, "roster": (bomb("a.ros", 21), "20 MB"), "huge": (b"{", "1 MB")}
    for name, (data, _) in cases.items():
        (store.folder / name).write_bytes(data)
    os.truncate(store.folder / "huge", 4 * MEMORY)
    result = store.run("check", "--json", *cases)
    assert result.returncode == 2, result.stderr
    for line, (_, limit) in zip(result.stdout.splitlines(), cases.values(), strict=True):
        assert limit in json.loads(line)["error"]


def test_an_edit_cannot_take_a_list_past_a_limit(site, nothing_stored):
    for field, value, limit in (
        ("count", 1001, "limit of 1,000"),
        ("name", "x" * 201, "limit is 200"),
        ("notes", "x" * 20_001, "limit is 20,000"),
    ):
        edit = {"op": "update", "id": "a", field: value}
        status, text = site.owner.send(f"{site.cards}edit/", edit, {"HX-Request": "true"})
        assert (status, limit in text) == (422, True)
        body = json.dumps(edit).encode()
        refused(site.owner.send(f"/api/v1{site.cards}edits/", body, site.api), limit)


def test_too_many_cards_are_refused_everywhere(site, store):
    refused(site.owner.send(f"{site.cards}sheet/?as=pdf"), "300 cards")
    refused(site.owner.send(f"/api/v1{site.cards}export/?type=pdf", None, site.api), "300 cards")
    (store.folder / "cards.json").write_bytes(narn(*[pick(SHIP, 1000)] * 10))
    assert "300 cards" in store.run("export", "cards.json", "-o", "cards.pdf").stderr
    assert not (store.folder / "cards.pdf").exists()


def test_a_roster_that_unpacks_past_its_limit_is_refused(site, nothing_stored):
    refused(site.owner.upload("/import/", ("a.rosz", bomb("a.ros", 21))), "20 MB")


@pytest.mark.parametrize("case", RULE_SETS)
def test_the_page_and_the_command_refuse_a_rule_set_past_a_limit(site, store, nothing_stored, case):
    files, limit = RULE_SETS[case][0](), RULE_SETS[case][1]
    refused(site.owner.upload(site.upload, *files), limit)
    (path := store.folder / "data.zip").write_bytes(files[0][1])
    result = store.run("rules", "add", path)
    path.unlink()
    assert (result.returncode, limit in result.stderr) == (2, True), result.stderr


def test_an_upload_may_have_500_files_and_no_more(site):
    files = [*datafiles.data().items(), *((f"{n}.txt", b"x") for n in range(499))]
    refused(site.owner.upload(site.upload, *files), "500 files")
    status, text = site.owner.upload(site.upload, *files[:500])
    assert (status, "Skiffs" in text) == (200, True)


def test_a_huge_body_is_refused_with_its_limit(site, nothing_stored):
    """A megabyte is sent again and again. It is not a valid form, so any parsing would show."""
    multipart = {"Content-Type": "multipart/form-data; boundary=x"}
    for path, headers, megabytes, limit in (
        (site.upload, multipart, 800, "100 MB"),
        ("/import/", multipart, 30, "20 MB"),
        ("/account/sign-in/", multipart, 30, "1 MB"),
        ("/import/", {}, 30, "1 MB"),
        ("/api/v1/check/", JSON, 30, "1 MB"),
    ):
        headers = {**headers, "Content-Length": megabytes * MB}
        reply = site.owner.send(path, iter([b"x" * MB] * megabytes), headers)
        assert reply[0] == 413
        refused(reply, limit)


def test_a_body_of_unknown_length_is_not_taken_for_an_empty_one(site):
    # Sent in one piece: the server answers without reading on, which could break a later write.
    address, body = urlsplit(site.owner.url), b"2\r\n{}\r\n0\r\n\r\n"
    with closing(http.client.HTTPConnection(address.netloc, timeout=60)) as connection:
        head = b"POST /api/v1/check/ HTTP/1.1\r\nHost: localhost\r\n"
        connection.send(head + b"Transfer-Encoding: chunked\r\n\r\n" + body)
        reply = http.client.HTTPResponse(connection.sock)
        reply.begin()
        assert reply.status == 411
        assert b"Content-Length" in reply.read()


def test_a_form_may_have_a_field_for_each_selection_but_not_any_number(site):
    assert site.owner.send("/import/", {"text": narn(SHIP), **dict.fromkeys(range(2000))})[0] == 200
    refused(site.owner.send("/import/", dict.fromkeys(range(20_000))), "10,000 fields")
