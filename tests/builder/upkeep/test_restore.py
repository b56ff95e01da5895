"""The real command, on stores of its own."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.released.stores import FIRST, altered, expected, rows, script, succeeds, unpacked
from tests.support.server import Store


@pytest.fixture(scope="module")
def older(tmp_path_factory):
    """A store from before BattleScribe data, with wrong summaries, and its backup."""
    store = unpacked(FIRST, tmp_path_factory.mktemp("older"))
    script(
        store,
        """
        from django.core.management import call_command
        from django.db import connection
        call_command("migrate", "upkeep", "zero")
        call_command("migrate", "rules", "0001")
        with connection.cursor() as cursor:
            cursor.execute("UPDATE lists_fleetlist SET legal = NOT legal")
        call_command("backup", "older.zip")
        """,
    )
    return store


def verdicts(backup):
    """Those of the lists on bundled rules."""
    lists = rows(backup)["lists_fleetlist"]
    right = expected(FIRST)["lists"]
    return {
        lists[k]["legal"] == legal for k, (name, legal) in right.items() if name != "Two admirals"
    }


def test_an_upgrade_copies_the_store_first_and_corrects_summaries_once(older):
    said = succeeds(older, "backup", "upgraded.zip").stderr
    [copy] = (older.folder / "data" / "backups").iterdir()
    assert f"A copy of it as it was is in {copy}" in said
    with closing(sqlite3.connect(copy)) as kept:
        assert kept.execute("SELECT count(*) FROM lists_fleetlist").fetchone() == (4,)
        assert not kept.execute("SELECT * FROM django_migrations WHERE app = 'upkeep'").fetchall()
    assert verdicts(older.folder / "older.zip") == {False}
    assert verdicts(older.folder / "upgraded.zip") == {True}


def test_an_older_backup_restores_and_is_then_replaced_only_on_request(older, tmp_path):
    store, old = Store(tmp_path), older.folder / "older.zip"
    assert "rules_datafiles" not in rows(old)
    assert "lists: 4" in succeeds(store, "restore", old).stdout
    orphans = altered(
        FIRST / "backup.zip",
        tmp_path / "orphans.zip",
        "tables/accounts_user.jsonl",
        lambda given: given.replace(b"[1,", b"[7,", 1),
    )
    said = script(
        store,
        f"""
        import pytest
        from django.core.management import CommandError, call_command
        call_command("backup", "before.zip")
        with pytest.raises(CommandError, match="already holds data"):
            call_command("restore", {str(FIRST / "backup.zip")!r})
        with pytest.raises(CommandError, match="foreign key"):
            call_command("restore", {str(orphans)!r}, "--replace")
        call_command("backup", "after.zip")
        call_command("restore", {str(FIRST / "backup.zip")!r}, "--replace")

        # Someone edits a list while a backup is half written.
        from concurrent.futures import ThreadPoolExecutor
        from builder.accounts.viewer import Viewer
        from builder.lists.models import Revision
        from builder.lists import edits, revisions
        from builder.upkeep.services import tables
        narn, lines = Revision.objects.get(printed=True).fleet_list, tables.lines
        redo = Viewer(narn.owner), narn.pk, edits.Redo()
        def interrupted(table):
            if table._meta.db_table == "lists_revision":
                with ThreadPoolExecutor() as pool:
                    pool.submit(revisions.apply_edit, *redo).result()
            return lines(table)
        tables.lines = interrupted
        call_command("backup", "busy.zip")
        count, tables.lines = Revision.objects.count(), lines

        # A backup of this release goes into the tables that are there.
        call_command("restore", "before.zip", "--replace")
        call_command("backup", "back.zip")
        print(count)
        """,
    )
    before = rows(tmp_path / "before.zip")
    assert verdicts(tmp_path / "before.zip") == {True}
    added = dict.fromkeys(("departed", "baseline_id", "patch")) | {"overlay": ""}
    migrated = {key: {**row, **added} for key, row in rows(old)["lists_revision"].items()}
    assert before["lists_revision"] == migrated
    assert {row["format"] for row in before["rules_ruleset"].values()} == {"battleline"}
    assert rows(tmp_path / "after.zip") == before
    assert rows(tmp_path / "back.zip") == before
    assert rows(said.partition("as it was is in ")[2].splitlines()[0]) == before

    busy = rows(tmp_path / "busy.zip")
    assert len(busy["rules_datafiles"]) == 1
    assert len(busy["lists_revision"]) == json.loads(said.splitlines()[-1]) - 1
