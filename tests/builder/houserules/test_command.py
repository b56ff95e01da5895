import io
import zipfile

import pytest
from django.core.management import CommandError, call_command

from rules import archives, files
from rules.engine.limits import Limits, TooLarge
from rules.models import RuleSet
from tests.support.cast import newest
from tests.support.lists import bundled
from tests.support.server import ROOT


def rules(*arguments):
    out = io.StringIO()
    call_command("rules", *map(str, arguments), stdout=out)
    return out.getvalue()


def foreign(folder, **changes):
    catalogue = bundled("tomorrows-war").catalogue.model_dump()
    catalogue = files.checked({**catalogue, "credits": "Changed elsewhere", **changes})
    (folder / "rules.yaml").write_bytes(files.write(catalogue))
    return folder / "rules.yaml", catalogue.digest


@pytest.mark.parametrize("name", ["out.yaml", "out.json"])
def test_an_export_has_the_same_digest_and_adds_nothing(db, tmp_path, name):
    version = newest("acta").version
    rules("export", "acta", "--version", version, "-o", tmp_path / name)
    assert rules("add", tmp_path / name).startswith("Already here")
    assert rules("add", ROOT / "fixtures/tomorrows-war").startswith("Already here")


def test_an_added_set_keeps_its_digest_and_takes_over_no_key(war, tmp_path):
    for key in ("tomorrows-war", war.ruleset.key):
        path, digest = foreign(tmp_path, key=key, version=9, credits=key)
        rules("add", path)
        added = RuleSet.objects.get(digest=digest)
        assert (added.key, added.version, added.public) == (f"{key}-2", 9, True)
    assert "tomorrows-war-2\t9\ttomorrows-war\teveryone" in rules("list")


def test_a_set_added_for_a_club_is_its_own_and_its_versions_stay_in_order(member, tmp_path):
    for version in (2, 1, 1):
        path, _ = foreign(tmp_path, version=version, credits=str(version))
        with zipfile.ZipFile(tmp_path / "rules.zip", "w") as archive:
            archive.write(path, "folder/rules.yaml")
            archive.writestr("folder/README.md", "Not rules")
        rules("add", tmp_path / "rules.zip", "--club", member.club_id)
    own = RuleSet.objects.filter(holder__club=member.club, key=f"tomorrows-war-{member.club_id}")
    assert [(r.version, r.credits, r.public) for r in own] == [(2, "2", False), (1, "1", False)]


def test_alias_bombs_and_zip_bombs_are_refused(db, tmp_path):
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12))
    for text in ("\n".join(["a0: &a0 [x]", *levels]), "a: &a [*a]"):
        (tmp_path / "bomb.yaml").write_text(text)
        with pytest.raises(CommandError, match="aliases"):
            rules("add", tmp_path / "bomb.yaml")
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.yaml", " " * 5000)
    with pytest.raises(TooLarge, match="1,000 bytes"):
        archives.path_files(tmp_path / "bomb.zip", Limits(upload_bytes=1000))
    with pytest.raises(TooLarge, match="2 files"):
        archives.path_files(tmp_path, Limits(upload_files=1))
