"""The real command, on a store that starts empty."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.lists import fleet, pdf_text, pick
from tests.support.server import Server, Store
from tests.support.visitor import Visitor

SLOW_TO_IMPORT = {
    *("charset_normalizer", "highspy", "icalendar", "lxml", "networkx", "numpy", "openpyxl"),
    *("rapidfuzz", "segno", "typst", "uvicorn", "yaml"),
    *("allauth.account.forms", "rest_framework.serializers", "builder.config.urls"),
    *("rules.battlescribe.evaluator", "rules.engine.adviser", "rules.games.vargr.logic"),
    *("rules.paste.markup", "rules.paste.reader", "rules.games.acta.table", "filelock"),
    *("django.contrib.admin", "builder.clubs.models", "builder.upkeep.services.store"),
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("command"), empty=True)
    (store.folder / "legal.json").write_text(json.dumps(fleet("narn", "narn/gquan")), "utf-16")
    (store.folder / "illegal.json").write_text(json.dumps(fleet("narn")), "utf-8-sig")
    (store.folder / "broken.json").write_text('{"game": "acta", "selections": [{"count": 2}]}')
    return store


@pytest.mark.parametrize(
    ("name", "status", "says"),
    [
        ("legal.json", 0, "legal.json: Legal, 2 of 5 raid points"),
        ("illegal.json", 1, "Error: This list has no ship yet. Add one"),
        ("broken.json", 2, "broken.json: selections[0] needs “entry”."),
    ],
)
@pytest.mark.sqlite
def test_check_exits_by_the_verdict(store, name, status, says):
    result = store.run("check", name)
    assert result.returncode == status
    assert says in result.stdout + result.stderr


@pytest.mark.sqlite
def test_check_prints_a_line_of_json_for_each_file_in_order(store):
    result = store.run("check", "--json", "illegal.json", "missing.json", ".", "legal.json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [line.get("legal") for line in lines] == [False, None, None, True]
    assert lines[1] == {
        "file": "missing.json",
        "error": "The file cannot be read: No such file or directory.",
    }
    assert (result.returncode, result.stderr) == (2, "")


@pytest.mark.sqlite
def test_check_imports_nothing_that_a_list_file_does_not_need(store):
    (store.folder / "utf-8.json").write_text(json.dumps(fleet("narn", "narn/gquan")))
    assert store.run("check", "utf-8.json").returncode == 0  # Prepares the store.
    verbose = Store(store.folder, store.environment["DATABASE_URL"], PYTHONVERBOSE="1")
    imported = set(re.findall(r"^import '(.+?)'", verbose.run("check", "utf-8.json").stderr, re.M))
    assert "rules.games.acta.logic" in imported
    assert imported & SLOW_TO_IMPORT == set()


@pytest.mark.sqlite
def test_export_goes_by_the_extension(store):
    assert store.run("export", "legal.json", "-o", "out.PDF").returncode == 0
    assert "Heavy Cruiser" in pdf_text((store.folder / "out.PDF").read_bytes())
    result = store.run("export", "legal.json", "-o", "out.doc")
    assert result.returncode == 2
    assert result.stderr.startswith("out.doc: the name must end in .pdf, .png, .json, .txt")


def test_the_server_loses_no_edit_among_writers_and_refuses_a_taken_port(store):
    with Server(store) as server:
        visitor = Visitor(server.url)
        path = visitor.start(fleet("narn", {**pick("narn/katoc"), "id": "k"}))
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda n: visitor.edit(path, op="more", id="k", key=n // 2), range(60)))
        assert visitor.document(path)["selections"][0]["count"] == 31
        second = store.run("serve", "--port", server.port)
    assert f"Cannot listen on 127.0.0.1:{server.port}" in second.stderr
