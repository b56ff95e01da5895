import base64
import json
import os
from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from builder.houserules.owners import Player
from builder.houserules.services import drafts, uploads
from builder.lists.models import FleetList
from builder.upkeep.services import files, restore, servers, store, tables
from rules.models import DataFiles
from tests.released.stores import FIRST, altered, rows
from tests.support.datafiles import data
from tests.support.games import example_game


def test_a_backup_is_private_and_holds_every_model_exactly(owner, narn, tmp_path):
    drafts.create_game(Player(owner.user), example_game("Mine"))
    uploads.add(data(), None)
    FleetList.objects.update(created_at=datetime(2020, 1, 2, 3, 4, 5, 678901, UTC))
    call_command("backup", tmp_path / "club.zip")
    found = rows(tmp_path / "club.zip")
    passing = {"Session", "Task", "Chunk", "DBTaskResult"}
    models = [m for m in apps.get_models(include_auto_created=True) if m.__name__ not in passing]
    counts = {model._meta.db_table: model.objects.count() for model in models}
    assert {table: len(held) for table, held in found.items()} == counts
    assert found["lists_fleetlist"][narn.pk]["created_at"] == "2020-01-02 03:04:05.678901+00:00"
    [stored] = found["rules_datafiles"].values()
    assert base64.b64decode(stored["packed"]) == bytes(DataFiles.objects.get().packed)
    assert os.name != "posix" or (tmp_path / "club.zip").stat().st_mode & 0o777 == 0o600


def test_a_backup_under_way_has_no_file_that_a_kill_could_leave(db, tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(tables, "lines", lambda table: seen.append(list(tmp_path.iterdir())) or [])
    call_command("backup", tmp_path / "club.zip")
    assert seen
    assert not any(seen) or os.name == "nt"


def test_the_next_command_removes_a_half_made_safety_copy(db, settings, tmp_path):
    settings.DATA = tmp_path
    for name in (".before-restore-1.zip.a.part", "before-restore-0.zip", ".club.zip.a.part"):
        files.safety_copy(name).touch()
    store.prepare()
    left = {path.name for path in (tmp_path / "backups").iterdir()}
    assert left == {"before-restore-0.zip", ".club.zip.a.part"}


def test_a_stopped_server_is_not_taken_for_a_running_one(db, settings, tmp_path):
    settings.DATA = tmp_path
    (tmp_path / "server-8000.lock").touch()
    assert not servers.any_running()


def test_a_backup_replaces_only_a_backup_and_only_once_it_is_whole(db, tmp_path, monkeypatch):
    path = tmp_path / "club.zip"
    path.write_text("minutes")
    with pytest.raises(CommandError, match="is not a backup"):
        call_command("backup", path)
    assert path.read_text() == "minutes"

    def full(table):
        raise OSError(28, "No space left on device")

    earlier = (FIRST / "backup.zip").read_bytes()
    path.write_bytes(earlier)
    with monkeypatch.context() as patch:
        patch.setattr(tables, "lines", full)
        with pytest.raises(CommandError, match=r"No space left on device\. No backup was made"):
            call_command("backup", path)
    assert [one.read_bytes() for one in tmp_path.iterdir()] == [earlier]
    call_command("backup", path)
    assert rows(path)["lists_fleetlist"] == {}


def manifest(**changes):
    return "manifest.json", lambda given: json.dumps(json.loads(given) | changes)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (manifest(format="other"), "not a Battleline backup"),
        (manifest(version=2), "newer Battleline"),
        (manifest(release="10.0.0"), r"newer Battleline \(10.0.0\)"),
        (manifest(migrations=[["lists", "9999_later"]]), "newer Battleline.*lists.9999_later"),
        (manifest(parts={}), "tables do not match"),
        (("tables/accounts_user.jsonl", lambda _: b""), "should have 2 rows, and has 0"),
    ],
)
def test_a_bad_backup_is_refused_before_the_store_is_opened(tmp_path, change, message):
    path = altered(FIRST / "backup.zip", tmp_path / "bad.zip", *change)
    with pytest.raises(CommandError, match=f"{message}.*The store is unchanged"):
        call_command("restore", path, "--replace")


def test_a_missing_cut_or_corrupted_file_is_refused(tmp_path):
    whole, path = (FIRST / "backup.zip").read_bytes(), tmp_path / "bad.zip"
    with pytest.raises(CommandError, match="No such file"):
        call_command("restore", path)
    at = whole.index(b"tables/rules_entry.jsonl") + 500
    for content, message in [
        (whole[:-100], "cut short"),
        (whole[:at] + bytes(20) + whole[at + 20 :], "damaged"),
    ]:
        path.write_bytes(content)
        with pytest.raises(CommandError, match=message):
            call_command("restore", path)


def test_bundled_rules_are_not_data_but_added_rules_are(db):
    assert not restore.holds_data()
    uploads.add(data(), None)
    assert restore.holds_data()
