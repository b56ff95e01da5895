"""Helpers for tests that put a release's files into a store of their own."""

import json
import lzma
import sys
import textwrap
from pathlib import Path
from zipfile import ZipFile

from tests.support.prepared import SET_UP
from tests.support.server import ROOT, Store

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))
FIRST = Path(__file__).parent / "0.1"
READ = "import json, tests.released.contents as r; print(json.dumps(r.contents()))"


def unpacked(release, folder):
    store = Store(folder, database_url="", empty=True)
    (folder / "data").mkdir()
    packed = (release / "store.xz").read_bytes()
    (folder / "data" / "battleline.sqlite3").write_bytes(lzma.decompress(packed))
    return store


def succeeds(store, *arguments):
    done = store.run(*arguments)
    assert done.returncode == 0, done.stderr
    return done


def script(store, code):
    """Runs Python on the store as it is, without preparing it, and gives what it printed."""
    raw = Store(store.folder, store.environment["DATABASE_URL"], [sys.executable, "-c"])
    raw.environment.update(PYTHONPATH=str(ROOT), DJANGO_SETTINGS_MODULE="builder.config.settings")
    return succeeds(raw, f"{SET_UP}\n{textwrap.dedent(code)}").stdout


def expected(release):
    return json.loads((release / "contents.json").read_text())


def assert_as_recorded(release, found):
    recorded = expected(release)
    assert {key: found[key] for key in recorded} == recorded


def rows(path):
    """A backup's rows by table, in a form that does not depend on the database."""

    def value(cell):
        try:
            return json.loads(cell)
        except (TypeError, ValueError):
            return cell

    with ZipFile(path) as zipped:
        return {
            name: {
                str(row[part["columns"].index("id")] if "id" in part["columns"] else row[0]): dict(
                    zip(part["columns"], map(value, row), strict=True)
                )
                for row in map(json.loads, zipped.read(f"tables/{name}.jsonl").splitlines())
            }
            for name, part in json.loads(zipped.read("manifest.json"))["parts"].items()
        }


def altered(source, target, name, change):
    """A copy of a backup with one member changed, and its checksums right."""
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return target
