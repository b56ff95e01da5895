import io
import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from builder.clubs.services import members
from builder.houserules.services import imports, upload_tasks
from builder.lists.models import FleetList
from builder.tasks.models import Task
from rules import store
from rules.archives import zipped
from rules.models import Game, RuleSet
from tests.support.cast import now, text_of
from tests.support.datafiles import chosen, data, ros, rosz


def run(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=out)
    return out.getvalue()


def upload(person, club, files):
    sent = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return person.post(f"/clubs/{club.pk}/rules/upload/", {"file": sent}, follow=True)


def publish(person, club, files):
    page = upload(person, club, files)
    draft = page.context["draft"]
    person.post(page.request["PATH_INFO"], {"digest": draft.digest})
    draft.refresh_from_db()
    assert draft.published_at
    return draft


def list_in(editor):
    return FleetList.objects.get(pk=editor.context["view"].list_id)


def bring(person, content):
    return person.post("/import/", {"file": SimpleUploadedFile("a.rosz", content)}, follow=True)


def test_a_host_adds_exports_and_renews_a_game(visitor, tmp_path):
    (tmp_path / "in.zip").write_bytes(zipped(data()))
    said = run("rules", "add", tmp_path / "in.zip")
    assert "Reading 2 of 2: Skiffs.gst" in said
    assert "1 catalogue, 1 warning" in said
    assert said.endswith("Added Skiffs, version 1 (id bs-skiffs)\n")
    run("rules", "export", "bs-skiffs", "-o", tmp_path / "out.zip")
    assert "Already here" in run("rules", "add", tmp_path / "out.zip")
    with pytest.raises(CommandError, match=r"must end in \.zip"):
        run("rules", "export", "bs-skiffs", "-o", tmp_path / "out.yaml")
    [(second, _)] = imports.add(data(25, revision=2), None)
    assert (second.key, second.version) == ("bs-skiffs", 2)
    assert now(visitor.start({"game": "bs-skiffs", "selections": []})).ruleset == second
    assert store.evaluator(second) is store.evaluator(RuleSet.objects.get(pk=second.pk))


def test_newer_data_is_a_draft_that_shows_what_it_would_change(owner, clubmate, club):
    first = publish(owner, club, data())
    fleet_list = list_in(bring(clubmate, rosz()))
    club.listings.create(fleet_list=fleet_list)
    assert "already has this data" in text_of(upload(owner, club, {"a.zip": zipped(data())}))
    upload(owner, club, data(30))
    page = upload(owner, club, data(45))
    draft = RuleSet.objects.get(published_at=None)
    assert (draft.key, draft.version) == (first.key, 2)
    assert "1 warning about the data" in text_of(page)
    assert [(e.before.spent, e.after.spent) for e in page.context["effects"]] == [(60, 110)]
    assert now(fleet_list).ruleset == first
    for part in ("", "prices/", "name/", "spreadsheet/", "entries.csv"):
        refusal = owner.get(f"/clubs/{club.pk}/rules/{draft.pk}/{part}")
        assert "changed by uploading newer data" in text_of(refusal)
    assert (
        first not in owner.get(f"/clubs/{club.pk}/rules/").context["form"]["source"].field.queryset
    )


def test_one_clubs_data_tells_no_one_else_anything(owner, outsider, visitor, club):
    ours = publish(owner, club, data(name="Secret name"))
    unchecked = bring(outsider, rosz())
    assert list_in(unchecked).unchecked
    assert "Secret name" not in text_of(unchecked)
    theirs = publish(outsider, members.create(outsider.user, "Other").club, data(25))
    [(public, _)] = imports.add(data(30), None)
    assert (theirs.version, theirs.game.name, public.game.name) == (1, "Skiffs", "Skiffs")
    for person, ruleset in ((owner, ours), (outsider, theirs), (visitor, public)):
        assert now(list_in(bring(person, rosz()))).ruleset == ruleset
        assert ("Secret name" in person.read("/")) == (person is owner)
    assert "Secret name" not in visitor.read("/api/v1/games/")


def test_newer_data_renames_the_game_only_for_its_club(owner, club):
    [(public, _)] = imports.add(data(30), None)
    ours = publish(owner, club, data())
    publish(owner, club, data(25, name="Skiffs II"))

    names = [Game.objects.get(pk=ruleset.game_id).name for ruleset in (ours, public)]
    assert names == ["Skiffs II", "Skiffs"]


def test_a_refused_or_discarded_upload_leaves_nothing(owner, clubmate, club):
    assert upload(clubmate, club, data()).status_code in (403, 404)
    refusal = upload(owner, club, {**data(), "Bad.cat": b"<catalogue"})
    assert (refusal.status_code, "Bad.cat: It is not valid XML" in text_of(refusal)) == (400, True)
    draft = upload(owner, club, data()).context["draft"]
    owner.post(f"/clubs/{club.pk}/rules/{draft.pk}/discard/")
    assert not Game.objects.filter(key="bs-skiffs").exists()


def test_a_roster_without_its_data_says_what_it_needs(visitor):
    needs = "“Skiffs” (revision 3) with the catalogue “Red Fleet” (revision 1)"
    assert needs in text_of(bring(visitor, rosz()))
    imports.add({"Skiffs.gst": data()["Skiffs.gst"]}, None)
    assert needs in text_of(bring(visitor, rosz()))
    assert [one.unchecked for one in FleetList.objects.all()] == [True, True]


def test_an_import_shows_differences_and_its_export_reads_back(owner, narn):
    imports.add(data(25, revision=2), None)
    page = bring(owner, ros(chosen("skiff", 2, 40), chosen("barge", 1, 20)) + b" " * 1_100_000)
    assert "Skiff: saved as 40 pts, now 50. Barge: saved as 20 pts, now 0." in text_of(page)
    evaluated = now(list_in(page))
    assert [problem.selections for problem in evaluated.verdict.errors] == [("s-barge",)]
    sheet = f"/lists/{list_in(page).pk}/sheet/"
    assert "?as=rosz" in owner.read(sheet)
    imports.add(data(30, revision=2), None)
    again = bring(owner, owner.get(sheet, {"as": "rosz"}).content)
    assert "No cost differs" in text_of(again)
    assert now(list_in(again)).roster == evaluated.roster
    assert "?as=rosz" not in owner.read(f"/lists/{narn.pk}/sheet/")
    assert owner.get(f"/lists/{narn.pk}/sheet/", {"as": "rosz"}).status_code == 400


def test_the_commands_and_the_api_take_a_roster(visitor, tmp_path):
    imports.add(data(25), None)
    (path := tmp_path / "a.ros").write_bytes(ros())
    assert "Legal, 70 of 100 points" in (said := run("check", path))
    assert "Skiff: saved as 40 pts, now 50." in said
    saved = json.loads(run("check", "--json", path))["saved"]
    assert saved["totals"] == [{"cost": "pts", "saved": 60, "now": 70}]
    assert [(d["entry"], d["saved"], d["now"]) for d in saved["differences"]] == [("skiff", 40, 50)]
    assert visitor.post("/api/v1/check/", rosz(), "application/zip").json()["saved"] == saved
    run("export", path, "-o", tmp_path / "b.rosz")
    assert "saved as" not in run("check", tmp_path / "b.rosz")


def test_typed_lists_and_collections_leave_the_data_out(visitor):
    [(ruleset, _)] = imports.add(data(), None)
    review = visitor.post("/import/", {"text": "5pt Raid, Narn\n2x G'Quan"})
    assert ruleset not in review.context["rulesets"]
    refusal = visitor.post("/import/", {"text": f"Rules: {ruleset}\n2x Skiff"})
    assert "Import its .rosz" in text_of(refusal)
    assert "Skiffs" not in visitor.read("/collection/")


def two_systems():
    folder = Path(__file__).parents[2] / "rules/battlescribe/inputs/two-systems/data"
    return folder, {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_host_adds_every_game_system_of_a_repository(db):
    folder, _ = two_systems()
    said = run("rules", "add", folder)
    assert "Added Old edition, version 1" in said
    assert "Added two-systems, version 1" in said
    assert run("rules", "add", folder).count("Already here") == 2


@pytest.mark.parametrize("as_task", [False, True])
def test_an_upload_makes_a_draft_of_each_game_system(owner, club, monkeypatch, as_task):
    if as_task:
        monkeypatch.setattr(upload_tasks, "AT_ONCE", 0)
    page = text_of(upload(owner, club, two_systems()[1]))
    if as_task:
        upload_tasks.Upload(Task.objects.get()).step()
        page = owner.read(Task.objects.get().address)
    assert "Old edition (club data)" in page
    assert "two-systems (club data)" in page
    assert RuleSet.objects.filter(published_at=None).count() == 2
