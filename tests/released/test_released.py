"""What each release wrote opens whole in this one."""

import base64
import json

import pytest
from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.imports.importer import open_file
from rules.battlescribe import packing
from rules.engine.flat_stats import KEYS
from rules.models import RuleSet
from tests.released import twins
from tests.released.contents import told
from tests.released.stores import (
    FIRST,
    READ,
    RELEASES,
    assert_as_recorded,
    expected,
    rows,
    script,
    succeeds,
    unpacked,
)
from tests.support.server import Store

#: To spare CI's time, only the first is tried on PostgreSQL too.
each_release = pytest.mark.parametrize(
    "release",
    [
        pytest.param(path, id=path.name, marks=() if path == FIRST else pytest.mark.sqlite)
        for path in RELEASES
    ],
)

#: Worked out again by an upgrade.
SUMMARY = {"headline", "total", "terms", "size", "keywords", "headline_words", "entry_words"}
#: A bundled game's summary is that of its newest version.
REFRESHED = {"lists_fleetlist": SUMMARY, "rules_game": {"summary"}}
#: tests/builder/battles/test_migration.py checks what the moves of release 0.1 become.
REFRESHED_FROM_FIRST = REFRESHED | {"battles_move": {"state", "standing", "tab", "key"}}
ON_THE_SIDE = "document", "ruleset_id"
BUNDLED = (
    "from rules.models import RuleSet; found = RuleSet.objects.exclude(fingerprint=''); "
    "print(json.dumps(list(found.values_list('key', 'version', 'digest'))))"
)
#: Fails if a migration has changed the content of any rule set.
UNCHANGED = (
    "from rules import store\n"
    "for r in RuleSet.objects.all(): assert not r.has_rows or store.catalogue(r).digest == r.digest"
)
#: Fails unless the library's index holds what was shared.
SEARCHED = (
    "from builder.clubs import models, search_index; one = models.Listing.objects.first(); "
    "assert one.pk in search_index.candidates(one.club_id, one.fleet_list.keywords.split())\n"
)


@each_release
def test_a_list_file_opens(release, db):
    evaluated = open_file((release / "list.json").read_bytes(), Viewer())
    assert told(evaluated) == expected(release)["revisions"][0]
    assert evaluated.verdict.legal


@each_release
def test_a_new_server_has_the_rule_sets_that_the_releases_list_files_name(release, db):
    """docs/development.md says how to keep one when its fixtures change."""
    theirs = rows(release / "backup.zip")["rules_ruleset"].values()
    bundled = {(row["key"], row["version"], row["digest"]) for row in theirs if row["fingerprint"]}
    assert bundled
    assert bundled <= set(RuleSet.objects.values_list("key", "version", "digest"))


@each_release
def test_a_store_opens_and_numbers_the_bundled_rules_as_a_new_one_does(release, tmp_path, db):
    store = unpacked(release, tmp_path)
    code = f"{SEARCHED}{READ}; {BUNDLED}\n{UNCHANGED}"
    if release == FIRST:
        twins.add_to_store(tmp_path / "data" / "battleline.sqlite3")
        code = twins.SIGN_IN + code
    said = succeeds(store, "shell", "-v0", "-c", code).stdout
    contents, bundled = map(json.loads, said.splitlines())
    assert_as_recorded(release, contents)
    assert sorted(map(tuple, bundled)) == sorted(
        RuleSet.objects.values_list("key", "version", "digest")
    )


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_backup_restores_every_row_and_takes_new_ones(release, tmp_path):
    store = Store(tmp_path)
    succeeds(store, "restore", release / "backup.zip")
    said = script(
        store,
        f"""
        from django.core.management import call_command
        from django.db import connection
        from builder.accounts.models import User
        call_command("backup", "again.zip")
        assert User.objects.create_user("outsider").pk == 3
        assert "{settings.CACHES["default"]["LOCATION"]}" in connection.introspection.table_names()
        {READ}
        {SEARCHED}
        """,
    )
    assert_as_recorded(release, json.loads(said.splitlines()[-1]))
    before, after = rows(release / "backup.zip"), rows(tmp_path / "again.zip")
    for entry in after["rules_entry"].values():
        entry |= {key: entry["stats"].get(key, "" if key == "turn" else None) for key in KEYS}
    for side in after["battles_side"].values():
        if side["number"] == 0:
            after["battles_battle"][side["battle_id"]] |= {key: side[key] for key in ON_THE_SIDE}
    # Game data is packed anew, and must hold the same documents.
    for data in (*before["rules_datafiles"].values(), *after["rules_datafiles"].values()):
        data["packed"] = packing.game_of(base64.b64decode(data["packed"])).documents
    refreshed = REFRESHED_FROM_FIRST if release == FIRST else REFRESHED
    for table, found in before.items():
        assert found, table
        for key, row in found.items() if table != "upkeep_upgrade" else ():
            columns = row.keys() - refreshed.get(table, set())
            assert {c: after[table][key][c] for c in columns} == {c: row[c] for c in columns}


@pytest.mark.postgresql
def test_a_backup_of_postgresql_restores_into_sqlite(tmp_path):
    large, small = Store(tmp_path / "postgresql"), Store(tmp_path / "sqlite", database_url="")
    succeeds(large, "restore", twins.added_to_backup(FIRST / "backup.zip", tmp_path / "old.zip"))
    backup = (
        "from django.core.management import call_command; call_command('backup', '../moved.zip')"
    )
    succeeds(large, "shell", "-v0", "-c", f"{backup}{twins.SIGN_IN}{SEARCHED}")
    succeeds(small, "restore", tmp_path / "moved.zip")
    code = f"{twins.SIGN_IN}{SEARCHED}{READ}"
    assert_as_recorded(FIRST, json.loads(succeeds(small, "shell", "-v0", "-c", code).stdout))
